"""Which patterns extract which nouns."""

from array import array
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from whosays.clues.pattern_instances import as_clue, pattern_words
from whosays.corpus.syntax import Token
from whosays.lexicon.patterns import extractions
from whosays.lexicon.tff import Clue, Word
from whosays.lexicon.tokens import spelling

Mask = NDArray[np.bool_]
Indexes = NDArray[np.intp]
Scores = NDArray[np.float64]


class NounGraph:
    """Common nouns, by their stems. Both kinds are in alphabetical order, which settles ties."""

    def __init__(self, sentences: Iterable[Sequence[Token]]) -> None:
        patterns: dict[tuple[tuple[Word, ...], str], int] = {}
        nouns: dict[str, int] = {}
        self._stems: dict[str, str] = {}
        rows, columns = array("q"), array("q")
        for tokens in sentences:
            for found in extractions(tokens):
                head = tokens[found.slot]
                if head.tag in ("NN", "NNS") and head.lemma.isalpha():
                    pattern = pattern_words(tokens, found), found.form
                    rows.append(patterns.setdefault(pattern, len(patterns)))
                    columns.append(nouns.setdefault(head.lemma, len(nouns)))
                    self._stems[spelling(head.word)] = head.lemma
        self._patterns, self.nouns = sorted(patterns), sorted(nouns)
        self._places = {noun: place for place, noun in enumerate(self.nouns)}
        counts = sparse.csr_array(
            (np.ones(len(rows)), (rows, columns)), (len(patterns), len(nouns))
        )
        counts = counts[[patterns[p] for p in self._patterns]][:, [nouns[n] for n in self.nouns]]
        self.frequencies: Scores = counts.sum(axis=0)
        self.links = (counts > 0).astype(float)  # patterns by nouns
        self._sizes: Scores = self.links.sum(axis=1)

    def place(self, word: str) -> int | None:
        """The index of a noun, or else of the noun whose plural this is."""
        return self._places.get(word, self._places.get(self._stems.get(word, "")))

    def pattern(self, place: int, kind: str) -> Clue:
        words, form = self._patterns[place]
        return as_clue(kind, form, words)

    def extracted_by(self, patterns: Indexes) -> Mask:
        return np.asarray(self.links[patterns].sum(axis=0) > 0)

    def scores(self, known: Mask) -> Scores:
        """(F/N) log2 F, where a pattern extracts N nouns and F of them are known."""
        found = self.links @ known
        return np.asarray(found / self._sizes * np.log2(np.maximum(found, 1)))

    def best_patterns(self, known: Mask, wanted: Mask) -> Indexes:
        """The patterns that extract both a known noun and a wanted one. F/N settles ties."""
        found = self.links @ known
        [places] = np.nonzero((found > 0) & (self.links @ wanted > 0))
        shares = found[places] / self._sizes[places]
        return places[np.lexsort((-shares, -self.scores(known)[places]))]
