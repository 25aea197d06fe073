"""A collection's table of edits to sources."""

import json
from collections.abc import Sequence
from typing import Any

from whosays.store.database import LISTED, Database, listed


def put_edit(database: Database, fields: Sequence[Any]) -> int:
    """Returns its number, which is never given twice."""
    statement = "INSERT INTO source_edits (edit) VALUES (?) RETURNING number"
    return int(database.column(statement, [json.dumps(fields)])[0])


def replace_edit(database: Database, number: int, fields: Sequence[Any]) -> None:
    database.rows("UPDATE source_edits SET edit = ? WHERE number = ?", [json.dumps(fields), number])


def get_edits(database: Database) -> list[tuple[int, list[Any]]]:
    rows = database.rows("SELECT number, edit FROM source_edits ORDER BY number")
    return [(number, json.loads(fields)) for number, fields in rows]


def delete_edits(database: Database, numbers: Sequence[int]) -> None:
    database.rows(f"DELETE FROM source_edits WHERE number IN {LISTED}", [listed(numbers)])
