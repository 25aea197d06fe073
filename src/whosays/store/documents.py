"""Puts documents in, and gives them back."""

import json
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from whosays.core.document import DESCRIPTIVE_FIELDS, Document, Entry
from whosays.core.errors import CollectionError
from whosays.store.database import Database
from whosays.store.layers import put_layer

_COLUMNS = ", ".join(("id", "text", *DESCRIPTIVE_FIELDS, "metadata"))


@dataclass
class Added:
    added: int = 0
    already_there: int = 0
    layers: int = 0
    skipped: list[str] = field(default_factory=list)
    notes: Counter[str] = field(default_factory=Counter)

    def to_dict(self) -> dict[str, object]:
        return vars(self) | {"notes": dict(self.notes)}


def add_entries(database: Database, entries: Iterable[Entry]) -> Added:
    """All of them, or on any error none."""
    report = Added()
    with database.transaction():
        for entry in entries:
            document = entry.document
            stored = find_document(database, document.id)
            if stored is None:
                values = [getattr(document, name) for name in ("id", "text", *DESCRIPTIVE_FIELDS)]
                database.rows(
                    f"INSERT INTO documents ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    [*values, json.dumps(document.metadata, ensure_ascii=False)],
                )
                report.added += 1
            elif stored.text == document.text:
                _complete(database, stored, document, report)
                report.already_there += 1
            else:
                raise CollectionError(
                    f"{entry.origin}: the id {document.id!r} already belongs to another text; "
                    "give this one a new id"
                )
            for name, annotations in entry.layers.items():
                report.layers += put_layer(database, document.id, name, annotations)
    return report


def start_collection(path: Path, entries: Iterable[Entry]) -> Added:
    """Fills a new file beside `path` and then moves it there, so a failure leaves no file."""
    try:
        with tempfile.TemporaryDirectory(prefix=".whosays-", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            with closing(Database(draft)) as database:
                report = add_entries(database, entries)
            if path.exists():
                raise CollectionError(f"another program made {path} meanwhile; run this again")
            draft.rename(path)
    except OSError as error:
        raise CollectionError(f"cannot make {path}: {error.strerror}; check its folder") from error
    return report


def _complete(database: Database, stored: Document, again: Document, report: Added) -> None:
    """Takes the fields that the stored document lacks. Those that it has stay."""
    old, new = stored.to_dict(), again.to_dict()
    for name in [name for name in new if name in old and old[name] != new[name]]:
        report.notes[f"documents that came again with another {name}, and kept the first"] += 1
    if new.keys() - old.keys():
        report.notes["documents that were already there, and gained fields"] += 1
        settings = ", ".join(f"{name} = ?" for name in (*DESCRIPTIVE_FIELDS, "metadata"))
        values = [(new | old).get(name) for name in DESCRIPTIVE_FIELDS]
        metadata = json.dumps({**again.metadata, **stored.metadata}, ensure_ascii=False)
        database.rows(
            f"UPDATE documents SET {settings} WHERE id = ?", [*values, metadata, stored.id]
        )


def find_document(database: Database, identifier: str) -> Document | None:
    for *fields, metadata in database.rows(
        f"SELECT {_COLUMNS} FROM documents WHERE id = ?", [identifier]
    ):
        return Document(
            **dict(zip(("id", "text", *DESCRIPTIVE_FIELDS), fields, strict=True)),
            metadata=json.loads(metadata),
        )
    return None


def get_documents(database: Database, identifiers: Iterable[str]) -> Iterator[Document]:
    for identifier in identifiers:
        document = find_document(database, identifier)
        if document is None:
            raise CollectionError(
                f"{database.path} has no document {identifier!r}; `whosays search` shows their ids"
            )
        yield document
