"""The attitude model's verdicts on pairs, and the user's corrections to them."""

from collections.abc import Mapping, Sequence

from whosays.store.database import LISTED, Database, listed


def get_leanings(
    database: Database, model: str, documents: Sequence[str]
) -> dict[tuple[str, str], float]:
    """By document and pair."""
    rows = database.rows(
        f"SELECT document, pair, leaning FROM attitudes WHERE document IN {LISTED} AND model = ?",
        [listed(documents), model],
    )
    return {(document, pair): leaning for document, pair, leaning in rows}


def put_leanings(database: Database, model: str, found: Mapping[tuple[str, str], float]) -> None:
    """Keeps nothing for a document that was removed meanwhile, whose id may be used again."""
    database.many(
        "INSERT OR REPLACE INTO attitudes SELECT id, ?, ?, ? FROM documents WHERE id = ?",
        [(model, pair, leaning, document) for (document, pair), leaning in found.items()],
    )


def put_remark_correction(database: Database, document: str, pair: str, sign: int) -> int:
    """Returns its number, which is never given twice."""
    [number] = database.column(
        "INSERT INTO remark_corrections (document, pair, sign) VALUES (?, ?, ?) RETURNING number",
        [document, pair, sign],
    )
    return int(number)


def get_remark_corrections(
    database: Database, documents: Sequence[str] | None
) -> list[tuple[int, str, str, int]]:
    """Each one's number, document, pair and sign, oldest first."""
    within = "" if documents is None else f"WHERE document IN {LISTED}"
    return database.rows(
        f"SELECT number, document, pair, sign FROM remark_corrections {within} ORDER BY number",
        [] if documents is None else [listed(documents)],
    )


def delete_remark_correction(database: Database, number: int) -> bool:
    query = "DELETE FROM remark_corrections WHERE number = ? RETURNING number"
    return bool(database.rows(query, [number]))
