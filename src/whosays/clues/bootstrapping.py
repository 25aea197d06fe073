"""Basilisk and meta-bootstrapping: more nouns like the seeds, five a round."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from whosays.clues.learned import Finding, ranked
from whosays.clues.noun_graph import Indexes, NounGraph, Scores
from whosays.core.errors import InputError
from whosays.lexicon.tff import Clue, Word

_FIRST_POOL, _WORDS_A_ROUND, _INNER_ROUNDS, _PATTERNS_SHOWN = 20, 5, 10, 3


class Proposal(NamedTuple):
    word: str
    score: float
    patterns: list[str]  # the best that extract it


# True accepts the word, False rejects it for good, and None ends the run.
Review = Callable[[Proposal], bool | None]


class Lexicon:
    """The nouns known so far, and those that may still be learned."""

    def __init__(self, graph: NounGraph, seeds: Sequence[str], min_count: int) -> None:
        self.graph = graph
        places = {seed: graph.place(seed) for seed in seeds}
        self._seeds = [seed for seed, place in places.items() if place is not None]
        self._absent = [seed for seed, place in places.items() if place is None]
        if not self._seeds:
            raise InputError(
                f"no seed occurs as a noun that a pattern extracts ({', '.join(seeds[:20])}); "
                "give nouns that are common in these documents with --seeds, or add documents"
            )
        self.known = np.zeros(len(graph.nouns), bool)
        self.known[[place for place in places.values() if place is not None]] = True
        self.open = ~self.known & (graph.frequencies >= min_count)
        self.findings: list[Finding] = []
        self._rejected: list[str] = []
        self._patterns_used: set[int] = set()

    def grow(self, kind: str, step: "Step", rounds: Iterable[int], review: Review | None) -> None:
        for done in rounds:
            patterns, scores = step(self, done)
            self._patterns_used.update(patterns.tolist())
            [candidates] = np.nonzero(self.graph.extracted_by(patterns) & self.open)
            # Rounded, so that the order of a sum does not settle a tie.
            order = np.lexsort((-self.graph.frequencies[candidates], -scores[candidates].round(9)))
            for noun in candidates[order[:_WORDS_A_ROUND]]:
                word, score = self.graph.nouns[noun], float(scores[noun])
                verdict = review(self._proposal(noun, score, patterns)) if review else True
                if verdict is None:
                    return
                self.known[noun], self.open[noun] = verdict, False
                if not verdict:
                    self._rejected.append(word)
                    continue
                frequency = int(self.graph.frequencies[noun])
                figures = {"score": score, "frequency": frequency, "round": done + 1}
                self.findings.append(Finding(Clue(kind, (Word(word, "noun", True),)), figures))

    def _proposal(self, noun: int, score: float, patterns: Indexes) -> Proposal:
        own = [place for place in patterns if self.graph.links[place, noun]][:_PATTERNS_SHOWN]
        return Proposal(
            self.graph.nouns[noun], score, [str(self.graph.pattern(p, "")) for p in own]
        )

    def described(self) -> dict[str, list[str]]:
        return {"seeds": self._seeds, "absent_seeds": self._absent, "rejected": self._rejected}

    def pattern_findings(self, kind: str) -> list[Finding]:
        """All that some round used, by their scores at the end."""
        scores = self.graph.scores(self.known)
        return ranked(
            [
                Finding(self.graph.pattern(place, kind), {"score": float(scores[place])})
                for place in sorted(self._patterns_used)
            ]
        )


# From the lexicon and the number of rounds done, the patterns chosen and every noun's score.
Step = Callable[[Lexicon, int], tuple[Indexes, Scores]]


def basilisk(lexicon: Lexicon, done: int) -> tuple[Indexes, Scores]:
    """A noun's score is the mean of log2(F + 1) over all the patterns that extract it."""
    links = lexicon.graph.links
    pool = lexicon.graph.best_patterns(lexicon.known, lexicon.open)[: _FIRST_POOL + done]
    return pool, np.log2(links @ lexicon.known + 1) @ links / links.sum(axis=0)


def meta_bootstrapping(lexicon: Lexicon, done: int) -> tuple[Indexes, Scores]:
    """The inner loop. A noun's score is the sum of 1 + 0.01 score over the patterns it took."""
    graph, known = lexicon.graph, lexicon.known
    taken: list[int] = []
    scores = np.zeros(len(graph.nouns))
    for _ in range(_INNER_ROUNDS):
        left = (place for place in graph.best_patterns(known, lexicon.open) if place not in taken)
        if (best := next(left, None)) is None:
            break
        nouns = graph.extracted_by(np.array([best]))
        scores[nouns] += 1 + 0.01 * graph.scores(known)[best]
        known = known | (nouns & lexicon.open)
        taken.append(int(best))
    return np.array(taken, np.intp), scores


METHODS: dict[str, tuple[str, Step]] = {
    "basilisk": ("Basilisk", basilisk),
    "metaboot": ("meta-bootstrapping", meta_bootstrapping),
}
