"""Ranks documents by BM25. What a user types is only ever words, never FTS5 syntax."""

import math
from collections.abc import Mapping, Sequence
from heapq import nlargest

from whosays.core.scope import Scope
from whosays.core.terms import all_words
from whosays.store.database import Database
from whosays.store.selection import conditions, identifiers_of

_TITLE_WEIGHT = 2.0


def _any_of(phrases: Sequence[str]) -> str:
    return " OR ".join(f'"{" ".join(all_words(phrase))}"' for phrase in dict.fromkeys(phrases))


def scored(database: Database, phrases: Sequence[str], scope: Scope) -> dict[int, float]:
    """The key and score of every document that holds any of the phrases, from indexes alone."""
    # The plus sign keeps SQLite from searching the index afresh for each key in the scope.
    clause, values = conditions(database, scope, "+rowid")
    if not phrases:
        return {}
    return dict(
        database.rows(
            f"""SELECT rowid, -bm25(words, {_TITLE_WEIGHT}, 1) FROM words
            WHERE words MATCH ? AND {clause}""",
            [_any_of(phrases), *values],
        )
    )


def ranked(database: Database, scores: Mapping[int, float], most: int | None) -> dict[str, float]:
    """The ids of the best, in order, with their scores. Equals are in order of id."""
    lowest = min(nlargest(len(scores) if most is None else most, scores.values()), default=math.inf)
    keys = [key for key, score in scores.items() if score >= lowest]
    named = zip(identifiers_of(database, keys), map(scores.__getitem__, keys), strict=True)
    return dict(sorted(named, key=lambda pair: (-pair[1], pair[0]))[:most])


def document_frequency(database: Database, phrase: str) -> int:
    return int(
        database.column("SELECT count(*) FROM words WHERE words MATCH ?", [_any_of([phrase])])[0]
    )


def document_count(database: Database) -> int:
    return int(database.column("SELECT count(*) FROM documents")[0])


def snippet(database: Database, document: str, phrases: Sequence[str]) -> str:
    found = database.column(
        """SELECT snippet(words, 1, '', '', '…', 36) FROM words
        WHERE words MATCH ? AND rowid = (SELECT key FROM documents WHERE id = ?)""",
        [_any_of(phrases), document],
    )
    return " ".join(found[0].split()) if found else ""
