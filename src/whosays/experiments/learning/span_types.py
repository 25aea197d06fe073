"""A marking's spans by type, as `evaluate` scores them and as tasks take labels from them."""

from typing import NamedTuple

from whosays.annotation.marks import (
    FRAMES,
    HOLDER,
    ON,
    SUBJECTIVE,
    SUBJECTIVE_SENTENCE,
    Mark,
    Marking,
)
from whosays.core.analysis import OBJECTIVE
from whosays.core.scheme import AGENT, DOCUMENT_LABELS, ELEMENT, FLAME_ELEMENT, MODEL, TARGET
from whosays.core.span import Span

SPECULATION, FEATURES = "speculation", "features/"


class ByType(NamedTuple):
    """A type that was looked for is here even if none was found."""

    marks: dict[str, list[Mark]]
    unjudged: frozenset[str]

    def spans(self, kind: str) -> list[Span]:
        return [mark.span for mark in self.marks.get(kind, [])]

    def is_about(self, kind: str) -> bool:
        """False of a layer in another scheme, whose silence on this kind means nothing."""
        return kind in self.marks or self.marks.keys() <= set(DOCUMENT_LABELS)


def by_type(marking: Marking, layer: str, text: str) -> ByType:
    is_model = layer.startswith(f"{MODEL}/")
    sought = [ON, *FRAMES, AGENT, HOLDER, TARGET] if marking.has_frames else []
    sought += [ELEMENT, FLAME_ELEMENT] if is_model and marking.labels else []
    found: dict[str, list[Mark]] = {kind: [] for kind in sought}
    for mark in marking.marks:
        found.setdefault(mark.kind, []).append(mark)
    if marking.has_frames:
        found[ON] = [
            m if m.kind == ON else m._replace(features={"onlyfactive": m.kind == OBJECTIVE})
            for m in marking.of(ON)
        ]
    if (subjective := marking.of(SUBJECTIVE)) or marking.has_frames:
        found[SUBJECTIVE] = [mark._replace(features={}) for mark in subjective]
    if ELEMENT in found and (is_model or any(mark.types for mark in found[ELEMENT])):
        # The model's only elements are its speculations, so they are no match for a person's all.
        elements = found.pop(ELEMENT) if is_model else found[ELEMENT]
        found[SPECULATION] = [mark._replace(features={}) for mark in elements if "u" in mark.types]
    if marking.subjective is not None:
        found[SUBJECTIVE_SENTENCE] = [Mark(one, SUBJECTIVE_SENTENCE) for one in marking.subjective]
    for label, verdict in marking.labels.items():
        found.setdefault(label, [Mark(Span(0, len(text)), label)] if verdict == "true" else [])
    unlabelled = set() if layer.startswith(FEATURES) else set(DOCUMENT_LABELS) - found.keys()
    return ByType(found, marking.unjudged | unlabelled)
