"""Any layer as subjective elements and flame elements."""

from collections.abc import Sequence

from whosays.annotation.marks import types_of
from whosays.core.analysis import OBJECTIVE, Frame
from whosays.core.document import Annotation, Document
from whosays.core.scheme import ELEMENT, FLAME_ELEMENT, STRENGTHS
from whosays.corpus.stored_layers import as_analysis


def as_elements(
    document: Document, layer: str, annotations: Sequence[Annotation]
) -> list[Annotation]:
    """A layer's own elements, and one for each subjective frame that has words."""
    frames = as_analysis(document, layer, annotations).frames
    return [
        *(_element(frame) for frame in frames if frame.kind != OBJECTIVE and not frame.implicit),
        *(annotation for annotation in annotations if annotation.kind in (ELEMENT, FLAME_ELEMENT)),
    ]


def _element(frame: Frame) -> Annotation:
    types = sorted(types_of(frame))
    strength = ("", *STRENGTHS)[min(frame.strength, len(STRENGTHS))]
    features = {"types": ",".join(types), "strengths": ",".join([strength] * len(types))}
    return Annotation("", ELEMENT, frame.span, features)
