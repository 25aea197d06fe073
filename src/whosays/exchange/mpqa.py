"""The MPQA stand-off format: one annotation a line."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from whosays.core.analysis import ATTITUDES
from whosays.core.document import Annotation
from whosays.core.errors import InputError
from whosays.core.scheme import FRAME_KINDS
from whosays.core.span import Span

# Version 3.0 has no data-type column.
_LINE = re.compile(r"(\S+)\s+(\d+),(\d+)\s+(?:string\s+)?(\S+)\s*(.*)")
_FEATURE = re.compile(r'([\w-]+)="([^"]*)"')


def parse_annotations(content: str, origin: str | Path) -> tuple[Annotation, ...]:
    """Free text after the type, as in meta_anns, becomes the feature "value"."""
    found = []
    for number, line in enumerate(content.split("\n"), 1):
        if not line.strip() or line.startswith("#"):
            continue
        fields = _LINE.fullmatch(line.strip())
        if not fields:
            raise InputError(
                f"{origin}, line {number}: not an MPQA annotation; "
                "it needs an id, a span such as 12,20 and a type"
            )
        identifier, start, end, kind, rest = fields.groups()
        free_text = {"value": rest} if rest else {}
        features = free_text if kind.startswith("meta_") else dict(_FEATURE.findall(rest))
        span = Span(int(start), int(end))
        found.append(
            Annotation(identifier, kind.removeprefix("GATE_"), span, features or free_text)
        )
    return tuple(found)


def flaws(annotations: Sequence[Annotation], text: str) -> Counter[str]:
    """Counts what is wrong in a manual layer. The layer is kept as it is."""
    defined = {(a.kind, a.features.get("id", "").strip()) for a in annotations}
    found: Counter[str] = Counter()
    for annotation in annotations:
        found["spans past the end of their text"] += annotation.span.end > len(text)
        if annotation.kind in FRAME_KINDS:
            chain = annotation.listed("nested-source")
            found["frames with no source"] += not chain
            found["sources that name an undefined agent"] += any(
                ("agent", link) not in defined for link in chain if link not in ("w", "implicit")
            )
        for kind in ("attitude", "target"):
            links = set(annotation.listed(f"{kind}-link")) - {"none"}
            found["links to nothing"] += sum((kind, link) not in defined for link in links)
        attitude = annotation.features.get("attitude-type")
        found["unknown attitude types"] += attitude not in (None, *ATTITUDES)
    return +found
