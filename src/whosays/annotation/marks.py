"""What one layer says of one document, in terms that fit people's layers and the model's."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple

from whosays.annotation.overlap import overlapping_pairs
from whosays.core.analysis import DIRECT, EXPRESSIVE, OBJECTIVE, Frame
from whosays.core.scheme import (
    ELEMENT,
    FLAME_ELEMENT,
)
from whosays.core.span import Span, places
from whosays.formats.annotated.mpqa_terms import FRAME_KIND_OF

ON, SUBJECTIVE, HOLDER = "on", "subjective", "holder"
SENTENCE, SUBJECTIVE_SENTENCE = "sentence", "subjective-sentence"
FRAMES = (DIRECT, OBJECTIVE, EXPRESSIVE)
GROUPS = {
    ON: {DIRECT, OBJECTIVE},
    SUBJECTIVE: {DIRECT, EXPRESSIVE, ELEMENT, FLAME_ELEMENT},
    **{stored: {kind} for stored, kind in FRAME_KIND_OF.items()},
}
_SIGNED = {
    "positive": {"e+"},
    "negative": {"e-"},
    "both": {"e+", "e-"},
    "sentiment-pos": {"e+"},
    "sentiment-neg": {"e-"},
}


class Mark(NamedTuple):
    span: Span
    kind: str
    features: Mapping[str, Any] = MappingProxyType({})  # those that layers can be compared on
    types: frozenset[str] = frozenset()
    certain: bool = True
    fragments: tuple[Span, ...] = ()  # of a span with gaps

    @property
    def parts(self) -> tuple[Span, ...]:
        return self.fragments or (self.span,)


@dataclass(frozen=True)
class Marking:
    marks: list[Mark]  # in order. What has no words, such as an implicit frame, is not one.
    subjective: list[Span] | None  # sentences; None in a layer that does not tell
    labels: dict[str, str]  # of the whole document
    has_frames: bool
    unjudged: frozenset[str]  # kinds that nobody looked for in this document
    is_suggested: bool  # a person started from the model's marks

    def of(self, kind: str) -> list[Mark]:
        wanted = kinds_in(kind)
        return [mark for mark in self.marks if mark.kind in wanted]


def kinds_in(kind: str) -> set[str]:
    """A kind may be a group, such as "on", or several with commas, such as "on,Cue"."""
    names = [name.strip() for name in kind.split(",")]
    return {*names, *(member for name in names for member in GROUPS.get(name, ()))}


def types_of(frame: Frame) -> frozenset[str]:
    """A frame's polarity and attitudes, as the types of a subjective element."""
    if frame.kind == OBJECTIVE or not (frame.polarity or frame.intensity or frame.attitudes):
        return frozenset()
    types = _SIGNED.get(frame.polarity or "") or {
        sign for attitude in frame.attitudes for sign in _SIGNED.get(attitude, ())
    }
    argues = any(attitude.startswith(("arguing", "agree")) for attitude in frame.attitudes)
    if not types and (argues or frame.kind == EXPRESSIVE):
        types = {"e?"}
    return frozenset(types | ({"u"} if "speculation" in frame.attitudes else set()) or {"o"})


def overlapping_marks(ours: Sequence[Mark], theirs: Sequence[Mark]) -> list[tuple[int, int]]:
    """The indexes of each pair of marks that overlap. A span with gaps overlaps by its parts."""
    left, right = (
        [(index, part) for index, mark in enumerate(side) for part in mark.parts]
        for side in (ours, theirs)
    )
    pairs = overlapping_pairs([part for _, part in left], [part for _, part in right])
    return sorted({(left[i][0], right[j][0]) for i, j in pairs})


def marks_over(units: Sequence[Span], marks: Iterable[Mark]) -> list[list[Mark]]:
    """For each word or sentence, the marks that overlap it."""
    found: list[list[Mark]] = [[] for _ in units]
    for mark in marks:
        for index in {index for part in mark.parts for index in places(units, part)}:
            found[index].append(mark)
    return found


def type_label(marks: Iterable[Mark]) -> str:
    """The marks' types as one label, such as "e-,u", or empty where none has a type."""
    return ",".join(sorted({name for mark in marks for name in mark.types}))
