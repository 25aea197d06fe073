"""The connection to a collection's file."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from whosays.core.errors import CollectionError
from whosays.store.schema import migrate

_PATIENCE = 60  # seconds to wait for another writer
_REMEDIES = {
    "SQLITE_BUSY": "another program is writing to it; try again when that has finished",
    "SQLITE_NOTADB": "it is not a whosays collection; name another file with --db",
    "SQLITE_FULL": "the disk is full; free some space and run the command again",
    "SQLITE_CORRUPT": "it is damaged; restore a copy, or add the documents to a new collection",
}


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
            self._connection.create_function("folded", 1, _folded, deterministic=True)

    def close(self) -> None:
        self._connection.close()

    def rows(self, statement: str, values: Sequence[Any] = ()) -> list[Any]:
        with self._explained():
            return self._connection.execute(statement, values).fetchall()

    def column(self, statement: str, values: Sequence[Any] = ()) -> list[Any]:
        return [row[0] for row in self.rows(statement, values)]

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
            name = getattr(error, "sqlite_errorname", "")
            if name not in _REMEDIES and not isinstance(error, sqlite3.OperationalError):
                raise
            remedy = _REMEDIES.get(name, f"{error}; check the folder and its permissions")
            raise CollectionError(f"cannot use {self.path}: {remedy}") from error


def _folded(value: object) -> str | None:
    """SQLite's own lower() knows only ASCII."""
    return None if value is None else str(value).strip().casefold()


def packed(value: Any) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode())


def unpacked(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))
