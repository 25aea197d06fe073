"""Counts what is wrong in a layer. The layer is kept as it is."""

from collections import Counter
from collections.abc import Sequence

from whosays.core.analysis import ATTITUDES, IMPLICIT, INTENSITIES, POLARITIES
from whosays.core.document import Annotation
from whosays.core.scheme import AGENT, ATTITUDE, FRAME_KINDS, TARGET
from whosays.formats.annotated.mpqa_terms import in_current_terms, links

_VALUES = {"polarity": POLARITIES, "intensity": (*INTENSITIES, "neutral")}


def flaws(annotations: Sequence[Annotation], text: str) -> Counter[str]:
    found: Counter[str] = Counter()
    found["spans past the end of their text"] += sum(a.span.end > len(text) for a in annotations)
    annotations = in_current_terms(annotations)
    defined = {(a.kind, a.features.get("id", "").strip()) for a in annotations}
    for annotation in annotations:
        if annotation.kind in FRAME_KINDS:
            chain = annotation.listed("nested-source")
            found["frames with no source"] += not chain
            found["sources that name an undefined agent"] += any(
                (AGENT, link) not in defined for link in chain if link not in ("w", IMPLICIT)
            )
            found["unknown polarities and intensities"] += sum(
                annotation.features.get(name, "").removeprefix("uncertain-") not in ("", *values)
                for name, values in _VALUES.items()
            )
        for kind in (ATTITUDE, TARGET):
            linked = set(links(annotation, kind))
            found["links to nothing"] += sum((kind, link) not in defined for link in linked)
        if annotation.kind == ATTITUDE:
            attitude = annotation.features.get("attitude-type")
            found["unknown attitude types"] += attitude not in (None, *ATTITUDES)
    return +found
