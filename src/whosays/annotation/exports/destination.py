"""Where an export goes. A failure leaves what was there, and nothing half written."""

import codecs
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from whosays.core.errors import InputError

STANDARD_OUTPUT = Path("-")


@contextmanager
def text_file(path: Path, collection: Path, encoding: str = "utf_8") -> Iterator[IO[str]]:
    """Replaces the file when all is written. Line ends go out as they are given."""
    if path == STANDARD_OUTPUT:
        sys.stdout.flush()
        # A notebook's standard output takes only text.
        raw = getattr(sys.stdout, "buffer", None)
        yield sys.stdout if raw is None else cast(IO[str], codecs.getwriter("utf_8")(raw))
        sys.stdout.flush()
        return
    with _explained(path):
        own = [Path(f"{collection.resolve()}{ending}") for ending in ("", "-wal", "-shm")]
        if path.exists() and any(file.exists() and path.samefile(file) for file in own):
            raise InputError(f"{path} is the collection itself; name another file")
        if path.is_dir():
            raise InputError(f"{path} is a folder; name a file")
        with _draft(path) as draft, draft.open("w", encoding=encoding, newline="") as stream:
            yield stream


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    if path.exists() and not path.is_file():  # a pipe or a device
        yield path
        return
    path = path.resolve()
    with tempfile.TemporaryDirectory(prefix=".whosays-", dir=path.parent) as folder:
        yield (draft := Path(folder, path.name))
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def fill_folder(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """The folder must be new or empty, since an earlier export may have been annotated since."""
    if folder == STANDARD_OUTPUT:
        raise InputError("this export is a folder of files; name a new one with --output")
    with _explained(folder):
        is_new = not folder.exists()
        if not is_new and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(f"{folder} is already there; name a new or empty folder")
        folder.mkdir(exist_ok=True)
        try:
            with tempfile.TemporaryDirectory(prefix=".whosays-", dir=folder) as draft:
                for name, content in files:
                    Path(draft, name).parent.mkdir(parents=True, exist_ok=True)
                    with Path(draft, name).open("xb") as stream:
                        stream.write(content)
                for part in list(Path(draft).iterdir()):
                    part.rename(folder / part.name)
        finally:
            if is_new and not any(folder.iterdir()):
                folder.rmdir()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}; name another place") from error
