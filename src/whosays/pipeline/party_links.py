"""Whether an American party that stands near a name, but not in its title, is that person's.

A logistic regression reads the words between the two: "Republicans, including Lee", "Lee and her
fellow Democrats". The features are the same for both parties, and none tells who the person is.
"""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby, pairwise
from math import exp
from typing import NamedTuple

from whosays.core.span import Span
from whosays.lexicon.people import GENDERS, TITLES
from whosays.pipeline.name_tagger import BUNDLED
from whosays.pipeline.name_tokens import NameTokens
from whosays.pipeline.occurrences import TEXTS_KEPT

PARTIES = {
    **dict.fromkeys(("Republican", "Republicans", "GOP"), "Republican"),
    **dict.fromkeys(("Democratic", "Democrat", "Democrats"), "Democratic"),
}
_FORMS = {"Republicans": "PARTIES", "Democrats": "PARTIES"}
_OTHER_PARTY = re.compile(
    r"(?:Social|Liberal|Christian|Sweden|New|Free|Irish|Islamic) "
    r"|\w+ \w+ (?:Guard|Republic|Union|Forces|People)"
)
_LIST = re.compile(r"(?:(?:title )?(?:X|given)(?: of place)?(?: ,| and){1,2}(?: |$))+")
_JOINTS = frozenset(", and of the a an LIST title place — - ( ) 's is was who".split())
_CLAUSE = frozenset('" “ ” said says told wrote that but while when if because against'.split())
_CONTEST = frozenset("nomination primary primaries field race ticket".split())
_POLITICIANS = frozenset("candidate nominee senator governor leader lawmaker colleague".split())
_BREAKS = frozenset(["\n", ".", "?", "!"])
_REACH, _REACH_BACK = 30, 70  # tokens, within a sentence and from a later one
_MOST_PLACES = 60
# Probabilities. Most wrong links are to people who only comment on politics.
SURE, _SURE_IN_OFFICE, _RIVAL = 0.95, 0.85, 0.7


class PartyLink(NamedTuple):
    place: range  # of the name
    at: int  # the party's token
    features: list[str]


def party_links(tokens: NameTokens, name: Sequence[str]) -> Iterator[PartyLink]:
    """Each party word that is in a sentence with this name, or may refer back to it."""
    parties, words = _party_words(tokens), tokens.words
    places = _places_of(tokens, name) if parties else []
    for place, following in zip(places, [*places[1:], range(len(words), 0)], strict=False):
        first, end = (bisect_left(parties, place.start + to) for to in (-_REACH, _REACH_BACK))
        for at in parties[first:end]:
            between = range(at + 1, place.start) if at < place.start else range(place.stop, at)
            if _BREAKS.isdisjoint(words[between.start : between.stop]):
                if len(between) < _REACH:
                    yield PartyLink(place, at, _features(tokens, place, at, between))
            elif place.start < at < following.start and _is_definite(words, at):
                yield PartyLink(place, at, _referring_features(tokens, at, between))


def probability(features: Sequence[str], weights: Mapping[str, float]) -> float:
    return 1 / (1 + exp(-sum(weights.get(name, 0) for name in features)))


def linked_party(
    tokens: NameTokens, name: Sequence[str], is_in_office: bool
) -> tuple[str, Span] | None:
    """The surest link's party, unless the other one is as good as stated too."""
    links = [(probability(one.features, _weights()), one.at) for one in party_links(tokens, name)]
    odds, at = max(links, default=(0, 0))
    likely = {PARTIES[tokens.words[own]] for its, own in links if its > _RIVAL}
    is_sure = odds > (_SURE_IN_OFFICE if is_in_office else SURE)
    return (likely.pop(), tokens.span(at, at + 1)) if is_sure and len(likely) == 1 else None


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads((BUNDLED / "parties.json").read_bytes()))


@lru_cache(maxsize=TEXTS_KEPT)
def _party_words(tokens: NameTokens) -> list[int]:
    words = tokens.words
    return sorted(
        at
        for word in PARTIES
        for at in tokens.capitalized.get(word.title(), ())
        if words[at] in PARTIES and not _OTHER_PARTY.match(" ".join(_around(words, at)))
    )


def _around(words: list[str], at: int) -> list[str]:
    before = words[at - 1] if at and words[at - 1].isalpha() else "x"
    return [before, words[at], "".join(words[at + 1 : at + 2])]


def _places_of(tokens: NameTokens, name: Sequence[str]) -> list[range]:
    """A bare surname counts only if the document gives it to nobody else."""
    words, places, is_shared = tokens.words, [], False
    for at in tokens.capitalized.get(name[-1].title(), ())[:_MOST_PLACES]:
        first = at
        while first and (words[first - 1] in name[:-1] or _is_initial(words[first - 1])):
            first -= 1
        if first == at > 0 and words[at - 1] in GENDERS and _kind(tokens, at - 1) == "given":
            is_shared = True
        else:
            places.append(range(first, at + 1))
    return [place for place in places if len(place) > 1 or not is_shared]


def _is_initial(word: str) -> bool:
    return len(word) == 2 and word[0].isupper() and word[1] == "."


def _is_definite(words: list[str], at: int) -> bool:
    is_one = words[at] in ("Republican", "Democrat")
    return is_one and any(word in ("the", "The") for word in words[max(0, at - 5) : at])


def _kind(tokens: NameTokens, at: int) -> str:
    if not 0 <= at < len(tokens.words) or (word := tokens.words[at]) in _BREAKS:
        return "."
    lower = word.lower().rstrip(".").replace("’", "'")
    if word in PARTIES:
        return _FORMS.get(word, "PARTY")
    if not word[0].isupper():
        return "9" if word[0].isdigit() else lower
    if lower in TITLES or lower in ("mr", "ms", "mrs"):
        return "title"
    if lower in _KEPT or lower.removesuffix("s") in TITLES:
        return lower
    if at in tokens.place_of and tokens.place_of[at].place.form == "states":
        return "place"
    return "given" if word in GENDERS else "X"


_KEPT = frozenset(
    """the a but and some other many two several party house senate national committee convention
    he she his her in if when while like unlike among as for""".split()
)


def _path(tokens: NameTokens, run: range) -> list[str]:
    """A name is one step, and so is a list of names."""
    kinds = " ".join(kind for kind, _ in groupby(_kind(tokens, at) for at in run))
    return _LIST.sub("LIST ", kinds.replace("given X", "X")).split()


def _features(tokens: NameTokens, place: range, at: int, between: range) -> list[str]:
    path = _path(tokens, between)
    steps = path if at < place.start else path[::-1]  # from the party to the name
    side = f"{'before' if at < place.start else 'after'} {_kind(tokens, at)}"
    left, right, far = (_kind(tokens, at + to) for to in (-1, 1, -2))
    beyond = _kind(tokens, place.stop if at < place.start else place.start - 1)
    outside = left if at < place.start else right
    length, whole = min(len(path), 6 + len(path) // 4), " ".join(path)
    others = _others_named(tokens, between)
    is_clause = not _CLAUSE.isdisjoint(path)
    gap = f"{others} {is_clause} {length > 4}"
    found = [
        "bias",
        f"o {side[0]} {gap}",
        f"p {side} {gap}",
        f"q {side} {left} {others} {is_clause}",
        f"r {side} {right} {others} {is_clause}",
        f"s {side[0]} {_frame(tokens, at)} {others} {is_clause}",
        f"t {side[0]} {steps[-1:]} {_frame(tokens, at)}",
        f"u {side} {[step if step in _JOINTS else '_' for step in steps[:12]]}",
        f"a {side} {length}",
        f"b {side} {whole}",
        f"c {side} {whole} | {outside}",
        f"d {side} {whole} | {beyond}",
        f"e {side} {left}",
        f"f {side} {right}",
        f"g {side} {far} {left}",
        f"h {side} {right} {_kind(tokens, at + 2)}",
        f"i {side} {beyond}",
        f"j {side} {len(place) > 1} {length > 4}",
        *(f"k {side} {' '.join(steps[:n])}" for n in (2, 3, 4)),
        *(f"l {side} {' '.join(steps[-n:])}" for n in (1, 2, 3)),
        *(f"m {side[0]} {step}" for step in steps),
        *(f"n {side[0]} {one} {two}" for one, two in pairwise(steps)),
    ]
    return list(dict.fromkeys(found))


def _others_named(tokens: NameTokens, between: range) -> int:
    """How many people stand between, up to two."""
    kinds = [kind for kind, _ in groupby(_kind(tokens, at) for at in between)]
    return min(2, sum(one in ("given", "title") and two == "X" for one, two in pairwise(kinds)))


def _frame(tokens: NameTokens, at: int) -> str:
    """Whether the party is someone ("the Ohio Democrat"), or describes a politician or a thing."""
    following = [_kind(tokens, own) for own in range(at + 1, at + 3)]
    if tokens.words[at] in _FORMS:
        return "members"
    if not _CONTEST.isdisjoint(following):
        return "contest"
    if any(one.removesuffix("s") in _POLITICIANS or one == "title" for one in following):
        return "politicians" if any(one.endswith("s") for one in following) else "politician"
    is_noun = following[0] in _JOINTS | _CLAUSE | {".", "on"} or following[0].endswith("ed")
    return "member" if is_noun else "thing"


def _referring_features(tokens: NameTokens, at: int, between: range) -> list[str]:
    """Of "the Ohio Democrat" in a later sentence, which may be of someone named since."""
    others, frame = _others_named(tokens, between), _frame(tokens, at)
    left, right, far = (_kind(tokens, at + to) for to in (-1, 1, -2))
    is_beside_a_name = any(
        _kind(tokens, own) in ("given", "X") and _kind(tokens, own + 1) in (",", "X")
        for own in (*range(max(between.start, at - 6), at - 2), *range(at + 1, at + 4))
    )
    shape = f"{others} {is_beside_a_name}"
    # A bare surname in between may be the one who is meant.
    surnames = sum(
        _kind(tokens, own) in ("X", "given")
        and _kind(tokens, own - 1) not in (".", "“", '"', "the")
        for own in between
    )
    return [
        "back",
        f"back {shape}",
        f"back surnames {min(2, surnames)} {frame}",
        f"back surnames {min(2, surnames)} {frame} {left == 'place'}",
        f"back {shape} {frame}",
        f"back {shape} {frame} {left}",
        f"back {shape} {far} {left}",
        f"back left {left}",
        f"back right {right}",
        f"back {left} {frame}",
    ]
