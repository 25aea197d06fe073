"""The documents that made an analyzer throw, until an attempt succeeds."""

from whosays.store.database import Database


def put_failure(database: Database, document: str, layer: str, error: str) -> None:
    database.rows("INSERT OR REPLACE INTO failures VALUES (?, ?, ?)", [layer, document, error])


def clear_failure(database: Database, document: str, layer: str) -> None:
    database.rows("DELETE FROM failures WHERE layer = ? AND document = ?", [layer, document])
