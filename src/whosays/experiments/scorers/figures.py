"""Figures in points out of 100, from lists of hits and misses."""

import re
from collections.abc import Iterable
from statistics import fmean

from whosays.core.scores import f1

Figures = dict[str, float | None]  # None where there is nothing to count

# Words that many unrelated sources have in their names.
_GENERIC = frozenset(
    """the of and for government administration ministry minister president official officials
    foreign spokesman party""".split()
)
_SHORT_FORMS = {".": "", "united states": "us", "european union": "eu"}


def average(values: Iterable[float]) -> float | None:
    listed = list(values)
    return fmean(listed) if listed else None


def percent(hits: Iterable[bool]) -> float | None:
    return average(100 * hit for hit in hits)


def f1_percent(right: Iterable[bool], recalled: Iterable[bool]) -> float:
    return f1(percent(right) or 0, percent(recalled) or 0)


def telling_words(name: str) -> set[str]:
    """The words by which two names for one source are matched."""
    name = name.lower()
    for long, short in _SHORT_FORMS.items():
        name = name.replace(long, short)
    return set(re.findall(r"\w\w+", name)) - _GENERIC
