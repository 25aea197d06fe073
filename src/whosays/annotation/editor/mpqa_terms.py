"""A draft as the annotations of a layer, in MPQA's terms, and back."""

from collections.abc import Sequence
from itertools import zip_longest

from whosays.annotation.editor.marks import MARKED_INTENSITIES, Draft, DraftMark, fit_id
from whosays.core.analysis import IMPLICIT, POLARITIES
from whosays.core.document import Annotation, Document
from whosays.core.scheme import (
    AGENT,
    DOCUMENT,
    DOCUMENT_LABELS,
    ELEMENT,
    FLAME_ELEMENT,
)
from whosays.core.span import Span
from whosays.formats.annotated.marking import Unnumbered, linked, numbered
from whosays.formats.annotated.mpqa_frames import graded, marked_frames
from whosays.formats.annotated.mpqa_terms import is_set

_ABOUT = {"mode": "mode", "started": "started", "started_from": "started-from", "saved": "saved"}


def to_annotations(draft: Draft, document: Document) -> list[Annotation]:
    about = {feature: getattr(draft, name) for name, feature in _ABOUT.items()}
    labels = {name: str(bool(value)).lower() for name, value in draft.labels.items()}
    about |= {"annotator": draft.annotator, "version": str(draft.version), **labels}
    found: list[Unnumbered] = [(DOCUMENT, Span(0, len(document.text)), about)]
    defined: set[str] = set()
    for number, mark in enumerate(sorted(draft.marks, key=lambda mark: mark.span), 1):
        features = _features(mark)
        if mark.kind == AGENT and mark.source and mark.source[-1] not in defined:
            defined.add(features.setdefault("id", mark.source[-1]))
        # MPQA hangs a target on an attitude, so one of no type stands in where none was chosen.
        attitudes = mark.attitudes or ([""] if mark.targets else [])
        links, dependents = linked(number, mark.span, attitudes, mark.targets)
        found += [(mark.kind, mark.span, features | links), *dependents]
    # As in MPQA, an agent that has no words is defined at the start of the text.
    unmentioned = {link for mark in draft.marks for link in mark.source} - defined
    found += [(AGENT, Span(0, 0), {"id": link}) for link in sorted(unmentioned)]
    return numbered((kind, span, {n: v for n, v in own.items() if v}) for kind, span, own in found)


def _features(mark: DraftMark) -> dict[str, str]:
    return {
        "nested-source": ",".join(mark.source),
        "intensity": mark.intensity or "",
        "polarity": mark.polarity or "",
        "implicit": "true" if mark.implicit else "",
        "insubstantial": "true" if mark.insubstantial else "",
        "annotation-uncertain": "somewhat-uncertain" if mark.uncertain else "",
        "types": ",".join(mark.types),
        "strengths": ",".join(mark.types.values()) if any(mark.types.values()) else "",
        "suggested": "true" if mark.suggested else "",
    }


def from_annotations(
    document: str, annotator: str, version: int, annotations: Sequence[Annotation]
) -> Draft:
    about = next((a.features for a in annotations if a.kind == DOCUMENT), {})
    marks = [
        _mark(frame.annotation, frame.chain, frame.attitudes, frame.targets)
        for frame in marked_frames(annotations)
    ]
    for annotation in annotations:
        if annotation.kind in (ELEMENT, FLAME_ELEMENT) or _is_a_mention(annotation):
            own_name = annotation.listed("id") if annotation.kind == AGENT else []
            marks.append(_mark(annotation, annotation.listed("nested-source") or own_name))
    return Draft(
        document,
        annotator,
        version,
        labels={name: about[name] == "true" for name in DOCUMENT_LABELS if name in about},
        marks=tuple(sorted(marks, key=lambda mark: mark.span)),
        **{name: about[feature] for name, feature in _ABOUT.items() if feature in about},
    )


def _is_a_mention(annotation: Annotation) -> bool:
    has_words = annotation.span.start < annotation.span.end
    return annotation.kind == AGENT and has_words and annotation.listed("id") != [IMPLICIT]


def _mark(
    annotation: Annotation,
    source: Sequence[str],
    attitudes: Sequence[str] = (),
    targets: Sequence[Span] = (),
) -> DraftMark:
    features = annotation.features
    types = annotation.listed("types")
    strengths = [strength.strip() for strength in features.get("strengths", "").split(",")]
    return DraftMark(
        annotation.kind,
        *annotation.span,
        tuple(map(fit_id, source)),
        graded(annotation, "intensity", MARKED_INTENSITIES),
        graded(annotation, "polarity", POLARITIES),
        tuple(attitudes),
        tuple(dict.fromkeys(targets)),
        is_set(annotation, "implicit"),
        is_set(annotation, "insubstantial"),
        any(name.endswith("-uncertain") for name in features),
        dict(zip_longest(types, strengths[: len(types)], fillvalue="")),
        "suggested" in features,
    )
