"""Quotation marks that name something and quote nobody."""

import re

from whosays.core.span import Span

_SMALL_WORDS = set("a an the of and or in on at to for with from by is".split())
_LABELLING = re.compile(r"\b(?:call|brand|describ|dubb|label|denounc|dismiss)\w*\b[^.\"“]{0,40}$")
_KIND_OF_WORK = re.compile(
    r"\b(?:film|movie|book|novel|memoir|play|song|single|album|show|series|opera|musical|poem"
    r"|documentary|programme|program|exhibition|titled|entitled|nicknamed)\W*$"
)


def is_title_or_nickname(text: str, quotation: Span) -> bool:
    if quotation.end - quotation.start > 80:
        return False
    words = re.findall(r"[^\W\d_][\w'’]*", quotation.of(text))
    telling = [word for word in words if word not in _SMALL_WORDS]
    if not telling or not all(word[0].isupper() and not word[1:].isupper() for word in telling):
        return False
    before = text[max(0, quotation.start - 60) : quotation.start]
    after = text[quotation.end : quotation.end + 3].lstrip()
    is_nickname = bool(re.search(r"\b[A-Z]\w+\s+$", before)) and after[:1].isupper()
    if is_nickname or _KIND_OF_WORK.search(before):
        return True
    return len(telling) > 1 and "I" not in telling and not _LABELLING.search(before)
