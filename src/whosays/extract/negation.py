"""Turns a positive private state that is denied into a negative one.

MPQA marks few denials that lie outside the expression ("Nobody welcomed it"), so the model
often misses them.
"""

import re
from dataclasses import replace

from whosays.core.analysis import DIRECT, Frame
from whosays.core.span import Span

_DENIED = re.compile(
    r"(?:\b(?:not|never|no longer|hardly|(?:refus|fail|declin)\w+ to)|n['’]t)\s+"
    r"(?!only|just)(?:\w+ly\s+|yet\s+|ever\s+|be(?:en)?\s+)?$",
    re.I,
)
_NOBODY = re.compile(
    r"(?:^|[\"“,;]\s*|\b(?:that|but|said)\s+)(?:nobody|no[ -]one|none|neither|not (?:one|a single)"
    r"|hardly any\w*|(?:very )?few|no)\s+(?:(?!but|that|who)[\w'’-]+\s+){0,7}$",
    re.I,
)
_REACH = 120


def with_negation(frame: Frame, text: str, sentence: Span) -> Frame:
    if frame.polarity != "positive" or frame.kind != DIRECT:
        return frame
    start = max(sentence.start, frame.span.start - _REACH)
    gaps = [m.end() for m in re.finditer(r"\s+", frame.span.of(text))]
    leads = [text[start : frame.span.start + gap] for gap in (0, *gaps)]
    if not any(map(_DENIED.search, leads)) and not _NOBODY.search(leads[0]):
        return frame
    attitudes = dict.fromkeys(attitude.replace("-pos", "-neg") for attitude in frame.attitudes)
    return replace(frame, polarity="negative", attitudes=tuple(attitudes))
