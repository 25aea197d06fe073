"""Finds the documents that have a value in a field, through an index."""

from collections.abc import Sequence
from typing import Any

from whosays.core.scope import UNKNOWN
from whosays.store.database import LISTED, Database, listed

Query = tuple[str, list[Any]]  # it selects the documents' keys
# A document's country is where it was published. Plain "country" is kept for the speaker's.
_COLUMNS = {"outlet": "outlet", "outlet-country": "country", "author": "author"}
_PERIODS = {"year": 4, "date": 10, "month": 7}  # characters of an ISO date
DOCUMENT_FIELDS = _COLUMNS | {
    name: f"iif(length(date) >= {length}, substr(date, 1, {length}), NULL)"
    for name, length in _PERIODS.items()
}
_SURELY_INDEXED = 100  # characters; the index holds only the start of a long metadata value


def having(database: Database, name: str, values: Sequence[str]) -> Query:
    wanted = {_folded(str(value)) for value in values}
    if name in _PERIODS:
        query = (
            f"SELECT documents.key FROM {LISTED} CROSS JOIN documents "
            f"ON date BETWEEN value AND value || '~' AND {DOCUMENT_FIELDS[name]} = value"
        )
        found = [listed(sorted(wanted))]
        absent = "date IS NULL" if name == "year" else f"{DOCUMENT_FIELDS[name]} IS NULL"
    elif column := _COLUMNS.get(name):
        query = f"SELECT key FROM documents WHERE {column} IN {LISTED}"
        found = [_as_written(wanted, _distinct(database, column, "documents WHERE 1"))]
        absent = f"{column} IS NULL"
    else:
        return _in_metadata(database, name, wanted)
    if UNKNOWN in wanted:
        query += f" UNION ALL SELECT key FROM documents WHERE {absent}"
    return query, found


def _in_metadata(database: Database, name: str, wanted: set[str]) -> Query:
    if any(len(value) > _SURELY_INDEXED for value in wanted):
        rows = "metadata_values WHERE name = ?"
        spellings = database.column(f"SELECT DISTINCT value FROM {rows}", [name])
    else:
        rows = "metadata_index WHERE name = ?"
        spellings = _distinct(database, "value", rows, name)
    query = f"SELECT key FROM {rows} AND value IN {LISTED}"
    values = [name, _as_written(wanted, spellings)]
    if UNKNOWN not in wanted:
        return query, values
    absent = f"SELECT key FROM documents WHERE key NOT IN (SELECT key FROM {rows})"
    return f"{query} UNION ALL {absent}", [*values, name]


def _distinct(database: Database, column: str, rows: str, *values: str) -> list[str]:
    """Skips through an index from one value to the next, where DISTINCT would read it all."""
    return database.column(
        f"""WITH RECURSIVE steps (step) AS (
            SELECT min({column}) FROM {rows} UNION ALL
            SELECT (SELECT min({column}) FROM {rows} AND {column} > step)
            FROM steps WHERE step NOT NULL)
        SELECT step FROM steps WHERE step NOT NULL""",
        values * 2,
    )


def _as_written(wanted: set[str], spellings: list[str]) -> str:
    return listed([spelling for spelling in spellings if _folded(spelling) in wanted])


def _folded(value: str) -> str:
    """Here, since SQLite's own lower() knows only ASCII."""
    return value.strip().casefold()
