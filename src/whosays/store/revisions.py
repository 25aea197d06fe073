"""Layers that a program makes again and again, where the last run is the one that counts."""

from collections.abc import Sequence

from whosays.core.document import Annotation
from whosays.store.database import Database
from whosays.store.layers import get_layer, packed_layer


def put_newest(
    database: Database, document: str, name: str, annotations: Sequence[Annotation]
) -> None:
    """Unlike `put_layer`, it adds a version even if an older one has this very content."""
    if get_layer(database, document, name) != list(annotations):
        content = packed_layer(annotations)
        database.rows(
            """INSERT INTO layers SELECT ?, ?, count(*) + 1, ? FROM layers
            WHERE document = ? AND name = ?""",
            [document, name, content, document, name],
        )
