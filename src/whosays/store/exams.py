"""Keeps the scores of models on the second reader's test."""

import json

from whosays.store.database import Database


def get_result(database: Database, exam: str, model: str) -> tuple[int, list[str]] | None:
    """The score, and the names that the model's server gave it."""
    rows = database.rows(
        "SELECT score, served FROM exam_results WHERE exam = ? AND model = ?", [exam, model]
    )
    return (rows[0][0], json.loads(rows[0][1])) if rows else None


def put_result(database: Database, exam: str, model: str, score: int, served: list[str]) -> None:
    with database.cache_transaction():
        database.rows(
            "INSERT OR REPLACE INTO exam_results VALUES (?, ?, ?, ?)",
            [exam, model, score, json.dumps(served)],
        )


def delete_result(database: Database, exam: str, model: str) -> None:
    with database.cache_transaction():
        database.rows("DELETE FROM exam_results WHERE exam = ? AND model = ?", [exam, model])
