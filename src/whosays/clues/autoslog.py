"""AutoSlog-TS: the extraction patterns that go with subjective text."""

from collections import defaultdict
from collections.abc import Iterable
from math import log2

from whosays.clues.corpus import Marked
from whosays.clues.learned import Finding, ranked
from whosays.clues.pattern_instances import as_clue, pattern_words
from whosays.clues.tally import ClueTally
from whosays.lexicon.patterns import extractions
from whosays.lexicon.tff import Word


def rank_patterns(
    sentences: Iterable[Marked], min_score: float, min_precision: float
) -> list[Finding]:
    """Ranks patterns by their share of relevant instances, times log2 of their frequency."""
    tallies: dict[tuple[str, tuple[Word, ...]], ClueTally] = defaultdict(ClueTally)
    for sentence in sentences:
        # "Condemned the war and the lies" extracts twice, and is one instance.
        instances = {(found.form, found.anchors): found for found in extractions(sentence.tokens)}
        for found in instances.values():
            pattern = found.form, pattern_words(sentence.tokens, found)
            tallies[pattern].add(sentence.is_subjective(found.anchors))
    return ranked(
        [
            Finding(as_clue("autoslog_pattern", *pattern), tally.figures(score))
            for pattern, tally in tallies.items()
            if (score := tally.precision * log2(tally.frequency)) > min_score
            and tally.precision >= min_precision
        ]
    )
