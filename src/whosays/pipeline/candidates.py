"""The spans and pairs that the frame model is asked about. Training and inference share them."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from whosays.lexicon.calendar import CALENDAR
from whosays.lexicon.common_words import is_common
from whosays.lexicon.places import PLACES
from whosays.pipeline.layout import Layout, Words

Integers = NDArray[np.int64]
ON, EXPRESSION, SENTENCE, MENTION = range(4)
FEATURE_VALUES = 32
PAIR_FEATURES = 6
_MENTIONS_BEFORE, _MENTIONS_AFTER, _ANTECEDENTS, _NAMESAKES = 18, 7, 20, 4
_TARGET_REACH = 70
_DISTANCES = (1, 2, 3, 4, 6, 9, 14, 22, 35, 60, 120, 250)
_CAPITALIZED = re.compile(r"\b[A-ZÀ-Þ][^\W\d]+")
_ADJECTIVES = {"Republican", "Democratic", "Western", "European", "African", "Arab", "Islamic"}
_NOT_NAMES = {"The", "A", "An", "In", "On", "At", "But", "And", "It", "This", "That", "We", "If"}


@dataclass(frozen=True)
class Query:
    """Spans in the order: claims (anything that has a source), then mentions."""

    spans: list[Words]
    roles: list[int]
    options: list[list[int]]  # for each span, the mentions that it may point to
    reach: list[range]  # for each span, the words where its target may lie

    def inputs(self, layout: Layout) -> dict[str, Integers]:
        spans = np.array(self.spans, np.int64)
        pointing, pointed = _flattened(self.options)
        features = self._features(layout, spans, pointing, pointed)
        aiming, words = _flattened(self.reach)
        pairs = np.stack([pointing, pointed, *features], 1)
        aims = np.stack([aiming, words, _distances(spans[aiming].T, np.stack([words, words]))], 1)
        # A spare last row, since ONNX Runtime cannot quantize an empty tensor.
        return {
            "spans": np.column_stack([spans, self.roles]),
            "pairs": np.pad(pairs, ((0, 1), (0, 0))),
            "aims": np.pad(aims, ((0, 1), (0, 0))),
        }

    def _features(
        self, layout: Layout, spans: Integers, pointing: Integers, pointed: Integers
    ) -> list[Integers]:
        """The PAIR_FEATURES, each for all pairs."""
        one, other = spans[pointing].T, spans[pointed].T
        sentence, paragraph, quotation = map(
            np.array, (layout.sentence_of, layout.paragraph_of, layout.quotation_of)
        )
        quoted, other_quoted = quotation[one.sum(0) // 2], quotation[other[0]]
        either_quoted = 2 * (quoted >= 0) + (other_quoted >= 0)
        ranks: list[int] = []
        for words, options in zip(self.spans, self.options, strict=True):
            earlier = bisect_left(options, words, key=self.spans.__getitem__)
            ranks += range(-earlier, len(options) - earlier)
        return [
            _distances(one, other),
            np.clip(sentence[other[0]] - sentence[one[0]], -5, 5) + 5,
            np.clip(np.array(ranks, np.int64), -8, 7) + 8,
            np.where((quoted == other_quoted) & (quoted >= 0), 4, either_quoted),
            np.array(self._likenesses(layout), np.int64),
            paragraph[one[0]] == paragraph[other[0]],
        ]

    def _likenesses(self, layout: Layout) -> list[int]:
        mentions = (index for index, role in enumerate(self.roles) if role == MENTION)
        names = {index: _Name(layout.written(self.spans[index])) for index in mentions}
        found: list[int] = []
        for index, options in enumerate(self.options):
            name = names.get(index)
            found += [name.likeness(names[at]) for at in options] if name else [0] * len(options)
        return found


def _flattened(rows: Sequence[Sequence[int]]) -> tuple[Integers, Integers]:
    """Every value in the rows, and beside it the number of its row."""
    numbers = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    return numbers, np.fromiter(chain.from_iterable(rows), np.int64)


class _Name:
    def __init__(self, written: str) -> None:
        self.words = written.lower().split()
        capitalized = [word for word in _CAPITALIZED.findall(written) if word not in _NOT_NAMES]
        self.proper = {*capitalized, "".join(word[0] for word in capitalized)} - {""}
        self.proper = {word for word in self.proper if len(word) > 1}

    def likeness(self, other: "_Name") -> int:
        if self.words == other.words:
            return 5
        return 1 + (self.words[-1:] == other.words[-1:]) + 2 * bool(self.proper & other.proper)


def _distances(one: Integers, other: Integers) -> Integers:
    """Each argument is a row of first words and a row of last words."""
    ahead, behind = other[0] - one[1], one[0] - other[1]
    bucket = np.searchsorted(_DISTANCES, np.maximum(ahead, behind))
    otherwise = np.where(behind > 0, 16 + bucket, other[0] == one[0])
    return np.asarray(np.where(ahead > 0, 2 + bucket, otherwise))


def with_names(layout: Layout, mentions: Sequence[Words]) -> list[Words]:
    """Adds the other runs of capitalized words: a pronoun often stands for one of those."""
    taken = {index for words in mentions for index in range(words.first, words.last + 1)}
    found: list[Words] = []
    for index in range(len(layout.words)):
        word = layout.word(index)
        if index in taken or word in _NOT_NAMES or not _CAPITALIZED.fullmatch(word):
            continue
        last = found[-1].last if found else -3
        if word in CALENDAR and (word != "May" or layout.word(index + 1).isdigit()):
            continue
        hyphenated = last == index - 2 and layout.words[index].start - layout.words[last].end == 1
        if (last == index - 1 or hyphenated) and layout.sentence_of[last] == layout.sentence_of[
            index
        ]:
            found[-1] = Words(found[-1].first, index)
        else:
            is_prefixed = layout.word(index - 2) == "O" and layout.word(index - 1) in ("'", "’")
            found.append(Words(index - 2 * (is_prefixed and index - 2 not in taken), index))
    openers = {words.first for words in layout.sentence_words if words}
    openers |= {index + 1 for index in openers if not layout.word(index).isalnum()}
    elsewhere = {
        layout.word(words.last) for words in [*mentions, *found] if words.last not in openers
    }

    def is_name(words: Words) -> bool:
        word = layout.word(words.last)
        is_adjective = word in _ADJECTIVES or (word in PLACES and PLACES[word].form == "demonyms")
        return not is_adjective and (word in elsewhere or not is_common(word))

    return sorted({*mentions, *filter(is_name, found)})


def build_query(
    layout: Layout, claims: Sequence[tuple[Words, int]], mentions: list[Words]
) -> Query:
    """`claims` pairs each span with its role. `mentions` are in the order of the text."""
    base = len(claims)
    options, reach = [], []
    for words, role in claims:
        at = bisect_left(mentions, words)
        near = range(max(0, at - _MENTIONS_BEFORE), min(len(mentions), at + _MENTIONS_AFTER))
        options.append([base + index for index in near])
        sentence = layout.sentence_words[layout.sentence_of[words.first]] or words
        first = max(sentence.first, words.first - _TARGET_REACH)
        last = min(sentence.last, words.last + _TARGET_REACH)
        reach.append(range(first, last + 1) if role == ON else range(0))
    seen: dict[str, list[int]] = defaultdict(list)
    for index, words in enumerate(mentions):
        name = _Name(layout.written(words))
        keys = {*name.proper, *name.words[-1:]}
        namesakes = {earlier for key in keys for earlier in seen[key][-_NAMESAKES:]}
        near = range(max(0, index - _ANTECEDENTS), index)
        options.append([base + earlier for earlier in sorted({*near, *namesakes})])
        reach.append(range(0))
        for key in keys:
            seen[key].append(index)
    roles = [role for _, role in claims] + [MENTION] * len(mentions)
    return Query([words for words, _ in claims] + mentions, roles, options, reach)
