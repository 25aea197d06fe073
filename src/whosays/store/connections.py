"""Opens a collection's file: to write, only to read, or as a working copy that is never kept.

The file has a rollback journal and no write-ahead log. So it is whole between transactions, also
after a kill, reading it writes nothing beside it, and it is sound on a network drive.
"""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from threading import Lock, RLock
from typing import NamedTuple

from whosays.formats.paths import is_read_only
from whosays.store.schema import is_current, migrate

_SIDE_ENDINGS = ("-journal", "-wal", "-shm")
_PATIENCE = 60  # seconds to wait for another program
_CACHE = 32_000  # kilobytes, so that a batch of `add` is written once
_SQLITE = b"SQLite format 3\0"  # how its files start


class Session(NamedTuple):
    """A connection, and the lock of the threads that share it."""

    connection: sqlite3.Connection
    lock: RLock
    is_copy: bool = False


# The app opens a collection for each request, and all of them must see one working copy.
_copies: dict[tuple[Path, int, int], Session] = {}
_copying = Lock()


def can_write(path: Path) -> bool:
    """The journal is made beside the file, so its folder counts too."""
    return not is_read_only(path) and not is_read_only(path.resolve().parent)


def for_writing(path: Path) -> Session:
    if not path.exists():
        # SQLite itself discards a journal or log that it finds beside a file with no pages.
        Path(f"{path.resolve()}-shm").unlink(missing_ok=True)
        path.touch(0o600)  # for its owner alone, and SQLite gives the journal the same mode
    for side in _side_files(path):
        # Opening a read-only file of schema 3 or less left some, which are read-only too.
        with suppress(OSError):
            if is_read_only(side):
                shutil.copymode(path, side)
    connection = sqlite3.connect(path, _PATIENCE, isolation_level=None)
    try:
        is_current(connection, path)  # a foreign or newer file is refused before any change
        with suppress(sqlite3.OperationalError):  # if it is open elsewhere, a later opening does it
            connection.execute("PRAGMA journal_mode = DELETE")
        _prepare(connection, path)
    except BaseException:
        connection.close()
        raise
    return Session(connection, RLock())


def for_reading(path: Path) -> Session:
    """The file itself, unless it has a working copy or needs one to be migrated."""
    if copy := _copies.get(_identity(path)):
        return copy
    connection = _read_only(path)
    try:
        if is_current(connection, path):
            return Session(connection, RLock())
    except BaseException:
        connection.close()
        raise
    connection.close()
    return working_copy(path)


def working_copy(path: Path) -> Session:
    """In a nameless temporary file of SQLite's, which is gone however the process ends."""
    with _copying:
        identity = _identity(path)
        if identity not in _copies:
            copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
            with closing(_read_only(path)) as original:
                original.backup(copy)
            _prepare(copy, path)
            copy.set_authorizer(only_reading)
            _copies.clear()  # one that is in use lasts until its users let go of it
            _copies[identity] = Session(copy, RLock(), is_copy=True)
        return _copies[identity]


def only_reading(action: int, table: str | None, _: object, schema: str | None, *__: object) -> int:
    """SQLite's authorizer for a working copy. Temporary tables may still be written."""
    writes = action in (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE)
    # Connecting to the full-text index counts as a change to the schema's table.
    is_refused = writes and schema == "main" and table != "sqlite_master"
    return sqlite3.SQLITE_DENY if is_refused else sqlite3.SQLITE_OK


def move_into_place(draft: Path, path: Path) -> None:
    """Makes a finished file the collection at a path where there is none."""
    # SQLite would play the journal of a file that was deleted there into the new one.
    for side in _side_files(path):
        side.unlink(missing_ok=True)
    draft.rename(path)


def is_part_of_a_database(path: Path) -> bool:
    """Whether it is an SQLite file, or has a name that SQLite keeps for use beside one."""
    path = path.resolve()
    owners = {path.parent / path.name.removesuffix(ending) for ending in ("", *_SIDE_ENDINGS)}
    return any(owner.is_file() and _header(owner).startswith(_SQLITE) for owner in owners)


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)


def _side_files(path: Path) -> list[Path]:
    return [Path(f"{path.resolve()}{ending}") for ending in _SIDE_ENDINGS]


def _identity(path: Path) -> tuple[Path, int, int]:
    status = path.stat()
    return path.resolve(), status.st_mtime_ns, status.st_size


def _read_only(path: Path) -> sqlite3.Connection:
    is_wal = _header(path)[18:20] == b"\x02\x02"
    # Even a reader of a file in WAL mode makes files beside it, unless it is told of no writers.
    log = Path(f"{path.resolve()}-wal")
    is_still = is_wal and not (log.exists() and log.stat().st_size)
    address = f"{path.resolve().as_uri()}?mode=ro&immutable={is_still:d}"
    return sqlite3.connect(address, _PATIENCE, isolation_level=None, uri=True)


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    connection.execute(f"PRAGMA cache_size = -{_CACHE}")
    connection.execute("PRAGMA secure_delete = ON")
    migrate(connection, path)
    connection.execute("PRAGMA foreign_keys = ON")
