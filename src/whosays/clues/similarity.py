"""Lin's distributional similarity, from dependency triples."""

from array import array
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from whosays.clues.defaults import CLASSES
from whosays.clues.learned import Finding
from whosays.core.errors import InputError
from whosays.corpus.syntax import Token
from whosays.lexicon.tff import Clue, Word
from whosays.lexicon.tokens import is_word, spelling, word_class

Entry = tuple[str, str]  # a stem and its word class
_ROWS_AT_ONCE = 256
_NOT_MEANT = ("aux", "auxpass", "dep", "punct", "ROOT")


def entry_of(token: Token) -> Entry:
    return spelling(token.lemma), word_class(token)


def triples(tokens: Sequence[Token]) -> Iterator[tuple[Entry, str, Entry]]:
    """Head, relation and dependent, of content words. A preposition becomes the relation."""
    for token in tokens:
        head, relation = tokens[token.head], token.relation
        if relation == "pobj":
            head, relation = tokens[head.head], f"prep_{spelling(head.word)}"
        if relation not in _NOT_MEANT and _is_content(token) and _is_content(head):
            yield entry_of(head), relation, entry_of(token)


def _is_content(token: Token) -> bool:
    return word_class(token) in CLASSES and is_word(token)


class TripleCounts:
    def __init__(self) -> None:
        self._entries: dict[Entry, int] = {}
        self._relations: dict[str, int] = {}
        self._seen = array("q")

    def add(self, head: Entry, relation: str, dependent: Entry) -> None:
        entries, relations = self._entries, self._relations
        self._seen.append(entries.setdefault(head, len(entries)))
        self._seen.append(relations.setdefault(relation, len(relations)))
        self._seen.append(entries.setdefault(dependent, len(entries)))

    def thesaurus(self, words: Sequence[Entry]) -> "Thesaurus":
        """I(w,r,v) = log(count(w,r,v) count(*,r,*) / (count(w,r,*) count(*,r,v))), if positive."""
        heads, relations, dependents = np.array(self._seen, np.int64).reshape(-1, 3).T
        # Each triple also counts from the dependent's side, under a relation of its own.
        w, v = np.concatenate([heads, dependents]), np.concatenate([dependents, heads])
        r = np.concatenate([2 * relations, 2 * relations + 1])
        size = len(self._entries) + 1  # the last row is for words in no triple
        _, contexts, of_context = np.unique(r * size + v, return_inverse=True, return_counts=True)
        _, roles, of_role = np.unique(r * size + w, return_inverse=True, return_counts=True)
        _, first, count = np.unique(contexts * size + w, return_index=True, return_counts=True)
        expected = of_role[roles[first]] * of_context[contexts[first]]
        information = np.log(count * np.bincount(r)[r[first]] / expected)
        kept = first[information > 0]
        matrix = sparse.csr_array(
            (information[information > 0], (w[kept], contexts[kept])), (size, len(of_context))
        )
        return Thesaurus(matrix[[self._entries.get(word, size - 1) for word in words]])

    def similar_to(self, word: str, pos: str | None, most: int | None) -> list[Finding]:
        """The most similar words. Without `pos`, in the class that the word most often has."""
        counts = np.bincount(np.array(self._seen, np.int64).reshape(-1, 3)[:, ::2].ravel())
        entries = [(word, name) for name in ([pos] if pos else CLASSES)]
        if not (present := [entry for entry in entries if entry in self._entries]):
            raise InputError(
                f"these documents have no {' or '.join([pos] if pos else CLASSES)} {word!r}; "
                "give its dictionary form, or add documents"
            )
        _, name = max(present, key=lambda entry: counts[self._entries[entry]])
        stems = sorted(stem for stem, other in self._entries if other == name)
        thesaurus = self.thesaurus([(stem, name) for stem in stems])
        [row] = thesaurus.similarities(np.array([stems.index(word)]))
        return [
            Finding(
                Clue("lin_similar", (Word(stems[place], name, True),)), {"score": float(row[place])}
            )
            for place in closest(row, most)
        ]


class Thesaurus:
    """Some words, by their places, each with its information in every context."""

    def __init__(self, information: sparse.csr_array) -> None:
        self._information, self._present = information, (information > 0).astype(float)
        self._totals = information.sum(axis=1)
        self._turned = information.T.tocsr(), self._present.T.tocsr()

    def similarities(self, words: NDArray[np.intp]) -> NDArray[np.float64]:
        """A row for each: the information in shared contexts, over that in all. 0 for itself."""
        information, present = self._turned
        shared = (self._information[words] @ present + self._present[words] @ information).toarray()
        shared[np.arange(len(words)), words] = 0
        totals = self._totals[words, None] + self._totals
        ratios = np.divide(shared, totals, out=np.zeros(shared.shape), where=shared > 0)
        return np.asarray(ratios.round(12))  # so that the order of a sum settles no tie

    def neighbours(self, most: int) -> NDArray[np.intp]:
        """Each word's most similar words, in order, and -1 where they run out."""
        size = len(self._totals)
        found = np.full((size, most), -1, np.intp)
        for start in range(0, size, _ROWS_AT_ONCE):
            words = np.arange(start, min(size, start + _ROWS_AT_ONCE))
            for word, row in zip(words, self.similarities(words), strict=True):
                nearest = closest(row, most)
                found[word, : len(nearest)] = nearest
        return found


def closest(similarities: NDArray[np.float64], most: int | None) -> NDArray[np.intp]:
    [similar] = np.nonzero(similarities)
    return similar[np.argsort(-similarities[similar], kind="stable")[:most]]
