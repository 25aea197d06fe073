"""Turns a scope into the documents that it holds."""

import json
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from whosays.core.dates import bound
from whosays.core.errors import InputError
from whosays.core.scope import UNKNOWN, Scope
from whosays.store.database import Database
from whosays.store.documents import get_documents

# A document's country is where it was published. Plain "country" is kept for the speaker's.
DOCUMENT_FIELDS = {
    "outlet": "outlet",
    "outlet-country": "country",
    "author": "author",
    "year": "substr(date, 1, 4)",
    "date": "iif(length(date) >= 10, substr(date, 1, 10), NULL)",
    "month": "iif(length(date) >= 7, substr(date, 1, 7), NULL)",
}
_VALUES = "(SELECT folded(value) FROM json_each(?))"
# A metadata value may be a list, and then any of its items may match.
_METADATA = f"""EXISTS (
    SELECT 1 FROM (SELECT 1) LEFT JOIN json_each(documents.metadata) AS field ON field.key = ?
    LEFT JOIN json_each(iif(field.type = 'array', field.value, '[]')) AS item
    WHERE folded(coalesce(nullif(CASE WHEN field.type = 'array' THEN item.value
        WHEN field.type IN ('true', 'false') THEN field.type ELSE field.value END, ''),
        '{UNKNOWN}')) IN {_VALUES})"""


def conditions(database: Database, scope: Scope) -> tuple[str, list[Any]]:
    """A WHERE clause over `documents`, and its values."""
    parts: list[tuple[str, list[Any]]] = [("1", [])]
    start, end = (written and bound(written) for written in (scope.start, scope.end))
    if start and end and start[: len(end)] > end:
        raise InputError(f"the range starts ({start}) after it ends ({end}); swap --from and --to")
    if start:
        parts.append(("date >= substr(?, 1, length(date))", [start]))
    if end:
        parts.append(("substr(date, 1, ?) <= ?", [len(end), end]))
    if scope.saved is not None:
        if scope.saved not in (names := saved_searches(database)):
            known = ", ".join(names) or "none yet"
            raise InputError(
                f"no search is saved as {scope.saved!r} (saved: {known}); use `search --save`"
            )
        parts.append(("id IN (SELECT document FROM saved_searches WHERE name = ?)", [scope.saved]))
    if scope.documents:
        present = [document.id for document in get_documents(database, scope.documents)]
        parts.append(("id IN (SELECT value FROM json_each(?))", [json.dumps(present)]))
    for name, values in scope.where.items():
        allowed = json.dumps(values)
        if name in DOCUMENT_FIELDS:
            column = f"folded(coalesce({DOCUMENT_FIELDS[name]}, '{UNKNOWN}'))"
            parts.append((f"{column} IN {_VALUES}", [allowed]))
        else:
            check_field(database, name)
            parts.append((_METADATA, [name, allowed]))
    return " AND ".join(clause for clause, _ in parts), [v for _, values in parts for v in values]


def check_field(database: Database, name: str, also_known: tuple[str, ...] = ()) -> None:
    fields = "FROM documents, json_each(documents.metadata) AS field"
    if name in (*DOCUMENT_FIELDS, *also_known):
        return
    if not database.rows(f"SELECT 1 {fields} WHERE field.key = ? LIMIT 1", [name]):
        known = [
            *also_known,
            *DOCUMENT_FIELDS,
            *database.column(f"SELECT DISTINCT field.key {fields}"),
        ]
        near = get_close_matches(name, known, 3) or known[:30]
        raise InputError(f"there is no field {name!r}; try {', '.join(near)}")


def in_scope(database: Database, scope: Scope) -> list[str]:
    """In the order in which they were added."""
    clause, values = conditions(database, scope)
    return database.column(f"SELECT id FROM documents WHERE {clause} ORDER BY key", values)


def spread_over_time(database: Database, identifiers: list[str], most: int | None) -> list[str]:
    """At most so many, at even steps through the documents in order of date."""
    dated = database.column(
        "SELECT id FROM documents WHERE id IN (SELECT value FROM json_each(?)) ORDER BY date, id",
        [json.dumps(identifiers)],
    )
    if most is None or len(dated) <= most:
        return dated
    return [dated[(2 * step + 1) * len(dated) // (2 * most)] for step in range(most)]


def not_english(database: Database) -> set[str]:
    """The condition is that of an index, so this reads no other document."""
    return set(
        database.column(
            """SELECT id FROM documents WHERE
            json_valid(metadata) AND
            coalesce(nullif(json_extract(metadata, '$.language'), ''), 'en') NOT LIKE 'en%'"""
        )
    )


def undated_part(scope: Scope) -> Scope | None:
    """What a range of dates leaves out for having no date at all."""
    if not scope.start and not scope.end:
        return None
    return replace(scope, start=None, end=None, where={**scope.where, "year": [UNKNOWN]})


def saved_searches(database: Database) -> list[str]:
    return database.column("SELECT DISTINCT name FROM saved_searches ORDER BY name")


def save_search(database: Database, name: str, identifiers: list[str]) -> None:
    if not identifiers:
        raise InputError(f"nothing was found, so nothing is saved as {name!r}; widen the search")
    with database.transaction():
        database.rows("DELETE FROM saved_searches WHERE name = ?", [name])
        database.rows(
            "INSERT INTO saved_searches SELECT ?, value FROM json_each(?)",
            [name, json.dumps(identifiers)],
        )
