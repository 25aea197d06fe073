"""Lines that were broken at a margin, as paragraphs again."""

import re
from itertools import pairwise

_SENTENCE_END = re.compile(r"""[.!?:]["'”’)]{0,2}$""")
_GOES_ON = re.compile(r"[a-zß-ÿ]+(?![\w.]*[@/.]\w)\b")  # a word, and not an address
_WIDEST_LINE = 160


def by_margin(lines: list[str], held: str = "") -> list[str]:
    """A line that stops well short of the margin ends one. The last may go on, on the next page."""
    full = max(40, _margin(lines))
    paragraphs = [[held] if held else []]
    for line, following in pairwise([*lines, ""]):
        paragraphs[-1].append(line)
        is_short = len(line) < full * (0.85 if _SENTENCE_END.search(line) else 0.6)
        if is_short and not following[:1].islower():
            paragraphs.append([])
    return [" ".join(paragraph) for paragraph in paragraphs]


def unwrapped(lines: list[str]) -> list[str]:
    """The paragraphs of an export's text, whose lines may be whole ones or a printed page's."""
    goes_on = [
        len(before) > 40 and not _SENTENCE_END.search(before[-3:]) and bool(_GOES_ON.match(line))
        for before, line in pairwise(["", *lines])
    ]
    if sum(goes_on) > len(lines) / 10 and _margin(lines) < _WIDEST_LINE:
        return by_margin(lines)
    paragraphs: list[list[str]] = []
    for line, joins in zip(lines, goes_on, strict=True):
        if not joins:
            paragraphs.append([])
        paragraphs[-1].append(line)
    return [" ".join(paragraph) for paragraph in paragraphs]


def _margin(lines: list[str]) -> int:
    return sorted(map(len, lines))[len(lines) * 4 // 5] if lines else 0
