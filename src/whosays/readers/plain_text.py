"""One document a file."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import IO

from whosays.core.document import LONGEST_TEXT, Entry
from whosays.readers.decoding import encoding_of
from whosays.readers.records import to_document, too_long

_LARGEST = 4 * LONGEST_TEXT


def decoded(stream: IO[bytes], origin: str) -> str:
    """Line ends stay as they are, since annotations count them."""
    content = stream.read(_LARGEST + 1)
    if len(content) > _LARGEST:
        raise too_long(origin)
    return content.decode(encoding_of(content, origin))


def read_plain_text(stream: IO[bytes], origin: str) -> Iterator[Entry]:
    name = PurePath(origin).name.encode(errors="replace").decode()
    record = {"text": decoded(stream, origin), "file": name}
    yield Entry(to_document(record, f"{origin}, line 1"), origin)
