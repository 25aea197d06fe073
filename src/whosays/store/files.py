"""The files that a collection has read and written, which decides what an output may replace."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from whosays.store.database import Database, listed

READ = "read"  # stands for the digest of a file that `add` read


def note_files(database: Database, paths: Iterable[Path], digest: str) -> None:
    """The last use of a path is the one that counts."""
    database.rows(
        "INSERT OR REPLACE INTO files SELECT value, ? FROM json_each(?)",
        [digest, listed([_hashed(path) for path in paths])],
    )


def noted_digest(database: Database, path: Path) -> str | None:
    found = database.column("SELECT digest FROM files WHERE path = ?", [_hashed(path)])
    return next(iter(found), None)


def _hashed(path: Path) -> str:
    """A file's name may be a headline, which must not outlast its document."""
    return hashlib.sha256(os.fsencode(os.path.normcase(path.resolve()))).hexdigest()[:24]
