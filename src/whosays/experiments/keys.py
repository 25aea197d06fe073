"""Answer keys: for each question, every segment that answers it."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from whosays.core.errors import InputError
from whosays.core.span import Span
from whosays.formats.annotated.files import text_of
from whosays.models.stance_input import SIDES

Row = TypeVar("Row")
Json = Mapping[str, Any]


class SidedPassage(NamedTuple):
    """A key's segment, or a reply's passage, in the terms on which they are compared."""

    document: str
    span: Span
    answer: str | None
    source: str = ""
    source_type: str | None = None
    country: str | None = None

    def touches(self, other: "SidedPassage") -> bool:
        return self.document == other.document and self.span.shared(other.span) > 0

    def agrees(self, keyed: "SidedPassage") -> bool:
        return self.touches(keyed) and keyed.answer in (self.answer, "both")


@dataclass(frozen=True)
class AnswerKey:
    question: str
    segments: list[SidedPassage]


def passages_of(reply: Json, part: str = "answers") -> list[SidedPassage]:
    """The counted passages of a reply's JSON, or its leads, best first."""
    return [
        SidedPassage(
            row["document"],
            Span(row["start"], row["end"]),
            row["answer"],
            *(row["source"][field] for field in ("name", "type", "country")),
        )
        for row in reply[part]
    ]


def read_keys(path: Path) -> list[AnswerKey]:
    needs = (
        '"question" and "segments", each with "document", "start", "end" and an "answer" of '
        "yes, no or both"
    )
    return read_key_lines(path, _key, needs)


def read_key_lines(path: Path, parse: Callable[[Json], Row], needs: str) -> list[Row]:
    """Parses each JSON line of a key. `needs` says what a line must hold."""
    rows = []
    for number, line in enumerate(text_of(path).split("\n"), 1):
        try:
            rows += [parse(json.loads(line))] if line.strip() else []
        except (ValueError, LookupError, TypeError, AttributeError):
            raise InputError(f"{path}, line {number}: a key needs {needs}") from None
    if not rows:
        raise InputError(f"{path}, line 1: the key is empty; each line needs {needs}")
    return rows


def _key(record: Json) -> AnswerKey:
    first, *others = (
        SidedPassage(
            str(segment["document"]),
            Span(int(segment["start"]), int(segment["end"])),
            SIDES[SIDES.index(segment["answer"])],
            str(segment.get("source") or ""),
            segment.get("source_type"),
            segment.get("country"),
        )
        for segment in record["segments"]
    )
    return AnswerKey(str(record["question"]), [first, *others])
