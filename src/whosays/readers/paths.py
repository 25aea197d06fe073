"""Walks files and folders, and hands each file to its reader."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from whosays.core.document import Entry
from whosays.core.errors import InputError
from whosays.readers.json_lines import read_json_lines
from whosays.readers.plain_text import read_plain_text

Reader = Callable[[IO[bytes], str], Iterator[Entry]]
_READERS: dict[str, Reader] = {
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], read_json_lines),
    **dict.fromkeys([".txt", ".text", ".md"], read_plain_text),
}
FORMATS = "plain text (.txt, .md) and JSON Lines (.jsonl), also gzipped"


def _reader(path: Path) -> Reader | None:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    # "03.47.06-11142" and "Mr. Smith replies" have no real ending.
    is_ending = any(map(str.isalpha, suffix)) and " " not in suffix
    return _READERS.get(suffix) if is_ending else read_plain_text


def is_readable(path: Path) -> bool:
    return _reader(path) is not None


def read_file(path: Path) -> Iterator[Entry]:
    reader = _reader(path)
    if not path.exists():
        raise InputError(f"{path}: no such file or folder; check the path")
    if reader is None:
        raise InputError(f"{path}: cannot read {path.suffix} files; whosays takes {FORMATS}")
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            yield from reader(stream, str(path))  # type: ignore[arg-type]
    except (OSError, EOFError, zlib.error, UnicodeError) as error:
        raise InputError(f"{path}: cannot be read ({error}); check the file") from None


def read_piped(stream: IO[bytes]) -> Iterator[Entry]:
    content = stream.read()
    is_json = content.lstrip(b"\xef\xbb\xbf \r\n").startswith(b'{"')
    return (read_json_lines if is_json else read_plain_text)(io.BytesIO(content), "standard input")


def visible_contents(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise InputError(f"{folder}: cannot be read ({error.strerror}); check the folder") from None
