"""Classes of words by what stands beside them in news: a stand-in for parts of speech."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from whosays.lexicon.people import COURTESIES, GENDERS, TITLES

_WORD = re.compile(r"\w+(?:['’]\w\w+)?|[,.]")
_LEAST = 5  # occurrences
_NEIGHBOURS = {
    **dict.fromkeys(GENDERS, "n"),
    **dict.fromkeys(map(str.title, TITLES - COURTESIES), "t"),
    **dict.fromkeys("the The a A an his her their".split(), "d"),
    **dict.fromkeys("he she He She they we We I who has have had will would was to".split(), "v"),
    **dict.fromkeys(["in", "In", "from", "at"], "p"),
    **dict.fromkeys(["said", "says", "told"], "s"),
    "of": "o",
    ",": "c",
    ".": "c",
}


def word_usages(texts: Iterable[str]) -> dict[str, str]:
    """Each word's case, its likeliest neighbour on either side, and whether it is mostly lower."""
    before, after = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for text in texts:
        words = _WORD.findall(text)
        kinds = [_NEIGHBOURS.get(word) or ("X" if word[0].isupper() else "x") for word in words]
        before.update(zip(words[1:], kinds, strict=False))
        after.update(zip(words, kinds[1:], strict=False))
    counts = Counter[str]()
    for (word, _), count in before.items():
        counts[word] += count
    left, right = _likeliest(before), _likeliest(after)

    def case(word: str) -> str:
        if not word[0].isupper():
            return "x"
        return "Xx" if counts[word.lower()] * 3 > counts[word] else "XX"

    return {
        word: case(word) + left[word] + right.get(word, "")
        for word, count in counts.items()
        if count >= _LEAST and word[0].isalpha()
    }


def _likeliest(pairs: Mapping[tuple[str, str], int]) -> dict[str, str]:
    """A rare kind of neighbour counts for more, or nearly every word would be in one class."""
    totals = Counter[str]()
    for (_, kind), count in pairs.items():
        totals[kind] += count
    scores: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for (word, kind), count in pairs.items():
        scores[word].append((count / totals[kind] ** 0.6, kind))
    return {word: max(own)[1] for word, own in scores.items()}
