"""One JSON object a line."""

import io
import json
import re
from collections.abc import Iterator
from functools import partial
from typing import IO

from whosays.core.document import LONGEST_TEXT, Entry
from whosays.core.errors import InputError
from whosays.readers.decoding import encoding_of
from whosays.readers.records import to_document, too_long

_SAMPLE = 1 << 20
_LONGEST_LINE = 8 * LONGEST_TEXT  # an escaped character takes six
_UNDECODED = re.compile("[\udc80-\udcff]")


def read_json_lines(stream: IO[bytes], origin: str) -> Iterator[Entry]:
    encoding = encoding_of(_telling_sample(stream), origin)
    stream.seek(0)
    lines = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
    found = False
    for number, line in enumerate(iter(partial(lines.readline, _LONGEST_LINE), ""), 1):
        if line := line.strip().removeprefix("\ufeff"):  # joined files each bring their mark
            found, place = True, f"{origin}, line {number}"
            yield Entry(to_document(_record(line, place), place), place)
    if not found:
        raise InputError(f"{origin}, line 1: the file is empty; write one JSON object a line")


def _telling_sample(stream: IO[bytes]) -> bytes:
    """The first stretch that is more than ASCII, since a large file cannot be held whole."""
    chunks = iter(partial(stream.read, _SAMPLE), b"")
    sample = next((chunk for chunk in chunks if not chunk.isascii()), b"")
    more = stream.read(_SAMPLE)
    # End on a whole character: before a space, and at an even offset for UTF-16.
    return (
        sample + more[: 2 * max(0, more[::2].find(b" "))] if len(more) == _SAMPLE else sample + more
    )


def _record(line: str, place: str) -> dict[str, object]:
    if len(line) >= _LONGEST_LINE - 1:
        raise too_long(place)
    if _UNDECODED.search(line):
        raise InputError(
            f"{place}: not in the encoding of the lines before; save the file as UTF-8"
        )
    if line.startswith("["):
        raise InputError(f"{place}: this is a JSON array; write one object a line (jq -c '.[]')")
    try:
        record = json.loads(line, strict=False, parse_constant=lambda _: None)
    except (ValueError, RecursionError) as error:
        cause = error.msg if isinstance(error, json.JSONDecodeError) else "too deep or too long"
        raise InputError(f"{place}: not valid JSON ({cause}); write one object a line") from None
    if not isinstance(record, dict):
        raise InputError(f'{place}: not a JSON object; write one like {{"text": "..."}} a line')
    return record
