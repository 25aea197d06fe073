"""What any layer marks, by type, with the features that can be compared across layers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from whosays.agreement.marks import ON, SENTENCE, SUBJECTIVE, marking
from whosays.core.analysis import DIRECT, EXPRESSIVE, OBJECTIVE, Analysis, Frame
from whosays.core.document import Annotation, Document
from whosays.core.scheme import (
    AGENT,
    ATTITUDE,
    DOCUMENT,
    ELEMENT,
    FLAME_ELEMENT,
    FRAME_KINDS,
    TARGET,
)
from whosays.core.span import Span
from whosays.exchange.brat import FRAGMENTS
from whosays.exchange.mpqa_terms import in_current_terms
from whosays.extract.sentences import split_sentences
from whosays.extract.stored_layers import as_analysis
from whosays.learning.overlap import touched

HOLDER, SUBJECTIVE_SENTENCE = "holder", "subjective-sentence"
# These mean nothing outside their own layer.
_INTERNAL = {"id", "nested-source", "attitude-link", "target-link", "confidence", FRAGMENTS}


class Mark(NamedTuple):
    span: Span
    features: Mapping[str, Any]
    fragments: tuple[Span, ...] = ()  # of a span with gaps


class Marks(NamedTuple):
    by_kind: dict[str, list[Mark]]
    unjudged: frozenset[str] = frozenset()  # kinds that nobody looked for in this document

    def spans(self, kind: str) -> list[Span]:
        return [mark.span for mark in self.by_kind.get(kind, [])]

    def is_about(self, kind: str) -> bool:
        """False of a layer in another scheme, whose silence on this kind means nothing."""
        return kind in self.by_kind or self.by_kind.keys() <= {DOCUMENT}


def marks_of(document: Document, layer: str, annotations: Sequence[Annotation]) -> Marks:
    kinds = {annotation.kind for annotation in in_current_terms(annotations)}
    is_model = layer.startswith("model/")
    has_frames = is_model or not kinds.isdisjoint(FRAME_KINDS)
    said = marking(document, layer, annotations)
    fragments = {(mark.kind, mark.span): mark.fragments for mark in said.marks}
    written = defaultdict(list)
    for a in annotations:
        features = {name: value for name, value in a.features.items() if name not in _INTERNAL}
        if a.kind == DOCUMENT:
            features |= said.labels
        if a.kind not in FRAME_KINDS:
            written[a.kind].append(Mark(a.span, features, fragments.get((a.kind, a.span), ())))
    found = _of_analysis(as_analysis(document, layer, annotations)) if has_frames else {}
    found |= {kind: marks for kind, marks in written.items() if kind not in found}
    is_judged = any(SUBJECTIVE in mark.features for mark in found.get(SENTENCE, []))
    if has_frames or is_judged or kinds & {ELEMENT, FLAME_ELEMENT}:
        sentences = split_sentences(document.text)
        subjective = touched(sentences, said.subjective)
        found[SUBJECTIVE_SENTENCE] = _bare(sentences[index] for index in subjective)
    # Only a part of MPQA has attitudes, and with them targets.
    lacks_attitudes = has_frames and not is_model and ATTITUDE not in kinds
    return Marks(found, frozenset((ATTITUDE, TARGET) if lacks_attitudes else ()))


def _of_analysis(analysis: Analysis) -> dict[str, list[Mark]]:
    """An implicit frame has no words of its own to match."""
    explicit = [frame for frame in analysis.frames if not frame.implicit]
    ons = [frame for frame in explicit if frame.kind != EXPRESSIVE]
    return {
        ON: [Mark(frame.span, {"onlyfactive": frame.kind == OBJECTIVE}) for frame in ons],
        **{
            kind: [Mark(frame.span, _judged(frame)) for frame in explicit if frame.kind == kind]
            for kind in (DIRECT, OBJECTIVE, EXPRESSIVE)
        },
        AGENT: _bare(mention for agent in analysis.agents for mention in agent.mentions),
        HOLDER: _bare(frame.holder for frame in ons if frame.holder),
        TARGET: _bare(target for frame in analysis.frames for target in frame.targets),
    }


def _judged(frame: Frame) -> dict[str, Any]:
    return {"polarity": frame.polarity, "intensity": frame.intensity, "depth": len(frame.source)}


def _bare(spans: Iterable[Span]) -> list[Mark]:
    return [Mark(span, {}) for span in sorted(set(spans))]
