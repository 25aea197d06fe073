"""What each `add` brought. A document belongs to the import that brought it first."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from whosays.core.clock import now
from whosays.store.database import LISTED, Database, listed


@dataclass(frozen=True)
class Import:
    number: int  # never given twice
    made: str | None  # None for the documents of a collection that is older than imports
    origin: str
    added: int
    documents: int  # how many of those are still there

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def extend_import(
    database: Database, number: int | None, origin: str, identifiers: Sequence[str]
) -> int:
    """Puts new documents under an import, or with None under a new one. Returns its number."""
    [found] = database.column(
        """INSERT INTO imports VALUES (?1, ?2, ?3, ?4, ?4) ON CONFLICT (number)
        DO UPDATE SET added = added + ?4, documents = documents + ?4 RETURNING number""",
        [number, now(), origin, len(identifiers)],
    )
    database.rows(
        f"INSERT INTO imported SELECT key, ? FROM documents WHERE id IN {LISTED}",
        [found, listed(identifiers)],
    )
    return int(found)


def list_imports(database: Database) -> list[Import]:
    """Oldest first."""
    rows = database.rows(
        "SELECT number, made, origin, added, documents FROM imports ORDER BY number"
    )
    return [Import(*row) for row in rows]
