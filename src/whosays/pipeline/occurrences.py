"""Finds a name in a text, at a cost that does not grow with the number of other names in it."""

import re
from collections import defaultdict
from functools import lru_cache

from whosays.core.span import Span

TEXTS_KEPT = 8  # more than there are threads, each of which works on one text
_LETTERS, _SPACE, _GOES_ON = re.compile(r"\w+"), re.compile(r"\s+"), re.compile(r"[\w-]")


def occurrences(text: str, words: tuple[str, ...]) -> list[Span]:
    """Where a text has these words in a row. It looks only where the rarest of them stands."""
    parts = [(at, found) for at, word in enumerate(words) for found in _LETTERS.finditer(word)]
    if not parts:
        return []
    starts = _word_starts(text)
    at, rarest = min(parts, key=lambda part: len(starts.get(part[1][0], ())))
    spans = []
    for position in starts.get(rarest[0], ()):
        start = position - rarest.start()
        for word in reversed(words[:at]):
            start = len(text[max(0, start - 80) : start].rstrip()) + max(0, start - 80) - len(word)
        if start >= 0 and (end := _end_of(text, start, words)):
            spans.append(Span(start, end))
    return spans


def _end_of(text: str, start: int, words: tuple[str, ...]) -> int | None:
    end = start - 1
    for word in words:
        gap = _SPACE.match(text, end) if end >= start else None
        at = gap.end() if gap else start
        if (end >= start and not gap) or not text.startswith(word, at):
            return None
        end = at + len(word)
    is_whole = not (start and text[start - 1].isalnum()) and not _GOES_ON.match(text, end)
    return end if is_whole else None


@lru_cache(maxsize=TEXTS_KEPT)
def _word_starts(text: str) -> dict[str, list[int]]:
    starts = defaultdict(list)
    for word in _LETTERS.finditer(text):
        starts[word[0]].append(word.start())
    return starts
