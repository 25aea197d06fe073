"""Keeps what a model made of a question and a document, so that asking again is quick."""

from typing import Any

from whosays.store.database import Database, packed, unpacked


def get_judgment(database: Database, model: str, question: str, document: str) -> Any | None:
    blobs = database.column(
        "SELECT judged FROM judgments WHERE model = ? AND question = ? AND document = ?",
        [model, question, document],
    )
    return unpacked(blobs[0]) if blobs else None


def put_judgment(database: Database, model: str, question: str, document: str, judged: Any) -> None:
    database.rows(
        "INSERT OR REPLACE INTO judgments VALUES (?, ?, ?, ?)",
        [model, question, document, packed(judged)],
    )
