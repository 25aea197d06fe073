"""Joins judged sentences into passages of one to three sentences with one source."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from whosays.answers.excerpts import Excerpts

LEAD, NEAR_MISS = "lead", "near miss"  # passages that the models doubt, and doubt still more
_MOST_SENTENCES, _MOST_CHARACTERS = 3, 600


@dataclass(frozen=True)
class Segment:
    sentences: range
    chain: tuple[str, ...]
    answer: str | None
    confidence: float
    found_as: str | None = None  # LEAD or NEAR_MISS, unless it is an answer
    source_confidence: float | None = None
    read_by: str | None = None  # the second reader, if the verdict is its own


def joined(singles: Iterable[Segment], excerpts: Excerpts) -> list[Segment]:
    found: list[Segment] = []
    for single in sorted(singles, key=lambda s: (s.chain, s.sentences.start)):
        if found and _goes_on(found[-1], single, excerpts):
            last = found.pop()
            sentences = range(last.sentences.start, single.sentences.stop)
            confidence = max(last.confidence, single.confidence)
            surest = max(last.source_confidence or 0, single.source_confidence or 0)
            single = replace(
                last, sentences=sentences, confidence=confidence, source_confidence=surest
            )
        found.append(single)
    return found


def _goes_on(last: Segment, single: Segment, excerpts: Excerpts) -> bool:
    span = excerpts.span(range(last.sentences.start, single.sentences.stop) or single.sentences)
    return (
        (last.chain, last.answer, last.found_as) == (single.chain, single.answer, single.found_as)
        and last.read_by == single.read_by
        and single.found_as != NEAR_MISS
        and last.sentences.stop == single.sentences.start
        and len(last.sentences) < _MOST_SENTENCES
        and span.end - span.start <= _MOST_CHARACTERS
    )
