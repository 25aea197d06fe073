"""Links a collection's mentions into sources, one block at a time.

A block is linked afresh from all of its forms, so the result never depends on what came first.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from collections.abc import Set as AbstractSet

from whosays.core.analysis import WRITER
from whosays.core.mention import UNNAMED, Mention
from whosays.sources.clustering import block_of, short_name_of
from whosays.sources.edits import Edit
from whosays.sources.naming import terms_of
from whosays.sources.resolution import Resolved, Source, resolve
from whosays.store import mentions, sources
from whosays.store.database import Database
from whosays.store.index_state import advance_revision
from whosays.store.mentions import StoredForm
from whosays.store.sources import SourceRow


def form_of(mention: Mention, story: str, split_in: AbstractSet[str]) -> Mention:
    """What linking knows of a mention. Its document matters only to a user's split."""
    return mention._replace(
        document=mention.document if mention.document in split_in else "",
        story=story if mention.is_local else "",
        evidence=(),
    )


def documents_split(user_edits: Iterable[Edit]) -> set[str]:
    return {document for edit in user_edits for document in edit.documents}


def blocks_of(forms: Iterable[Mention]) -> set[str]:
    return {name for form in forms for name in (block_of(form), short_name_of(form)) if name}


def neighbourhood(
    database: Database, blocks: Iterable[str], user_edits: Sequence[Edit]
) -> tuple[list[StoredForm], list[Edit]]:
    """The forms and edits that bear on these blocks, through short names and merges too."""
    joined: dict[str, set[str]] = defaultdict(set)
    for edit in user_edits:
        for anchor in edit.anchors:
            joined[anchor.block] |= {other.block for other in edit.anchors}
    found: dict[int, StoredForm] = {}
    seen, new = set[str](), set(blocks)
    while new:
        seen |= new
        forms = mentions.forms_in(database, new)
        found |= {one.number: one for one in forms}
        reached = {name for one in forms for name in one.blocks if name}
        new = reached.union(*(joined.get(block, ()) for block in new)) - seen
    bearing = [edit for edit in user_edits if edit.anchors and edit.anchors[0].block in seen]
    return list(found.values()), bearing


def relink(database: Database, blocks: Iterable[str], user_edits: Sequence[Edit]) -> None:
    """Writes only what has changed."""
    forms, bearing = neighbourhood(database, blocks, user_edits)
    live = {one.form: one for one in forms if one.seen}
    before = sources.get_sources(database, {one.source for one in forms if one.source})
    gone = {row.fields[0]: number for number, row in before.items()}
    successors: dict[int | None, Counter[str]] = defaultdict(Counter)
    links = []
    for resolved in resolve({form: one.seen for form, one in live.items()}, bearing):
        number = gone.pop(resolved.source.id, None)
        number = _store(database, resolved, number, before.get(number or 0))
        for form, split in resolved.forms.items():
            stored = live[form]
            if (stored.source, stored.split) != (number, split):
                links.append((number, split, stored.number))
                successors[stored.source][resolved.source.id] += stored.seen
    mentions.link_forms(database, links)
    mentions.delete_forms(database, [one.number for one in forms if not one.seen])
    for identifier, number in gone.items():
        heirs = successors[number]
        sources.redirect(
            database, identifier, max(sorted(heirs), key=heirs.__getitem__, default=None)
        )
    sources.delete_sources(database, list(gone.values()))
    advance_revision(database)


def _store(database: Database, found: Resolved, number: int | None, old: SourceRow | None) -> int:
    row = SourceRow(tuple(vars(found.source).values()), _standing(found))
    if number is not None and row == old:
        return number
    number = sources.put_source(database, number, row)
    terms = terms_of(found.source)
    if old is None or terms != terms_of(Source(*old.fields)):
        sources.put_terms(database, number, terms)
    return number


def _standing(found: Resolved) -> int:
    if not any(form.speaks for form in found.forms):
        return sources.SPOKEN_OF
    if all(form.is_local and form.kind in (UNNAMED, WRITER) for form in found.forms):
        return sources.ANONYMOUS
    return sources.NAMED_SPEAKER if found.source.is_named else sources.DESCRIBED_SPEAKER
