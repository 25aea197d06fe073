"""Figure 2.6 of the MPQA report: adjectives or verbs, chosen with their similar words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from whosays.clues.corpus import Marked
from whosays.clues.learned import Finding, ranked
from whosays.clues.similarity import TripleCounts, entry_of, triples
from whosays.clues.splits import Part
from whosays.clues.tally import ClueTally
from whosays.core.errors import InputError
from whosays.lexicon.tff import Clue, Word
from whosays.lexicon.tokens import is_word, word_class

THRESHOLDS, SIZES = np.arange(1, 71, 3) / 100, range(2, 41)  # the figure's T and n
_MIN_PRECISION = {"adj": 0.28, "verb": 0.23}
_PAPERS_BASELINE = 0.18  # the highest of the data for which those figures were set


class Counts(NamedTuple):
    """The counts of each word in one set of documents."""

    frequency: NDArray[np.int64]
    subjective: NDArray[np.int64]

    def of(self, words: NDArray[np.bool_]) -> ClueTally:
        return ClueTally(int(self.frequency @ words), int(self.subjective @ words))


def cluster_precisions(neighbours: NDArray[np.intp], training: Counts) -> NDArray[np.float64]:
    """For each n and word, the best precision of a seed's cluster that holds the word.

    So R(T, n) is the words whose value in row n is above T, and nothing is counted twice.
    """
    [seeds] = np.nonzero(training.frequency)
    clusters = np.column_stack([seeds, neighbours[seeds]])
    # A neighbour of -1 lands on an extra word, which never occurs.
    frequency, subjective = (np.append(counts, 0)[clusters].cumsum(axis=1) for counts in training)
    best = np.zeros((len(SIZES), len(neighbours) + 1))
    for row, size in zip(best, SIZES, strict=True):
        precision = subjective[:, size] / frequency[:, size]
        np.maximum.at(row, clusters[:, : size + 1].ravel(), precision.repeat(size + 1))
    return best[:, :-1]


def validated(
    precisions: NDArray[np.float64],
    thresholds: NDArray[np.float64],
    validation: Counts,
    min_precision: float,
    min_frequency: int,
) -> NDArray[np.bool_]:
    """The union of the sets R(T, n) that are precise and frequent enough in validation."""
    chosen = np.zeros(precisions.shape[1], bool)
    for row in precisions:
        for retained in row > thresholds[:, None]:
            tally = validation.of(retained)
            if tally.precision >= min_precision and tally.frequency >= min_frequency:
                chosen |= retained
    return chosen


class Selection:
    """One pass over the corpus gives the thesaurus and every set's counts."""

    def __init__(self, sentences: Iterable[Marked], parts: Sequence[Part], pos: str) -> None:
        self._parts, self._pos = parts, pos
        place = {name: number for number, part in enumerate(parts) for name in part.documents}
        seen: list[Counter[tuple[str, bool]]] = [Counter() for _ in parts]
        self._all_words, contexts = [ClueTally() for _ in parts], TripleCounts()
        for sentence in sentences:
            number = place[sentence.document]
            sentence.count_words(self._all_words[number])
            for token, mark in zip(sentence.tokens, sentence.marks, strict=True):
                if word_class(token) == pos and is_word(token):
                    seen[number][entry_of(token)[0], mark] += 1
            for triple in triples(sentence.tokens):
                contexts.add(*triple)
        for part, tally in zip(parts, self._all_words, strict=True):
            if tally.subjective in (0, tally.frequency):
                raise InputError(
                    f"the set {part.name!r} has text of one class only, and each needs both; "
                    "add documents, or change --sets or --split-by"
                )
        self._words = sorted({word for counter in seen for word, _ in counter})
        self._counts = [self._as_counts(counter) for counter in seen]
        thesaurus = contexts.thesaurus([(word, pos) for word in self._words])
        self._neighbours = thesaurus.neighbours(SIZES[-1])

    def _as_counts(self, counter: Counter[tuple[str, bool]]) -> Counts:
        other, subjective = (
            np.array([counter[word, mark] for word in self._words], np.int64)
            for mark in (False, True)
        )
        return Counts(other + subjective, subjective)

    def _excess(self, number: int) -> float:
        """How far a set's baseline is above the figure's. Else, at a high one, all would pass."""
        return max(0.0, self._all_words[number].precision - _PAPERS_BASELINE)

    def run(
        self, min_precision: float | None, min_frequency: int
    ) -> tuple[list[Finding], list[dict[str, Any]]]:
        """The union over all test sets, and the result on each of what the others chose."""
        sets = range(len(self._parts))
        precisions = [cluster_precisions(self._neighbours, counts) for counts in self._counts]
        floors = [_MIN_PRECISION[self._pos] + self._excess(number) for number in sets]
        by_pair = {
            (training, validation): validated(
                precisions[training],
                THRESHOLDS + self._excess(training),
                self._counts[validation],
                floors[validation] if min_precision is None else min_precision,
                min_frequency,
            )
            for training, validation in permutations(sets, 2)
        }
        by_test = [
            np.any([words for pair, words in by_pair.items() if test not in pair], axis=0)
            for test in sets
        ]
        if not np.any(by_test):
            raise InputError(
                f"no set of words had {min_frequency:,} instances and a precision of "
                f"{min(floors) if min_precision is None else min_precision:.2f} in validation; "
                "add documents, or lower --min-frequency or --min-precision"
            )
        results = [self._tested(number, words) for number, words in enumerate(by_test)]
        return self._findings(np.any(by_test, axis=0)), results

    def _tested(self, number: int, words: NDArray[np.bool_]) -> dict[str, Any]:
        baseline, counts = self._all_words[number].precision, self._counts[number]
        return {
            "set": self._parts[number].name,
            "documents": len(self._parts[number].documents),
            "clues": int(words.sum()),
            **counts.of(words).against(baseline),
            "baseline": round(baseline, 3),
            "precision_of_all": round(counts.of(np.ones_like(words)).precision, 3),
        }

    def _findings(self, chosen: NDArray[np.bool_]) -> list[Finding]:
        frequency, subjective = np.sum(self._counts, axis=0)
        findings = []
        for place in np.flatnonzero(chosen):
            tally = ClueTally(int(frequency[place]), int(subjective[place]))
            clue = Clue(f"lin_{self._pos}", (Word(self._words[place], self._pos, True),))
            findings.append(Finding(clue, tally.figures(tally.lowest_precision)))
        return ranked(findings)
