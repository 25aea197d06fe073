"""What a format cannot hold of an annotation goes into features, and is put back on reading."""

import re
from dataclasses import replace

from whosays.core.document import Annotation
from whosays.core.span import Span

_ID, _TYPE, _SHIFT = "whosays.id", "whosays.type", "whosays.shift"


def fitted(annotation: Annotation, identifier: str, kind: str, span: Span) -> Annotation:
    """The annotation with the id, type and span that the format allows."""
    start, end = annotation.span
    changes = {
        _ID: (annotation.id, identifier),
        _TYPE: (annotation.kind, kind),
        _SHIFT: (f"{start - span.start},{end - span.end}", "0,0"),
    }
    kept = {name: own for name, (own, written) in changes.items() if own != written}
    return Annotation(identifier, kind, span, {**annotation.features, **kept})


def restored(annotation: Annotation) -> Annotation:
    features = dict(annotation.features)
    identifier, kind = features.pop(_ID, annotation.id), features.pop(_TYPE, annotation.kind)
    if shift := re.fullmatch(r"(-?\d{1,9}),(-?\d{1,9})", features.pop(_SHIFT, "")):
        start, end = annotation.span.start + int(shift[1]), annotation.span.end + int(shift[2])
        annotation = replace(annotation, span=Span(max(0, start), max(0, start, end)))
    return Annotation(identifier, kind, annotation.span, features)


def within(span: Span, text: str) -> Span:
    end = min(span.end, len(text))
    return Span(min(span.start, end), end)


class Numbers:
    """Gives each annotation of a file a number of its own: its id, where that is one and free."""

    def __init__(self, identifiers: list[str]) -> None:
        self._free = {name for name in identifiers if re.fullmatch(r"0|[1-9][0-9]{0,7}", name)}
        self._last = max(map(int, self._free), default=0)

    def take(self, identifier: str) -> str:
        if identifier in self._free:
            self._free.remove(identifier)
            return identifier
        self._last += 1
        return str(self._last)
