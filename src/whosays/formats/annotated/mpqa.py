"""The MPQA stand-off format: one annotation a line."""

import re
from collections.abc import Iterable
from pathlib import Path

from whosays.core.document import Annotation
from whosays.core.errors import InputError
from whosays.core.span import Span
from whosays.formats.annotated.attributes import (
    CONTROL,
    escaped_name,
    joined_features,
    split_features,
    unescaped,
)
from whosays.formats.annotated.carried import fitted, restored

PREFIX, FREE_TEXT = "GATE_", "value"
# Version 3.0 has no data-type column.
_LINE = re.compile(r'(\S+)\s+(\d{1,9}),(\d{1,9})\s+(?:string(?:\s+|$))?+([^\s="]+)(?:\s+(.*))?')
_LIKE_FEATURES = re.compile(r"""=\s*["']|^\S+=""")


def parse_annotations(content: str, origin: str | Path) -> tuple[Annotation, ...]:
    """Free text after the type, as in meta_anns, becomes the feature "value"."""
    lines = content.split("\n" if "\n" in content else "\r")
    return tuple(
        _annotation(line, f"{origin}, line {number}")
        for number, line in enumerate(map(str.strip, lines), 1)
        if line and not line.startswith("#")
    )


def _annotation(line: str, place: str) -> Annotation:
    fields = _LINE.fullmatch(line)
    if not fields:
        raise InputError(
            f"{place}: not an MPQA annotation; it needs an id, a span such as 12,20 and a type"
        )
    identifier, start, end, kind, rest = fields.groups("")
    if int(start) > int(end):
        raise InputError(f"{place}: the span {start},{end} ends before it starts; mend it")
    features = {FREE_TEXT: rest} if rest else {}
    if not kind.startswith("meta_") and _LIKE_FEATURES.search(rest):
        features, stray = split_features(rest)
        if stray:
            raise InputError(f'{place}: cannot read {stray[:40]!r}; write features as name="value"')
    kind = unescaped(kind.removeprefix(PREFIX))
    return restored(Annotation(identifier, kind, Span(int(start), int(end)), features))


def format_annotations(annotations: Iterable[Annotation], version: str) -> str:
    return "".join(_line(number, one, version) for number, one in enumerate(annotations, 1))


def _line(number: int, annotation: Annotation, version: str) -> str:
    identifier = annotation.id if re.fullmatch(r"[^\s#]+", annotation.id) else str(number)
    kind = escaped_name(annotation.kind)
    needs_prefix = kind == "string" or kind.startswith((PREFIX, "meta_"))
    if needs_prefix or (version == "2.0" and kind != "answer"):
        kind = PREFIX + kind
    features = fitted(annotation, identifier, annotation.kind, annotation.span).features
    rest = features.get(FREE_TEXT, "") if len(features) == 1 else ""
    if not rest or re.search(rf"[={CONTROL}]|^\s|\s$", rest):
        rest = joined_features(features)
    data_type = "" if version == "3.0" else "string\t"
    return (
        f"{identifier}\t{annotation.span.start},{annotation.span.end}\t{data_type}{kind}\t{rest}\n"
    )
