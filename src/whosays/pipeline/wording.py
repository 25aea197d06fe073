"""Hashed words and character n-grams, for linear models."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from whosays.lexicon.common_words import is_common

_LONGEST_WORD = 24
Keys = NDArray[np.uint32]
Bags = tuple[Keys, ...]  # one for each kind of feature, so that each kind weighs the same


def keys(features: Iterable[str]) -> Keys:
    return np.fromiter((crc32(feature.encode()) for feature in features), np.uint32)


@lru_cache(maxsize=20_000)
def spelling_keys(word: str) -> Keys:
    """The whole word, and its stretches of three to five characters."""
    padded = f"<{word[:_LONGEST_WORD].lower()}>"
    parts = (padded[at : at + size] for size in (3, 4, 5) for at in range(len(padded) - size + 1))
    return keys(f" {part}" for part in sorted({padded, *parts}))


def flame_bags(terms: Sequence[str]) -> Bags:
    spellings = np.concatenate([keys([]), *map(spelling_keys, terms)])
    return _phrases(term.lower() for term in terms), spellings


def style_bags(terms: Sequence[str]) -> Bags:
    """A text's bags of terms without names, which tell the topic and not the genre."""
    named = (term.istitle() and len(term) > 1 and not is_common(term) for term in terms)
    return (_phrases("Name" if n else term.lower() for term, n in zip(terms, named, strict=True)),)


def _phrases(terms: Iterable[str]) -> Keys:
    words = list(terms)
    return keys(chain(words, map(" ".join, pairwise(["", *words]))))
