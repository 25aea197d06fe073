"""Which parts of each document count as subjective."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from whosays.clues.defaults import DOCUMENTS, ELEMENTS, UNITS
from whosays.core.analysis import OBJECTIVE
from whosays.core.document import Annotation, Document
from whosays.core.errors import InputError
from whosays.core.scheme import (
    DOCUMENT,
    ELEMENT,
    FLAME_ELEMENT,
    FRAME_KINDS,
    MANUAL,
    OFFICIAL,
)
from whosays.core.scope import UNKNOWN, Scope
from whosays.core.span import Span
from whosays.corpus import analyzing
from whosays.corpus.corpus import Corpus
from whosays.corpus.layer_names import layer_called
from whosays.corpus.stored_layers import as_analysis
from whosays.store.layers import get_layer, has_layer, layer_sizes


@dataclass(frozen=True)
class Labels:
    """Where labels come from. The default is manual annotations, or else the frame model's."""

    against: str | None = None  # one of UNITS; each learner has its default
    layer: str | None = None
    positive: Mapping[str, Sequence[str]] = field(default_factory=dict)  # field to values

    def __post_init__(self) -> None:
        if self.against not in (None, *UNITS):
            raise InputError(f"cannot count against {self.against!r}; use {', '.join(UNITS)}")
        if self.positive and (self.layer or self.against not in (None, DOCUMENTS)):
            raise InputError(
                "--positive labels whole documents by a field; leave out --layer and --against"
            )


class FieldLabeller:
    """Documents are subjective by a field, such as genre=opinion."""

    unit = DOCUMENTS

    def __init__(self, corpus: Corpus, positive: Mapping[str, Sequence[str]]) -> None:
        self._positive = set(corpus.matching(Scope(where=positive), None))
        self._unknown = {
            document
            for name in positive
            for document in corpus.matching(Scope(where={name: [UNKNOWN]}), None)
        }
        self.lacking = f"a value for {' or '.join(positive)}"
        wanted = Scope(where=positive).where
        self.source = " and ".join(f"{name}={'|'.join(wanted[name])}" for name in wanted)

    def can_label(self, document: str) -> bool:
        return document not in self._unknown

    def prepare(self, documents: Sequence[str]) -> None:
        """Refuses one class now, rather than after the parsing."""
        found = len(self._positive.intersection(documents))
        if found in (0, len(documents)):
            raise InputError(
                f"{'all' if found else 'none'} of the {len(documents):,} documents with "
                f"{self.lacking} have {self.source}, and both classes are needed; "
                "check --positive, or widen the scope"
            )

    def subjective(self, document: Document) -> list[Span]:
        return [Span(0, len(document.text))] if document.id in self._positive else []


class LayerLabeller:
    """Labels by annotations: those of the layer that was named, or each document's best."""

    def __init__(self, corpus: Corpus, unit: str, layer: str | None) -> None:
        self._corpus, self.unit = corpus, unit
        named = layer_called(corpus, layer) if layer else None
        self._named = None if named == corpus.analyzer.layer else named
        if self._named and not self._named.startswith((MANUAL, "model/")):
            raise InputError(f"{layer} holds no labels; name a manual/ or a model/ layer")
        manual = [name for name in layer_sizes(corpus.database) if name.startswith(MANUAL)]
        self._manual = [] if layer else sorted(manual, key=lambda name: (name != OFFICIAL, name))
        self._layers: dict[str, str] = {}
        self.lacking = f"labels in {self._named}"

    @property
    def source(self) -> str:
        counts = Counter(self._layers.values())
        return ", ".join(f"{name} ({count:,})" for name, count in counts.most_common())

    def can_label(self, document: str) -> bool:
        if self._named and self._named.startswith(MANUAL) and self.unit == DOCUMENTS:
            return self._judges(document, self._named)
        return not self._named or has_layer(self._corpus.database, document, self._named)

    def _judges(self, document: str, layer: str) -> bool:
        annotations = get_layer(self._corpus.database, document, layer) or []
        if self.unit == DOCUMENTS:
            return _is_opinion_piece(annotations) is not None
        return any(annotation.kind in (*FRAME_KINDS, ELEMENT) for annotation in annotations)

    def prepare(self, documents: Sequence[str]) -> None:
        """Analyzes the documents that nobody has labelled."""
        corpus = self._corpus
        for document in documents:
            manual = (layer for layer in self._manual if self._judges(document, layer))
            self._layers[document] = self._named or next(manual, "") or corpus.analyzer.layer
        if not self._named:
            left = [name for name, layer in self._layers.items() if not layer.startswith(MANUAL)]
            analyzing.annotate(corpus.database, corpus.analyzer, left, corpus.progress)

    def subjective(self, document: Document) -> list[Span]:
        layer = self._layers[document.id]
        annotations = get_layer(self._corpus.database, document.id, layer) or []
        analysis = as_analysis(document, layer, annotations)
        if self.unit == DOCUMENTS:
            by_model = (analysis.opinion_piece or 0) >= 0.5
            judged = _is_opinion_piece(annotations) if layer.startswith(MANUAL) else by_model
            return [Span(0, len(document.text))] if judged else []
        elements = [a.span for a in annotations if a.kind in (ELEMENT, FLAME_ELEMENT)]
        if self.unit == ELEMENTS:
            spoken = (frame for frame in analysis.frames if not frame.implicit)
            return elements + [frame.span for frame in spoken if frame.kind != OBJECTIVE]
        return [
            sentence.span
            for sentence in analysis.sentences
            if sentence.subjective or any(map(sentence.span.overlaps, elements))
        ]


def _is_opinion_piece(annotations: Sequence[Annotation]) -> bool | None:
    judgments = (a.features.get("opinion-piece") for a in annotations if a.kind == DOCUMENT)
    return next((judgment == "true" for judgment in judgments if judgment), None)
