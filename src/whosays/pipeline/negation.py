"""Turns the polarity of a private state that is denied.

MPQA marks few denials that lie outside the expression ("Nobody welcomed it"), so the model
often misses them.
"""

import re
from dataclasses import replace

from whosays.core.analysis import DIRECT, Frame
from whosays.core.span import Span
from whosays.lexicon.speech_events import SPEECH_EVENTS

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
_OPPOSING = re.compile(r"oppos|object|disagree|disapprov|regret")
_REACH = 120


def with_negation(frame: Frame, text: str, sentence: Span) -> Frame:
    if frame.kind != DIRECT or frame.polarity not in ("positive", "negative"):
        return frame
    start = max(sentence.start, frame.span.start - _REACH)
    words = {
        frame.span.start + word.start(): word[0].lower()
        for word in re.finditer(r"\w+", frame.span.of(text))
    }
    denied = [word for at, word in words.items() if _DENIED.search(text[start:at])]
    if not denied and _NOBODY.search(text[start : frame.span.start]):
        denied = list(words.values())
    if denied and frame.polarity == "positive":
        return _turned(frame, "negative", "-pos", "-neg")
    if any(map(_OPPOSING.match, denied)):
        return _turned(frame, "positive", "-neg", "-pos")
    if any(word in SPEECH_EVENTS and SPEECH_EVENTS[word].polarity == "negative" for word in denied):
        return replace(frame, polarity="neutral", attitudes=("other-attitude",))  # "did not blame"
    return frame


def _turned(frame: Frame, polarity: str, old: str, new: str) -> Frame:
    attitudes = dict.fromkeys(attitude.replace(old, new) for attitude in frame.attitudes)
    return replace(frame, polarity=polarity, attitudes=tuple(attitudes))
