"""Each source's position on each question, as it was when the question was last asked."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from whosays.store.database import LISTED, Database, listed
from whosays.store.sources import number_of


class KeptPosition(NamedTuple):
    question: str  # its key, under which its corrections are kept too
    source: str  # the id that it had
    documents: list[str]  # all that it rests on
    footing: str
    shown: dict[str, Any]


def footing(database: Database, question: str, source: str, documents: Sequence[str]) -> str:
    """Changes when a correction or an edit of sources touches what a position rests on."""
    mentions = database.column(
        f"""SELECT id || ' ' || agent FROM indexed_documents
        CROSS JOIN mentions ON document = key CROSS JOIN forms ON forms.number = form
        WHERE id IN {LISTED} AND +source = ? ORDER BY 1""",
        [listed(documents), number_of(database, source)],
    )
    # A passage that is given to another source is theirs under every question.
    corrections = database.column(
        f"""SELECT number FROM corrections
        WHERE json_extract(correction, '$.document') IN {LISTED} AND (question = ? OR
            json_extract(correction, '$.source') NOT IN
                (SELECT value FROM json_each(correction, '$.was')))
        ORDER BY 1""",
        [listed(documents), question],
    )
    return json.dumps([mentions, corrections])


def positions_on(database: Database, question: str) -> dict[str, KeptPosition]:
    """By source."""
    return {one.source: one for one in _positions(database, "question = ?", [question])}


def positions_of(database: Database, sources: Sequence[str]) -> list[KeptPosition]:
    """Under these ids, or under ids that now lead to them."""
    former = f"SELECT id FROM redirects WHERE successor IN {LISTED}"
    return _positions(
        database, f"source IN {LISTED} OR source IN ({former})", [listed(sources)] * 2
    )


def _positions(database: Database, condition: str, values: list[str]) -> list[KeptPosition]:
    rows = database.rows(f"SELECT * FROM positions WHERE {condition} ORDER BY 1, 2", values)
    return [KeptPosition(q, s, json.loads(d), f, json.loads(shown)) for q, s, d, f, shown in rows]


def put_positions(database: Database, question: str, kept: Mapping[str, KeptPosition]) -> None:
    """In place of those that the question had."""
    database.rows("DELETE FROM positions WHERE question = ?", [question])
    database.many(
        "INSERT INTO positions VALUES (?, ?, ?, ?, ?)",
        [
            (question, source, json.dumps(one.documents), one.footing, json.dumps(one.shown))
            for source, one in kept.items()
        ],
    )


def positions_revision(database: Database) -> tuple[object, ...]:
    """Changes when a question's positions are put."""
    return tuple(
        database.rows("SELECT count(*), total(length(footing || shown)) FROM positions")[0]
    )


def delete_positions(database: Database, documents: Sequence[str]) -> None:
    """Those that rest on any of the documents."""
    database.rows(
        f"""DELETE FROM positions
        WHERE EXISTS (SELECT 1 FROM json_each(documents) AS one WHERE one.value IN {LISTED})""",
        [listed(documents)],
    )
