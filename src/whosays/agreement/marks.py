"""What one layer says of one document, in terms that fit people's layers and the model's."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from whosays.core.analysis import DIRECT, EXPRESSIVE, OBJECTIVE, Frame
from whosays.core.document import Annotation, Document
from whosays.core.scheme import DOCUMENT, ELEMENT, FLAME_ELEMENT, FRAME_KINDS, TARGET
from whosays.core.span import Span, places
from whosays.exchange.brat import FRAGMENTS, STRUCTURES
from whosays.exchange.mpqa_terms import in_current_terms, is_set
from whosays.extract.stored_layers import as_analysis

ON, SUBJECTIVE, SENTENCE = "on", "subjective", "sentence"
_FRAMES = (DIRECT, OBJECTIVE, EXPRESSIVE)
GROUPS = {
    ON: {DIRECT, OBJECTIVE},
    SUBJECTIVE: {DIRECT, EXPRESSIVE, ELEMENT, FLAME_ELEMENT},
    **{stored: {kind} for stored, kind in zip(FRAME_KINDS, _FRAMES, strict=True)},
}
_NOT_PLAIN = {*_FRAMES, *FRAME_KINDS, DOCUMENT, SENTENCE, *STRUCTURES.values()}
_DOUBTS = ("annotation-uncertain", "subjective-uncertain", "objective-uncertain")
_SURE = 0.8  # the confidence from which the model counts as certain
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
    types: frozenset[str] = frozenset()
    certain: bool = True
    fragments: tuple[Span, ...] = ()  # of a span with gaps

    @property
    def pieces(self) -> tuple[Span, ...]:
        return self.fragments or (self.span,)


@dataclass(frozen=True)
class Marking:
    marks: list[Mark]  # in order. An implicit frame has no words, and is not one.
    subjective: list[Span]  # a sentence that overlaps one of these is subjective
    labels: dict[str, str]  # of the whole document

    def of(self, kind: str) -> list[Mark]:
        wanted = kinds_in(kind)
        return [mark for mark in self.marks if mark.kind in wanted]


def kinds_in(kind: str) -> set[str]:
    """A kind may be a group, such as "on", or several with commas, such as "on,Cue"."""
    names = [name.strip() for name in kind.split(",")]
    return {*names, *(member for name in names for member in GROUPS.get(name, ()))}


def marking(document: Document, layer: str, annotations: Sequence[Annotation]) -> Marking:
    analysis, annotations = as_analysis(document, layer, annotations), in_current_terms(annotations)
    doubted = {
        a.span for a in annotations if any(a.features.get(n) and is_set(a, n) for n in _DOUBTS)
    }
    frames = [
        Mark(f.span, f.kind, types_of(f), f.confidence >= _SURE and f.span not in doubted)
        for f in analysis.frames
        if not f.implicit
    ]
    others = [_mark(annotation) for annotation in annotations if annotation.kind not in _NOT_PLAIN]
    if not any(mark.kind == TARGET for mark in others):
        others += {Mark(span, TARGET) for frame in analysis.frames for span in frame.targets}
    if judged := [a for a in annotations if a.kind == SENTENCE and SUBJECTIVE in a.features]:
        subjective = [a.span for a in judged if _label(a.features[SUBJECTIVE]) == "true"]
    else:
        subjective = [sentence.span for sentence in analysis.sentences if sentence.subjective]
        subjective += [mark.span for mark in others if mark.kind in GROUPS[SUBJECTIVE]]
    labels = {
        name: _label(value)
        for a in annotations
        if a.kind == DOCUMENT
        for name, value in a.features.items()
        if _label(value) in ("true", "false")
    }
    marks = (mark for mark in [*frames, *others] if mark.span.of(document.text).strip())
    return Marking(sorted(marks, key=lambda mark: mark[:2]), subjective, labels)


def _mark(annotation: Annotation) -> Mark:
    types = frozenset(annotation.listed("types") if annotation.kind == ELEMENT else ())
    offsets = re.findall(r"(\d+) (\d+)", str(annotation.features.get(FRAGMENTS)))
    fragments = tuple(Span(int(start), int(end)) for start, end in offsets)
    return Mark(annotation.span, annotation.kind, types, fragments=fragments)


def types_of(frame: Frame) -> frozenset[str]:
    """A frame's polarity and attitudes, as the types of a subjective element."""
    if frame.kind == OBJECTIVE:
        return frozenset()
    types = _SIGNED.get(frame.polarity or "") or {
        sign for attitude in frame.attitudes for sign in _SIGNED.get(attitude, ())
    }
    argues = any(attitude.startswith(("arguing", "agree")) for attitude in frame.attitudes)
    if not types and (argues or frame.kind == EXPRESSIVE):
        types = {"e?"}
    return frozenset(types | ({"u"} if "speculation" in frame.attitudes else set()) or {"o"})


def marks_over(units: Sequence[Span], marks: Iterable[Mark]) -> list[list[Mark]]:
    """For each word or sentence, the marks that overlap it."""
    found: list[list[Mark]] = [[] for _ in units]
    for mark in marks:
        for index in {index for piece in mark.pieces for index in places(units, piece)}:
            found[index].append(mark)
    return found


def type_label(marks: Iterable[Mark]) -> str:
    """Such as "e-,u", or empty where none has a type."""
    return ",".join(sorted({name for mark in marks for name in mark.types}))


def _label(value: Any) -> str:
    """The model gives a probability where a person gives "true" or "false"."""
    return str(value >= 0.5 if isinstance(value, float) else value).strip().lower()
