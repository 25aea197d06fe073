"""A collection's table of frozen replies."""

from typing import Any

from whosays.store.database import Database, packed, unpacked


def has_brief(database: Database, name: str) -> bool:
    return bool(database.rows("SELECT 1 FROM briefs WHERE name = ?", [name]))


def put_brief(database: Database, name: str, question: str, made: str, pinned: Any) -> None:
    database.rows("INSERT INTO briefs VALUES (?, ?, ?, ?)", [name, question, made, packed(pinned)])


def get_brief(database: Database, name: str) -> tuple[str, Any] | None:
    """When it was made, and what it pinned."""
    for made, pinned in database.rows("SELECT made, pinned FROM briefs WHERE name = ?", [name]):
        return made, unpacked(pinned)
    return None


def list_briefs(database: Database) -> list[dict[str, str]]:
    """Newest first."""
    rows = database.rows("SELECT name, question, made FROM briefs ORDER BY rowid DESC")
    return [dict(zip(("name", "question", "made"), row, strict=True)) for row in rows]
