"""The fingerprints by which reprints are found, and the story of each indexed document."""

from collections.abc import Iterable, Sequence

import numpy as np

from whosays.store.database import LISTED, Database, listed

PrintingRow = tuple[str, int, bool, list[int], list[int]]
_HASH = "<u4"


def put_printing(database: Database, printing: PrintingRow) -> None:
    document, length, is_sampled, fingerprints, shingles = printing
    blobs = [np.array(values, _HASH).tobytes() for values in (fingerprints, shingles)]
    database.rows(
        "INSERT INTO printings VALUES (?, ?, NULL, ?, ?, ?)", [document, length, is_sampled, *blobs]
    )
    database.rows(
        "INSERT INTO fingerprints SELECT value, ?, ? FROM json_each(?)",
        [length, document, listed(fingerprints)],
    )


def get_printing(database: Database, document: str) -> PrintingRow:
    [(length, is_sampled, *blobs)] = database.rows(
        "SELECT length, is_sampled, fingerprints, shingles FROM printings WHERE document = ?",
        [document],
    )
    fingerprints, shingles = (np.frombuffer(blob, _HASH).tolist() for blob in blobs)
    return document, length, bool(is_sampled), fingerprints, shingles


def delete_printing(database: Database, printing: PrintingRow) -> None:
    document, length, _, fingerprints, _ = printing
    database.rows(
        f"DELETE FROM fingerprints WHERE hash IN {LISTED} AND length = ? AND document = ?",
        [listed(fingerprints), length, document],
    )
    database.rows("DELETE FROM printings WHERE document = ?", [document])


def owners_of(database: Database, fingerprints: Sequence[int]) -> list[str]:
    """For each fingerprint, the longest document that has it. Each is one step in an index."""
    return database.column(
        """SELECT (SELECT document FROM fingerprints WHERE hash = value
            ORDER BY length DESC, document LIMIT 1) FROM json_each(?)""",
        [listed(fingerprints)],
    )


def sharing(database: Database, fingerprints: Iterable[int]) -> list[str]:
    return database.column(
        f"SELECT DISTINCT document FROM fingerprints WHERE hash IN {LISTED}",
        [listed(sorted(fingerprints))],
    )


def likely_reprints(database: Database, fingerprints: Iterable[int], least: float) -> list[str]:
    """Of those `sharing` them, all but the long ones with no parent and less than this share."""
    return database.column(
        f"""SELECT document FROM (
            SELECT document, count(*) AS shared FROM fingerprints WHERE hash IN {LISTED}
            GROUP BY document) CROSS JOIN printings USING (document)
        WHERE NOT is_sampled OR parent NOT NULL OR shared >= ? * length(fingerprints) / ?""",
        [listed(sorted(fingerprints)), least, np.dtype(_HASH).itemsize],
    )


def set_parent(database: Database, document: str, parent: str | None) -> bool:
    """Says whether it had another."""
    statement = "UPDATE printings SET parent = ?1 WHERE document = ?2 AND parent IS NOT ?1"
    return bool(database.rows(f"{statement} RETURNING 1", [parent, document]))


def with_descendants(database: Database, documents: Iterable[str]) -> list[str]:
    return database.column(
        f"""WITH RECURSIVE line (name) AS ({LISTED[1:-1]}
            UNION SELECT document FROM line JOIN printings ON parent = name)
        SELECT name FROM line""",
        [listed(sorted(documents))],
    )


def update_story(database: Database, document: str) -> bool:
    """Follows its parents to the top. Says whether that is another story than it had."""
    return bool(
        database.rows(
            """WITH RECURSIVE line (name, above) AS (
                SELECT document, parent FROM printings WHERE document = ?1 UNION ALL
                SELECT document, parent FROM line JOIN printings ON document = above)
            UPDATE indexed_documents SET story = (SELECT name FROM line WHERE above IS NULL)
            WHERE id = ?1 AND story != (SELECT name FROM line WHERE above IS NULL) RETURNING 1""",
            [document],
        )
    )
