"""Stand-off annotations, in named layers that are never edited."""

from collections.abc import Sequence
from itertools import filterfalse

from whosays.core.document import Annotation
from whosays.core.span import Span
from whosays.store.database import LISTED, Database, listed, packed, unpacked


def packed_layer(annotations: Sequence[Annotation]) -> bytes:
    return packed([[a.id, a.kind, *a.span, a.features] for a in annotations])


def put_layer(
    database: Database,
    document: str,
    name: str,
    annotations: Sequence[Annotation] | bytes,
    *,
    revise: bool = True,
) -> bool:
    """Makes the annotations, packed or not, the layer's newest version. True if that took one.

    Without `revise`, a layer that exists stays: another program has just done the same work.
    """
    blob = annotations if isinstance(annotations, bytes) else packed_layer(annotations)
    [(version, newest)] = database.rows(
        "SELECT coalesce(max(version), 0), annotations FROM layers WHERE document = ? AND name = ?",
        [document, name],
    )
    if version and (not revise or unpacked(newest) == unpacked(blob)):
        return False
    database.rows("INSERT INTO layers VALUES (?, ?, ?, ?)", [document, name, version + 1, blob])
    return True


def get_layer(
    database: Database, document: str, name: str, version: int | None = None
) -> list[Annotation] | None:
    """The newest version by default."""
    blobs = database.column(
        """SELECT annotations FROM layers WHERE document = ? AND name = ?
        AND version = coalesce(?, version) ORDER BY version DESC LIMIT 1""",
        [document, name, version],
    )
    if not blobs:
        return None
    return [
        Annotation(identifier, kind, Span(start, end), features)
        for identifier, kind, start, end, features in unpacked(blobs[0])
    ]


def has_layer(database: Database, document: str, name: str) -> bool:
    return bool(
        database.rows("SELECT 1 FROM layers WHERE document = ? AND name = ?", [document, name])
    )


def lacking(database: Database, identifiers: Sequence[str], name: str) -> list[str]:
    """Those of the documents that have no such layer."""
    covered = database.column(
        f"SELECT document FROM layers WHERE name = ? AND document IN {LISTED}",
        [name, listed(identifiers)],
    )
    return list(filterfalse(set(covered).__contains__, dict.fromkeys(identifiers)))


def layer_sizes(database: Database) -> dict[str, int]:
    """How many documents each layer covers."""
    return dict(database.rows("SELECT name, count(DISTINCT document) FROM layers GROUP BY name"))


def newest_versions(database: Database, document: str) -> dict[str, int]:
    """Of each layer of one document."""
    return dict(
        database.rows(
            "SELECT name, max(version) FROM layers WHERE document = ? GROUP BY name", [document]
        )
    )
