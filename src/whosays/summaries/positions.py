"""A profile's positions on the questions asked so far. No model reads anything for them."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from whosays.sources.resolution import Source
from whosays.sources.stored_sources import StoredSources
from whosays.store.documents import get_documents
from whosays.store.index_state import get_indexed
from whosays.store.positions import KeptPosition, footing, positions_of


def positions_taken(
    stored: StoredSources, sources: Sequence[Source], within: Collection[int] | None
) -> tuple[list[dict[str, Any]], list[str]]:
    """The positions that rest on documents `within` the scope alone; and the questions to ask
    again, since a correction or an edit has changed what a position rested on."""
    database, found, outdated = stored.database, [], set()
    kept = [
        (one, source)
        for one in positions_of(database, [source.id for source in sources])
        for source in stored.called(one.source)
        if within is None
        or all(own.key in within for own in get_indexed(database, one.documents).values())
    ]
    merged = Counter((one.question, source.id) for one, source in kept)
    for one, source in kept:
        is_sound = one.footing == footing(database, one.question, one.source, one.documents)
        if is_sound and merged[one.question, source.id] == 1:
            found.append(_shown(stored, one) | {"source": source.name})
        else:
            outdated.add(one.shown["question"])
    return sorted(found, key=lambda one: -one["stories"]), sorted(outdated)


def _shown(stored: StoredSources, position: KeptPosition) -> dict[str, Any]:
    quote = position.shown["quote"]
    [document] = get_documents(stored.database, [quote["document"]])
    text = document.text[quote["start"] : quote["end"]]
    cited = {"text": text, "date": document.date, "outlet": document.outlet}
    return position.shown | {"quote": quote | cited}
