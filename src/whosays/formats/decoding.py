"""Bytes to text."""

import io
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO

from charset_normalizer import from_bytes

from whosays.core.errors import InputError
from whosays.formats.input_file import InputFile
from whosays.formats.limits import LONGEST_RECORD, too_long

# In order of trust. Left to rank them, the library reads some valid UTF-8 as Windows-1252.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")
_UNDECODED = re.compile("[\udc80-\udcff]")
_SAMPLE = 1 << 20


def encoding_of(sample: bytes, origin: str) -> str:
    readings = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=math.inf)
    found = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    text = "" if found is None else str(found)
    if found is None or len(_NOT_TEXT.findall(text)) > len(text) // 100:
        raise InputError(f"{origin}, line 1: this is not text; save it as UTF-8 text or JSON Lines")
    return "utf_8_sig" if found.encoding == "utf_8" else found.encoding


@contextmanager
def text_stream(source: InputFile, newline: str | None = None) -> Iterator[IO[str]]:
    """Bytes that do not fit the encoding come through, for `check_line` to name their line."""
    with source.open() as stream:
        encoding = encoding_of(_telling_sample(stream), source.origin)
    with source.open() as stream:
        yield io.TextIOWrapper(stream, encoding, "surrogateescape", newline)


def lines(source: InputFile, newline: str | None = None) -> Iterator[str]:
    with text_stream(source, newline) as stream:
        for number, line in enumerate(iter(partial(stream.readline, LONGEST_RECORD), ""), 1):
            if len(line) >= LONGEST_RECORD or not line.isascii():
                check_line(line, f"{source.origin}, line {number}")
            yield line.removeprefix("\ufeff")  # joined files each bring their mark


def check_line(line: str, place: str) -> None:
    if len(line) >= LONGEST_RECORD:
        raise too_long(place)
    if not line.isascii() and _UNDECODED.search(line):
        raise InputError(
            f"{place}: not in the encoding of the lines before; save the file as UTF-8"
        )


def _telling_sample(stream: IO[bytes]) -> bytes:
    """The first stretch that is more than ASCII text, since a large file cannot be held whole."""
    chunks = iter(partial(stream.read, _SAMPLE), b"")
    sample = next((chunk for chunk in chunks if not chunk.isascii() or b"\0" in chunk), b"")
    more = stream.read(_SAMPLE)
    # End on a whole character: before a space, and at an even offset for UTF-16.
    return (
        sample + more[: 2 * max(0, more[::2].find(b" "))] if len(more) == _SAMPLE else sample + more
    )
