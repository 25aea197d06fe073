"""What an annotator marks in one document."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from whosays.core.analysis import ATTITUDES, INTENSITIES, POLARITIES
from whosays.core.errors import InputError
from whosays.core.scheme import (
    AGENT,
    DOCUMENT_LABELS,
    ELEMENT,
    ELEMENT_TYPES,
    FLAME_ELEMENT,
    FRAME_KINDS,
    STRENGTHS,
)
from whosays.core.span import Span

KINDS = (AGENT, *FRAME_KINDS, ELEMENT, FLAME_ELEMENT)
MARKED_INTENSITIES = ("neutral", *INTENSITIES)
MODES = ("shallow", "deep")
BLANK, SUGGESTIONS, ADJUDICATION = "blank", "suggestions", "adjudication"
_AGENT_ID = re.compile(r"[\w.-]{1,60}")


@dataclass(frozen=True)
class DraftMark:
    kind: str
    start: int
    end: int
    source: tuple[str, ...] = ()  # agents' ids from "w" inward; an agent's own ends with itself
    intensity: str | None = None
    polarity: str | None = None
    attitudes: tuple[str, ...] = ()
    targets: tuple[Span, ...] = ()
    implicit: bool = False
    insubstantial: bool = False
    uncertain: bool = False
    types: Mapping[str, str] = field(default_factory=dict)  # an element's, each with its strength
    suggested: bool = False  # by the model, and not changed since

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @classmethod
    def restored(cls, given: Mapping[str, Any]) -> Self:
        lists: dict[str, Any] = {
            "source": tuple(given.get("source", ())),
            "attitudes": tuple(given.get("attitudes", ())),
            "targets": tuple(Span(*target) for target in given.get("targets", ())),
            "types": dict(given.get("types", {})),
        }
        return cls(**{**given, **lists})

    def check(self, text: str) -> None:
        for start, end in (self.span, *self.targets):
            if not (type(start) is type(end) is int and 0 <= start <= end <= len(text)):
                raise InputError(f"the mark at {start}:{end} lies outside the text")
        _among([self.kind], KINDS)
        _among([self.intensity], (*MARKED_INTENSITIES, None))
        _among([self.polarity], (*POLARITIES, None))
        _among(self.attitudes, ATTITUDES)
        _among(self.types, ELEMENT_TYPES)
        _among(self.types.values(), (*STRENGTHS, ""))
        for link in self.source:
            if not (isinstance(link, str) and _AGENT_ID.fullmatch(link)):
                raise InputError(f"{link!r} is no name for an agent; use letters, digits and -")


@dataclass(frozen=True)
class Draft:
    """`version` is the one that was opened: 0 before the first save."""

    document: str
    annotator: str
    version: int = 0
    mode: str = MODES[0]
    started: str = BLANK
    started_from: str = ""  # the model's layer, or the layers that were adjudicated
    labels: Mapping[str, bool] = field(default_factory=dict)
    marks: tuple[DraftMark, ...] = ()
    saved: str = ""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def restored(cls, given: Mapping[str, Any]) -> Self:
        try:
            marks = tuple(map(DraftMark.restored, given.get("marks", ())))
            return cls(**{**given, "marks": marks, "labels": dict(given.get("labels", {}))})
        except (TypeError, ValueError, AttributeError) as error:
            raise InputError(f"this is not a draft of annotations: {error}") from error

    def check(self, text: str) -> None:
        _among([self.mode], MODES)
        _among([self.started], (BLANK, SUGGESTIONS, ADJUDICATION))
        _among(self.labels, DOCUMENT_LABELS)
        _among(self.labels.values(), (True, False))
        for mark in self.marks:
            mark.check(text)


def fit_id(link: str) -> str:
    """A corpus may have an id such as "israeli officials", which the editor could not save."""
    return link if _AGENT_ID.fullmatch(link) else agent_id(link)


def agent_id(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))[:50] or "someone"


def _among(values: Iterable[object], choices: tuple[object, ...]) -> None:
    for value in values:
        if value not in choices:
            listed = ", ".join(str(choice) for choice in choices if choice not in (None, ""))
            raise InputError(f"{value!r} is not one of: {listed}")
