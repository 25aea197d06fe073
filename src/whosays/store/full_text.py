"""Ranks documents by BM25. What a user types is only ever words, never FTS5 syntax."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from whosays.core.scope import Scope
from whosays.core.terms import all_words
from whosays.store.database import Database
from whosays.store.selection import conditions

_TITLE_WEIGHT = 2.0


class Match(NamedTuple):
    document: str
    score: float


def _any_of(phrases: Sequence[str]) -> str:
    return " OR ".join(f'"{" ".join(all_words(phrase))}"' for phrase in dict.fromkeys(phrases))


def matches(database: Database, phrases: Sequence[str], scope: Scope) -> list[Match]:
    """Every document that holds any of the phrases, best first."""
    clause, values = conditions(database, scope)
    if not phrases:
        return []
    rows = database.rows(
        f"""SELECT id, -bm25(words, {_TITLE_WEIGHT}, 1) AS score
        FROM words CROSS JOIN documents ON documents.key = words.rowid
        WHERE words MATCH ? AND {clause} ORDER BY score DESC, id""",
        [_any_of(phrases), *values],
    )
    return [Match(*row) for row in rows]


def document_frequency(database: Database, phrase: str) -> int:
    return int(
        database.column("SELECT count(*) FROM words WHERE words MATCH ?", [_any_of([phrase])])[0]
    )


def document_count(database: Database) -> int:
    return int(database.column("SELECT count(*) FROM documents")[0])


def near_words(database: Database, word: str) -> list[str]:
    """Indexed words that are spelled almost like this one."""
    database.rows("CREATE VIRTUAL TABLE IF NOT EXISTS temp.terms USING fts5vocab(main, words, row)")
    terms = database.column(
        "SELECT term FROM terms WHERE term BETWEEN ?1 AND ?1 || 'zz'", [word[:1]]
    )
    return get_close_matches(word, terms, 4, 0.7)


def snippet(database: Database, document: str, phrases: Sequence[str]) -> str:
    found = database.column(
        """SELECT snippet(words, 1, '', '', '…', 36) FROM words
        WHERE words MATCH ? AND rowid = (SELECT key FROM documents WHERE id = ?)""",
        [_any_of(phrases), document],
    )
    return " ".join(found[0].split()) if found else ""
