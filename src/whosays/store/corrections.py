"""A collection's table of corrections, each kept under its question."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from whosays.store.database import LISTED, Database, listed


def put_correction(database: Database, question: str, fields: Mapping[str, Any]) -> int:
    """Returns its number, which is never given twice."""
    [number] = database.column(
        "INSERT INTO corrections (question, correction) VALUES (?, ?) RETURNING number",
        [question, json.dumps(fields)],
    )
    return int(number)


def get_corrections(database: Database, question: str) -> list[tuple[int, dict[str, Any]]]:
    rows = database.rows(
        "SELECT number, correction FROM corrections WHERE question = ? ORDER BY number", [question]
    )
    return [(number, json.loads(fields)) for number, fields in rows]


def question_corrected(database: Database, number: int) -> str | None:
    found = database.column("SELECT question FROM corrections WHERE number = ?", [number])
    return next(iter(found), None)


def delete_corrections(database: Database, numbers: Sequence[int]) -> None:
    database.rows(f"DELETE FROM corrections WHERE number IN {LISTED}", [listed(numbers)])


def questions_corrected(database: Database) -> list[str]:
    return database.column("SELECT DISTINCT question FROM corrections")


def sources_corrected(database: Database) -> list[str]:
    """The names of the sources that corrections give passages to."""
    return database.column("SELECT DISTINCT json_extract(correction, '$.source') FROM corrections")
