"""Section 2.7.4 of the MPQA report: n-grams that are more precise than their parts."""

from array import array
from collections.abc import Iterable

import numpy as np

from whosays.clues.corpus import Marked
from whosays.clues.learned import Finding, ranked
from whosays.clues.tally import ClueTally
from whosays.lexicon.tff import UNIQUE, Clue, Word
from whosays.lexicon.tokens import ANY_POS, PARTS_OF_SPEECH, is_word, spelling, word_class

LONGEST = 4
_MIN_PRECISION = 0.1
_BREAK = -1  # punctuation, or the end of a sentence: no n-gram crosses one


class Stream:
    """A corpus as one sequence of numbers, each a stem with its part of speech."""

    def __init__(self, sentences: Iterable[Marked]) -> None:
        words: dict[tuple[str, str], int] = {}
        spellings: dict[str, int] = {}
        seen = array("i")
        for sentence in sentences:
            for token, mark in zip(sentence.tokens, sentence.marks, strict=True):
                if not is_word(token):
                    seen.extend((_BREAK, 0, 0))
                    continue
                stem = words.setdefault((spelling(token.lemma), word_class(token)), len(words))
                seen.extend(
                    (stem, spellings.setdefault(spelling(token.word), len(spellings)), mark)
                )
            seen.extend((_BREAK, 0, 0))
        self._sequence, self._spellings, marks = np.array(seen, np.int64).reshape(-1, 3).T
        self._marks = marks > 0
        self._words = [
            Word(stem, PARTS_OF_SPEECH.get(pos.lower(), ANY_POS), True) for stem, pos in words
        ]

    def _open_slots(self) -> None:
        """Puts UNIQUE_WD, with the part of speech, for each word that occurs once."""
        [places] = np.nonzero(self._sequence != _BREAK)
        spellings = self._spellings[places]
        slots: dict[str, int] = {}
        for place in places[np.bincount(spellings)[spellings] == 1]:
            pos = self._words[self._sequence[place]].pos
            self._sequence[place] = slots.setdefault(pos, len(self._words) + len(slots))
        self._words += [Word(UNIQUE, pos) for pos in slots]

    def collocations(
        self, unique_slots: bool, min_precision: float | None, min_count: int
    ) -> list[Finding]:
        """Finds collocations. The default least precision is 0.1, or the baseline if higher."""
        if unique_slots:
            self._open_slots()
        sequence, is_whole, marks = self._sequence, self._sequence != _BREAK, self._marks
        if min_precision is None:
            min_precision = max(_MIN_PRECISION, float(marks[is_whole].mean()))
        grams, findings = np.zeros_like(sequence), []
        precisions = []  # for each length, that of the n-gram that starts at each place
        for last in range(LONGEST):
            is_whole = is_whole & (np.roll(sequence, -last) != _BREAK)
            marks = marks & np.roll(self._marks, -last)
            keys = np.where(is_whole, grams * len(self._words) + np.roll(sequence, -last), _BREAK)
            _, starts, grams, counts = np.unique(keys, True, True, True)
            subjective = np.bincount(grams, marks)
            own = subjective / counts
            precisions.append(own[grams])
            kept = is_whole[starts] & (own > min_precision) & (counts >= min_count)
            if last:
                single, shorter = precisions[0], precisions[last - 1]
                last_apart = np.maximum(shorter, np.roll(single, -last))
                first_apart = np.maximum(single, np.roll(shorter, -1))
                kept &= own > np.minimum(last_apart, first_apart)[starts]
            for gram in np.flatnonzero(kept):
                tally = ClueTally(int(counts[gram]), int(subjective[gram]))
                clue = self._clue(starts[gram], last + 1)
                findings.append(Finding(clue, tally.figures(tally.lowest_precision)))
        return ranked([f for f in findings if f.clue.type.startswith("ugen") == unique_slots])

    def _clue(self, start: int, length: int) -> Clue:
        words = tuple(self._words[word] for word in self._sequence[start : start + length])
        has_slot = any(word.text == UNIQUE for word in words)
        return Clue(f"{'ugen' if has_slot else 'fixed'}{length}gram", words)
