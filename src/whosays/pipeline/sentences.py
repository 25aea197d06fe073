"""Splits a text into paragraphs and sentences."""

import re
from collections.abc import Iterator

import nupunkt

from whosays.core.span import Span
from whosays.models.tokens import plain

_BREAK = re.compile(r"(?<!\s)[^\S\n]*\n\s*")
_OTHER_LINE_END = re.compile("\r(?!\n)|[\x85\u2028\u2029]")
_FINISHED = re.compile(r"""[.!?:]["'”’)\]]*$""")
_STOP = re.compile(r"[.!?](?!\w)")
_LINES_A_STOP = 10
_QUOTED_OR_SHORTENED = re.compile(r"""["')]|\.\.|\b[A-Z]\w{0,4}\.|\w\.\w""")
_TITLE = re.compile(r"\b(?:Sens?|Reps?|Govs?|Lt|Sgt|Cpl|Pfc|Pvt|Cmdr|Adm|Maj|Capt|Det|Supt)\.$")
_TAG = re.compile(
    r"(?!The |He |She )(?:[A-Z][\w.'-]* ){1,3}(?:said|says|asked|asks|tweeted|wrote|added|told"
    r"|shouted|yelled|replied)(?:[.,]| (?:on|in|at|of|during|[A-Z]\w+day)\b)"
)
_WIDEST_WRAP = 120
_SHORTEST_WRAP = 40
# Text with no punctuation at all is cut at a space, so that no later step meets a huge span.
_STRETCH = re.compile(r"(?s)\S.{0,3999}(?=\s|\Z)|\S{4000}")
_VISIBLE = re.compile(r"[^\s\x00-\x1f\x7f\u200b-\u200f\ufeff\u00ad]")


def paragraphs(text: str) -> list[Span]:
    """Paragraphs, headlines and other blocks. A hard-wrapped line does not end one."""
    text = _OTHER_LINE_END.sub("\n", text)
    found, start, line_start = [], 0, 0
    gaps = list(_BREAK.finditer(text))
    # In a transcript or a list with no punctuation, the lines are all there is to go by.
    by_line = len(gaps) > _LINES_A_STOP * (1 + len(_STOP.findall(text)))
    for gap in gaps:
        line, line_start = text[line_start : gap.start()], gap.end()
        following = text[gap.end() : gap.end() + _WIDEST_WRAP + 1].partition("\n")[0]
        if by_line or _ends_block(line, following, blank=gap[0].count("\n") > 1):
            found.append(Span(start, gap.start()))
            start = gap.end()
    blocks = (span.trimmed(text) for span in [*found, Span(start, len(text))])
    return [block for block in blocks if block.end > block.start]


def _ends_block(line: str, following: str, blank: bool) -> bool:
    finished = bool(_FINISHED.search(line[-8:]))
    if following[:1].islower():
        return blank and finished
    if blank or max(len(line), len(following)) > _WIDEST_WRAP:
        return True
    return finished and following[:1] in '"“' and len(line) < _SHORTEST_WRAP


def split_sentences(text: str) -> list[Span]:
    return sentences_in(text, paragraphs(text))


def sentences_in(text: str, blocks: list[Span]) -> list[Span]:
    return [sentence for block in blocks for sentence in _within(text, block)]


def _is_unfinished(written: str, end: int) -> bool:
    """After a title, inside "(R-Ariz.)", or between '"Why?"' and "Lee asked"."""
    before, after = written[max(0, end - 20) : end].rstrip(), written[end : end + 100].lstrip()
    return bool(after) and bool(
        _TITLE.search(before)
        or after.startswith("),")
        or (before.endswith("U.S.") and after.startswith("Ambassador"))
        or (before.endswith(('?"', '!"')) and _TAG.match(after))
    )


def _within(text: str, block: Span) -> Iterator[Span]:
    written = plain(block.of(text))
    start = 0
    for _, end in [*nupunkt.sent_spans(written), (0, len(written))]:
        # '"Why?" she asked.' is one sentence.
        goes_on = written[end : end + 20].lstrip(' "')[:1].islower()
        is_tagged = goes_on and _QUOTED_OR_SHORTENED.search(written[max(0, end - 12) : end + 1])
        if end > start and not (is_tagged or _is_unfinished(written, end)):
            for stretch in _STRETCH.finditer(text, block.start + start, block.start + end):
                if _VISIBLE.search(stretch[0]):
                    yield Span(*stretch.span()).trimmed(text)
            start = end
