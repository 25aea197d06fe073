"""A passage as it can be printed."""

import re
from collections.abc import Sequence

from whosays.core.span import Span, overlapping
from whosays.pipeline.form.furniture import without_hover_text

_DOUBLE = re.compile(r"``|''|[\"“”„«»]")
_OPENING_SINGLE, _CLOSING_SINGLE = "‘'`", "’'"


def printable(text: str, span: Span, quotations: Sequence[Span]) -> str:
    """On one line, with a pair of marks around each part that the article has in quotation marks.

    A passage may begin or end in the middle of a quotation, and a long one opens anew in each
    paragraph. No word is changed, but a link's hover text is left out.
    """
    own = span.of(text)
    text = text[: span.start] + without_hover_text(own) + text[span.end :]
    parts, at = [], span.start
    for quotation in overlapping(quotations, span):
        start, end = max(quotation.start, span.start), min(quotation.end, span.end)
        inner = text[start:end].strip()
        if text[quotation.start] in _OPENING_SINGLE and not _DOUBLE.match(text, quotation.start):
            inner = re.sub(rf"(?m)^\s*{text[quotation.start]}", "", inner)
            inner = inner.rstrip(_CLOSING_SINGLE) if end == quotation.end else inner
            inner = _DOUBLE.sub(_as_single, inner)
        inner = _DOUBLE.sub("", inner).strip()
        parts += [_DOUBLE.sub("", text[at:start]), f"“{inner}”" if inner else ""]
        at = end
    return " ".join("".join([*parts, _DOUBLE.sub("", text[at : span.end])]).split())


def count_marks(text: str) -> int:
    """Its double quotation marks, of any kind. An odd number leaves a quotation cut."""
    return len(_DOUBLE.findall(text))


def _as_single(mark: re.Match[str]) -> str:
    """A quotation inside another, in a paper that sets the outer one in single marks."""
    return "’" if mark.string[mark.start() - 1 : mark.start()].strip(" \n([") else "‘"
