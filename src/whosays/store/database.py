"""The connection to a collection's file."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from whosays.core.errors import CollectionError
from whosays.store.schema import migrate

_PATIENCE = 60  # seconds to wait for another writer
_CACHE = 32_000  # kilobytes, so that a batch of `add` is written once
_IDLE_LOG = 64_000_000  # bytes of write-ahead log that are kept for reuse
_REMEDIES = {
    sqlite3.SQLITE_BUSY: "another program is writing to it; try again when that has finished",
    sqlite3.SQLITE_NOTADB: "it is not a whosays collection; name another file with --db",
    sqlite3.SQLITE_FULL: "the disk is full; free some space and run the command again",
    # A quota, a limit on a file's size, or no room for the shared memory.
    sqlite3.SQLITE_IOERR: "the disk is full or failing; free some space and run the command again",
    sqlite3.SQLITE_CORRUPT: "it is damaged; restore a copy, or add the documents to a new one",
}
LISTED = "(SELECT value FROM json_each(?))"  # any number of items, as one value


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self._explained():
            self._connection = sqlite3.connect(path, _PATIENCE, isolation_level=None)
            try:
                migrate(self._connection, path)
            except BaseException:
                self.close()
                raise
            self._connection.execute("PRAGMA foreign_keys = ON")
            self._connection.execute("PRAGMA synchronous = NORMAL")
            self._connection.execute(f"PRAGMA cache_size = -{_CACHE}")
            self._connection.execute(f"PRAGMA journal_size_limit = {_IDLE_LOG}")

    def close(self) -> None:
        self._connection.close()

    def rows(self, statement: str, values: Sequence[Any] = ()) -> list[Any]:
        with self._explained():
            return self._connection.execute(statement, values).fetchall()

    def column(self, statement: str, values: Sequence[Any] = ()) -> list[Any]:
        with self._explained():
            return [row[0] for row in self._connection.execute(statement, values)]

    def many(self, statement: str, rows: Iterable[Sequence[Any]]) -> None:
        with self._explained():
            self._connection.executemany(statement, rows)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Makes several queries see one state, whatever another program commits meanwhile."""
        self.rows("SAVEPOINT snapshot")
        try:
            yield
        finally:
            if self._connection.in_transaction:
                self.rows("RELEASE snapshot")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._explained(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # without its extension
            if code not in _REMEDIES and not isinstance(error, sqlite3.OperationalError):
                raise
            remedy = _REMEDIES.get(code, f"{error}; check the folder and its permissions")
            raise CollectionError(f"cannot use {self.path}: {remedy}") from error


def listed(items: Sequence[str | int]) -> str:
    """The value for LISTED."""
    return json.dumps(list(items))


def packed(value: Any) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode())


def unpacked(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))
