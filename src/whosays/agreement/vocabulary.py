"""Which words subjective elements are made of: unique ones, and ones used with several types."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from whosays.agreement.mix import ratio
from whosays.agreement.panel import PageWords
from whosays.agreement.significance import independence
from whosays.annotation.marks import marks_over, type_label
from whosays.core.terms import STOP_WORDS

AGREED = "agreed"
_NAMES_AND_NUMBERS = ("PROPN", "NUM")


@dataclass(frozen=True)
class Uniqueness:
    """One column of Table 6. `inside` counts those that are in subjective elements."""

    words: int
    words_inside: int
    unique: int
    unique_inside: int

    @property
    def words_share(self) -> float | None:
        return ratio(self.words_inside, self.words)

    @property
    def unique_share(self) -> float | None:
        return ratio(self.unique_inside, self.unique)

    @property
    def significance(self) -> tuple[float | None, float | None]:
        """G² and p, for unique words against the others."""
        unique = np.array([self.unique_inside, self.unique - self.unique_inside], float)
        every = np.array([self.words_inside, self.words - self.words_inside], float)
        return independence(np.array([unique, every - unique]))

    def to_dict(self) -> dict[str, Any]:
        g2, p = self.significance
        shares = {"words_share": self.words_share, "unique_share": self.unique_share}
        return vars(self) | shares | {"g2": g2, "p": p}


def common_words(words: PageWords) -> PageWords:
    return PageWords(words.page, [t for t in words.tokens if t.pos not in _NAMES_AND_NUMBERS])


def uniqueness(pages: Iterable[PageWords], layers: list[str], kind: str) -> dict[str, Uniqueness]:
    """The uniqueness of each layer's words, and of those on which several layers all agree."""
    names = [*layers, AGREED] if len(layers) > 1 else layers
    seen, inside = ({name: Counter[str]() for name in names} for _ in range(2))
    for page, tokens in pages:
        spans = [token.span for token in tokens]
        over = [marks_over(spans, page.markings[layer].of(kind)) for layer in layers]
        for token, *marks in zip(tokens, *over, strict=True):
            votes = list(map(bool, marks))
            votes += votes[:1] if len(set(votes)) == 1 else []
            for name, vote in zip(names, votes, strict=False):
                seen[name][token.lemma] += 1
                inside[name][token.lemma] += vote
    unique = [lemma for lemma, times in seen[layers[0]].items() if times == 1]

    def column(name: str) -> Uniqueness:
        counts = seen[name], inside[name]
        of_unique = (sum(own[lemma] for lemma in unique) for own in counts)
        return Uniqueness(*(own.total() for own in counts), *of_unique)

    return {name: column(name) for name in names}


@dataclass(frozen=True)
class TypedWord:
    word: str
    pos: str
    types: dict[str, int]  # how often it has each

    @property
    def unusual_uses(self) -> int:
        return sum(self.types.values()) - max(self.types.values())


@dataclass(frozen=True)
class TypeVariety:
    """One column of Table 7. `repeated` counts the words that are in two or more elements."""

    repeated: int
    words: list[TypedWord]  # those of them with several types, varied content words first

    @property
    def share(self) -> float | None:
        return ratio(len(self.words), self.repeated)

    def to_dict(self) -> dict[str, Any]:
        counts = {"repeated": self.repeated, "several_types": len(self.words), "share": self.share}
        return counts | {"words": list(map(asdict, self.words))}


def type_variety(pages: Iterable[PageWords], layer: str, kind: str) -> TypeVariety:
    """A word is a lemma with its part of speech."""
    uses: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for page, tokens in pages:
        over = marks_over([token.span for token in tokens], page.markings[layer].of(kind))
        for token, label in zip(tokens, map(type_label, over), strict=True):
            if label:
                uses[token.lemma, token.pos][label] += 1
    words = [TypedWord(*key, dict(own.most_common())) for key, own in uses.items() if len(own) > 1]
    words.sort(key=lambda one: (one.word in STOP_WORDS, -one.unusual_uses, one.word))
    return TypeVariety(sum(own.total() > 1 for own in uses.values()), words)
