"""What any layer marks, in terms that are the same for a person, a generator and the model."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from whosays.core.analysis import DIRECT, EXPRESSIVE, OBJECTIVE, Analysis, Frame
from whosays.core.document import Annotation, Document
from whosays.core.scheme import AGENT, ATTITUDE, DOCUMENT, ELEMENT, FRAME_KINDS, TARGET
from whosays.core.span import Span
from whosays.extract.sentences import split_sentences
from whosays.extract.stored_layers import as_analysis
from whosays.learning.overlap import touched

ON, HOLDER, SUBJECTIVE_SENTENCE = "on", "holder", "subjective-sentence"
_READ_AS_ANALYSIS = {*FRAME_KINDS, DIRECT, OBJECTIVE, EXPRESSIVE, AGENT, TARGET}
# These name things within one layer, and so mean nothing in another.
_INTERNAL = {"id", "nested-source", "attitude-link", "target-link", "confidence"}


class Mark(NamedTuple):
    span: Span
    features: Mapping[str, Any]


class Marks(NamedTuple):
    by_kind: dict[str, list[Mark]]
    unjudged: frozenset[str] = frozenset()  # kinds that nobody looked for in this document

    def spans(self, kind: str) -> list[Span]:
        return [mark.span for mark in self.by_kind.get(kind, [])]


def marks_of(document: Document, layer: str, annotations: Sequence[Annotation]) -> Marks:
    kinds = {annotation.kind for annotation in annotations}
    is_model = layer.startswith("model/")
    if not is_model and kinds.isdisjoint(FRAME_KINDS):
        found = _as_written(annotations)
        if ELEMENT in kinds:
            sentences = split_sentences(document.text)
            subjective = touched(sentences, [mark.span for mark in found[ELEMENT]])
            found.setdefault(SUBJECTIVE_SENTENCE, _bare(sentences[i] for i in subjective))
        return Marks(found)
    others = _as_written(a for a in annotations if a.kind not in _READ_AS_ANALYSIS)
    found = others | _of_analysis(as_analysis(document, layer, annotations))
    # Only a part of MPQA has attitudes, and with them targets.
    return Marks(found, frozenset(() if is_model or ATTITUDE in kinds else (ATTITUDE, TARGET)))


def _as_written(annotations: Iterable[Annotation]) -> dict[str, list[Mark]]:
    found = defaultdict(list)
    for annotation in annotations:
        features = {
            name: _label(value) if annotation.kind == DOCUMENT else value
            for name, value in annotation.features.items()
            if name not in _INTERNAL
        }
        found[annotation.kind].append(Mark(annotation.span, features))
    return dict(found)


def _label(value: Any) -> Any:
    """The model gives a document a probability where a person writes "true" or "false"."""
    return str(value >= 0.5).lower() if isinstance(value, float) else value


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
        SUBJECTIVE_SENTENCE: _bare(s.span for s in analysis.sentences if s.subjective),
    }


def _judged(frame: Frame) -> dict[str, Any]:
    return {"polarity": frame.polarity, "intensity": frame.intensity, "depth": len(frame.source)}


def _bare(spans: Iterable[Span]) -> list[Mark]:
    return [Mark(span, {}) for span in sorted(set(spans))]
