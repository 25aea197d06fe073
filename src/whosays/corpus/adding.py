"""Puts entries into a collection, and reports what became of each."""

import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from whosays.core.document import DESCRIPTIVE_FIELDS, Document, Entry
from whosays.core.errors import CollectionError, InputError
from whosays.formats.annotated.gate import xml_safe
from whosays.formats.findings import Skip
from whosays.formats.intake import Intake
from whosays.formats.language import is_english
from whosays.store.connections import move_into_place
from whosays.store.database import Database
from whosays.store.documents import advance_revision, find_document, insert_documents, update_fields
from whosays.store.files import READ, note_files
from whosays.store.imports import extend_import
from whosays.store.layers import has_layer, put_layer

_BATCH, _BATCH_SIZE, _BATCH_TIME = 1024, 4_000_000, 5  # documents, characters, seconds
_RECORDS = "records from Python"


@dataclass
class Added:
    """What became of everything that `add` was given."""

    added: int = 0
    already_there: int = 0
    layers: int = 0
    not_english: int = 0
    skips: list[Skip] = field(default_factory=list)
    notes: Counter[str] = field(default_factory=Counter)
    import_number: int | None = None  # None if no document was new

    @property
    def found(self) -> int:
        return self.added + self.already_there + sum(skip.is_record for skip in self.skips)

    @property
    def skipped(self) -> list[str]:
        return [skip.place for skip in self.skips]

    @property
    def failures(self) -> list[Skip]:
        return [skip for skip in self.skips if skip.failed]

    def to_dict(self) -> dict[str, object]:
        return {
            "found": self.found,
            "added": self.added,
            "already_there": self.already_there,
            "import": self.import_number,
            "layers": self.layers,
            "not_english": self.not_english,
            "failed": len(self.failures),
            "skipped": self.skipped,
            "skips": [asdict(skip) for skip in self.skips],
            "notes": dict(self.notes),
        }


class NothingRead(InputError):
    """An `add` in which something failed and not one document was read."""

    def __init__(self, report: Added) -> None:
        first, *others = report.failures
        super().__init__(f"{first} (and {len(others):,} more failed)" if others else str(first))
        self.report = report


def add_intake(path: Path, database: Callable[[], Database], intake: Intake) -> Added:
    """Commits batch by batch, and holds no lock while it reads. The first batch makes the file."""
    if not path.parent.is_dir():
        raise CollectionError(f"cannot make {path}: there is no such folder; make it first")
    report = Added(skips=intake.skips)
    for batch in _batches(intake):
        if not path.exists():
            Database(path).close()
        with database().transaction():
            _store(database(), batch, intake.origin, report)
            note_files(database(), intake.take_files(), READ)
    if path.exists() and (files := intake.take_files()):  # those that gave no document
        note_files(database(), files, READ)
    report.notes += intake.notes
    if report.failures and not report.added and not report.already_there:
        raise NothingRead(report)
    return report


def add_entries(database: Database, entries: Iterable[Entry]) -> Added:
    """All of them, or on any error none."""
    report = Added()
    with database.transaction():
        for batch in _batches(entries):
            _store(database, batch, _RECORDS, report)
            for conflict in report.skips:
                raise CollectionError(str(conflict))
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
            move_into_place(draft, path)
    except OSError as error:
        raise CollectionError(f"cannot make {path}: {error.strerror}; check its folder") from error
    return report


def _batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Small enough to hold, and soon enough that an interruption loses little."""
    batch: list[Entry] = []
    size, started = 0, time.monotonic()
    for entry in entries:
        batch.append(entry)
        size += len(entry.document.text) + 200 * sum(map(len, entry.layers.values()))
        if len(batch) == _BATCH or size > _BATCH_SIZE or time.monotonic() > started + _BATCH_TIME:
            yield batch
            batch, size, started = [], 0, time.monotonic()
    if batch:
        yield batch


def _store(database: Database, batch: list[Entry], origin: str, report: Added) -> None:
    new: dict[str, Document] = {}
    brought, layered = [], []
    for entry in batch:
        document = entry.document
        if document.id in new:
            insert_documents(database, new.values())
            new.clear()
        stored = find_document(database, document.id)
        # A text that has been through GATE has spaces for the characters that XML forbids.
        if stored and stored.text != document.text and xml_safe(stored.text) != document.text:
            reason = (
                f"the id {document.id!r} already belongs to another text; give this one a new id, "
                "or have a table's ids ignored with --column id="
            )
            report.skips.append(Skip(entry.origin, reason, failed=True))
            continue
        if stored := stored or _as_read_before(database, entry):
            _complete(database, stored, replace(document, id=stored.id, text=stored.text), report)
            report.already_there += 1
        else:
            new[document.id] = document
            brought.append(document.id)
        report.not_english += not is_english(document)
        layered += [((stored or document).id, *layer) for layer in entry.layers.items()]
    insert_documents(database, new.values())
    if brought:
        report.added += len(brought)
        report.import_number = extend_import(database, report.import_number, origin, brought)
        advance_revision(database)
    for document_id, name, annotations in layered:
        is_revision = has_layer(database, document_id, name)
        if put_layer(database, document_id, name, annotations):
            report.layers += 1
            if is_revision:
                report.notes["layers that came again changed, and are now a new version"] += 1


def _as_read_before(database: Database, entry: Entry) -> Document | None:
    for identifier, marks in entry.other_ids.items():
        stored = find_document(database, identifier)
        if stored and all(stored.metadata.get(name) == mark for name, mark in marks.items()):
            return stored
    return None


def _complete(database: Database, stored: Document, again: Document, report: Added) -> None:
    """Takes the fields that the stored document lacks. Those that it has stay."""
    old, new = stored.to_dict(), again.to_dict()
    for name in [name for name in new if name in old and old[name] != new[name]]:
        report.notes[f"documents that came again with another {name}, and kept the first"] += 1
    if new.keys() - old.keys():
        report.notes["documents that were already there, and gained fields"] += 1
        fields = {name: (new | old).get(name) for name in DESCRIPTIVE_FIELDS}
        metadata = {**again.metadata, **stored.metadata}
        update_fields(database, Document(stored.id, stored.text, **fields, metadata=metadata))
        advance_revision(database)
