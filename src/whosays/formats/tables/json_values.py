"""JSON that is not one object a line: an array of records, or an object around one."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from whosays.core.errors import InputError
from whosays.formats.decoding import text_stream
from whosays.formats.findings import Finding, Skip
from whosays.formats.input_file import InputFile
from whosays.formats.limits import LONGEST_RECORD
from whosays.formats.tables import json_lines
from whosays.formats.tables.columns import Choices
from whosays.formats.tables.rows import Record, read_records

# The usual names of the array. Under these it is streamed, and under any other it is held whole.
_WRAPPERS = frozenset(
    "articles data docs documents entries items news posts records response results rows".split()
)
_CHUNK = 1 << 18
_LONGEST_VALUE = 4 * LONGEST_RECORD
_NOT_SPACE = re.compile(r"[^\s\ufeff]")


def read(source: InputFile) -> Iterator[Finding]:
    if _is_one_a_line(source):
        return json_lines.read(source)
    return read_records(lambda: _records(source), source.origin, source.choices)


def _is_one_a_line(source: InputFile) -> bool:
    first, _, rest = source.opening.partition("\n")
    if first.startswith("[") or first.strip() == "{":
        return False
    if source.ending in (".jsonl", ".ndjson") or not first:
        return True
    return first.rstrip().endswith("}") and rest.lstrip().startswith("{")


def _records(source: InputFile) -> Iterator[Record | Skip]:
    with text_stream(source) as stream:
        cursor, number = _Cursor(stream, source.origin), 0
        while cursor.peek():
            for value in _values(cursor, source.choices):
                number += 1
                yield json_lines.as_record(value, f"{source.origin}, record {number}")


def _values(cursor: "_Cursor", choices: Choices) -> Iterator[Any]:
    if cursor.peek() == "[":
        for _ in cursor.items("]"):
            yield cursor.value()
    elif cursor.peek() == "{":
        members: dict[str, Any] = {}
        streamed = False
        for _ in cursor.items("}"):
            name = str(cursor.value())
            cursor.take(":")
            is_wrapper = name.lower() in _WRAPPERS and "text" not in choices.matched(members)
            if is_wrapper and cursor.peek() in ("[", "{") and "columns" not in members:
                streamed = True
                yield from _values(cursor, choices)
            else:
                members[name] = cursor.value()
        if not streamed or "text" in choices.matched(members):
            yield from _within(members, choices)
    else:
        yield cursor.value()


def _within(members: dict[str, Any], choices: Choices) -> Iterator[Any]:
    """One record, unless it is a table by columns, as pandas and R write one, or holds others."""
    values = list(members.values())
    if "text" not in choices.matched(members):
        lists = [v for v in values if isinstance(v, list) and v and isinstance(v[0], dict)]
        if isinstance(members.get("columns"), list) and isinstance(members.get("data"), list):
            return (dict(zip(members["columns"], row, strict=False)) for row in members["data"])
        if values and all(isinstance(v, dict) and "text" in choices.matched(v) for v in values):
            return ({"key": key, **record} for key, record in members.items())
        return iter(lists[0] if len(lists) == 1 else [members])
    if all(isinstance(value, dict) for value in values):
        keys = members[choices.matched(members)["text"]]
        return ({name: column.get(key) for name, column in members.items()} for key in keys)
    if all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
        return (dict(zip(members, row, strict=True)) for row in zip(*values, strict=True))
    return iter([members])


class _Cursor:
    """Walks through JSON text, and holds only the value at hand."""

    def __init__(self, stream: IO[str], origin: str) -> None:
        self._stream, self._origin = stream, origin
        self._text, self._at, self._line = "", 0, 1

    def peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def take(self, character: str) -> None:
        if self.peek() != character:
            error = json.JSONDecodeError(f"Expecting {character!r}", self._text, self._at)
            raise json_lines.invalid(error, self._place(self._at))
        self._at += 1

    def items(self, closer: str) -> Iterator[None]:
        """Stops before each item of the array or object that opens here."""
        self._at += 1
        while self.peek() != closer:
            yield
            if self.peek() != closer:
                self.take(",")
        self._at += 1

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = json_lines.DECODER.raw_decode(self._text, self._at)
            except (ValueError, RecursionError) as error:
                at = getattr(error, "pos", self._at)
                may_be_cut = "Unterminated" in str(error) or at > len(self._text) - 16
                if not (may_be_cut and self._read_more()):
                    raise json_lines.invalid(error, self._place(at)) from None
            else:
                # A number may go on in the next chunk.
                if end < len(self._text) - 2 or not self._read_more():
                    self._at = end
                    return value

    def _place(self, at: int) -> str:
        line = self._line + self._text.count("\n", 0, at)
        return f"{self._origin}, line {line}"

    def _read_more(self) -> bool:
        held = len(self._text) - self._at
        if held > _LONGEST_VALUE:
            raise InputError(
                f"{self._place(self._at)}: one JSON value may have {_LONGEST_VALUE:,} characters "
                "at most; write one object a line"
            )
        if more := self._stream.read(max(_CHUNK, held)):
            self._line += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
