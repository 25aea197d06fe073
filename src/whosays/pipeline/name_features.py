"""The features of each token near a name, as the tagger and its trainer both compute them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from whosays.lexicon.calendar import CALENDAR
from whosays.lexicon.parties import is_party
from whosays.lexicon.people import COURTESIES, GENDERS, OCCUPATIONS, OFFICES, TITLES
from whosays.lexicon.places import BODIES
from whosays.pipeline.name_tokens import NameTokens, Tags
from whosays.pipeline.names import BODY_WORDS

_GROUPS = {
    word: kind
    for kind, words in {
        "said": "said says say told tells wrote added asked argued noted tweeted explained warned",
        "be": "is was are were has had have will would could can should did does",
        "a": "a an",
        "who": "who whose which that whom when where while if because but",
        "at": "at with from",
        "on": "on to about against over by after before during as",
        "his": "his her their its our my",
        "quote": "\" “ ” ' ‘ ’",
        "'s": "'s ’s",
        "dash": "— – --",
        "jr": "jr sr ii iii",
        "van": "van von de der den da del di bin al el la le abu ibn",
        **{word: word for word in "the of for in and former".split()},
    }.items()
    for word in words.split()
}
_PAUSES = frozenset([",", "(", ")", "dash", ":", ";"])
_VERBS = frozenset(["said", "be", "who", "quote"])
_EDGE = "edge"


class WordTraits(NamedTuple):
    lower: str
    kind: str  # from the word lists, or else its shape
    usage: str  # from what stands beside it in news


def _shape(word: str) -> str:
    if word[0].isupper():
        return "I" if len(word.rstrip(".")) == 1 else "XX" if word.isupper() else "X"
    return "x" if word[0].isalpha() else "9" if word[0].isdigit() else word


def _kind(word: str, lower: str) -> str:
    shape = _shape(word)
    if shape != "I" and lower in _GROUPS:
        return _GROUPS[lower]
    case = "X" if word[0].isupper() else "x"
    lists = (
        ("mr", lower in COURTESIES and case == "X"),
        ("party", case == "X" and len(word) > 1 and is_party(word)),
        ("title" + case, lower in TITLES or lower in OCCUPATIONS),
        ("titles" + case, lower.endswith("s") and lower[:-1] in TITLES),
        ("body" + case, lower in BODY_WORDS),
        ("named", word in BODIES),
        ("day", word in CALENDAR),
        ("given", word in GENDERS),
    )
    return next((name for name, has in lists if has), shape)


class NameFeatures:
    def __init__(self, usages: Mapping[str, str]) -> None:
        self._usages = usages
        self.word = lru_cache(maxsize=1 << 15)(self._word)

    def _word(self, written: str) -> WordTraits:
        # A label in capitals is read as the same words in a sentence would be.
        is_long = len(written) > 3 or written.title() in GENDERS
        is_shouted = (
            written.isupper() and is_long and not self._usages.get(written, "").startswith("XX")
        )
        word = written.title() if is_shouted and written not in BODIES else written
        lower = word.lower().rstrip(".") or word
        return WordTraits(lower, _kind(word, lower), self._usages.get(word) or _shape(word))

    def of(self, tokens: NameTokens, anchor: int) -> list[list[str]]:
        """For each token of the anchor's window. All lists are as long."""
        window = tokens.window(anchor)
        edge = [WordTraits(_EDGE, _EDGE, _EDGE)] * 2
        words = [*edge, *(self.word(tokens.words[at]) for at in window), *edge]
        places = [one.place.form if (one := tokens.place_of.get(at)) else "" for at in window]
        places = ["", "", *places, "", ""]
        kinds = [
            "place" if place and word.kind in ("X", "XX") else word.kind
            for word, place in zip(words, places, strict=True)
        ]
        centre = anchor - window.start + 2
        paths = {centre: ("0", "0", "0", "0", "0")}
        paths |= _paths(words, kinds, range(centre - 1, 1, -1), "L")
        paths |= _paths(words, kinds, range(centre + 1, len(words) - 2), "R")
        features = []
        for at in range(2, len(words) - 2):
            (lower, _, usage), kind, place = words[at], kinds[at], places[at]
            before, after = words[at - 1], words[at + 1]
            side, part, opening, closing, crossed = paths[at]
            distance = max(-5, min(5, at - centre))
            features.append(
                [
                    f"a {lower}",
                    f"b {kind} {usage}",
                    f"c {side} {lower}",
                    f"d {distance} {kind}",
                    f"e {distance} {usage}",
                    f"f {side} {kinds[at - 1]} {kind}",
                    f"g {side} {kind} {kinds[at + 1]}",
                    f"h {side} {before.lower}",
                    f"i {side} {after.lower}",
                    f"j {side} {before.usage}",
                    f"k {side} {after.usage}",
                    f"l {side} {kinds[at - 2]} {kinds[at - 1]}",
                    f"m {side} {kinds[at + 1]} {kinds[at + 2]}",
                    f"n {part} {kind}",
                    f"o {part} {opening}",
                    f"p {part} {closing}",
                    f"q {part} {crossed}",
                    f"r {place} {side} {crossed}",
                    f"s {place} {kinds[at - 1] if place else lower[-3:]}",
                    f"t {place} {kinds[at + 1]} {kind}",
                    f"u {side} {usage}",
                ]
            )
        return features


def _paths(
    words: list[WordTraits], kinds: list[str], outward: range, side: str
) -> dict[int, tuple[str, str, str, str, str]]:
    """What lies between the anchor and each token: the pauses, and what each part is like."""
    parts: list[list[int]] = [[]]
    for at in outward:
        if kinds[at] in _PAUSES:
            parts.append([])
        parts[-1].append(at)
    paths, has_verb, has_title = {}, False, False
    for number, part in enumerate(parts):
        if not part:
            continue
        inner = sorted(part[1:] if number else part) or part
        is_titled = any(kinds[at].startswith(("title", "party")) for at in inner)
        is_clause = any(kinds[at] in _VERBS for at in inner)
        pause = kinds[part[0]] if number else ""
        name = f"{side}{min(number, 3)}{pause}{len(parts[0]) > 0:d}"
        opening = f"{kinds[inner[0]]} {is_titled:d}"
        closing = f"{is_titled:d}{is_clause:d} {kinds[inner[-1] + 1]}"
        is_run, link = True, ""
        for at in part:
            has_verb |= kinds[at] in _VERBS
            paths[at] = side, name, opening, closing, f"{has_verb:d}{has_title:d}{is_run:d}{link}"
            has_title |= kinds[at].startswith("title")
            is_run &= words[at].usage[0] == "X" or at == part[0]
            link = kinds[at] if kinds[at] in ("of", "for", "in", "at", "on", "and") else link
    return paths


def description_features(
    features: NameFeatures, tokens: NameTokens, roles: Sequence[range], bodies: Sequence[range]
) -> list[str]:
    """Those of someone's roles and affiliations, from which their type is told."""
    found = ["bias", f"has {bool(roles)} {bool(bodies)}"]
    for prefix, runs in (("role", roles), ("body", bodies)):
        for run in runs:
            words = [features.word(tokens.words[at]) for at in run]
            found += [f"{prefix} {word.lower}" for word in words]
            found += [f"word {word.lower}" for word in words]
            found += [f"pair {one.lower} {two.lower}" for one, two in pairwise(words)]
            found += [f"kind {word.kind}" for word in words]
            found += [f"office {not bodies}" for word in words if word.lower in OFFICES]
            found += [
                f"{prefix} {tokens.place_of[at].place.form}" for at in run if at in tokens.place_of
            ]
    return list(dict.fromkeys(found))


def country_features(features: NameFeatures, tokens: NameTokens, tags: Tags) -> list[str]:
    """A name and its description, as evidence of a country."""
    found = description_features(features, tokens, tags.roles, tags.affiliations)[1:]
    for prefix, runs in (("name", tags.names), ("party", tags.parties)):
        for word in (features.word(tokens.words[at]) for run in runs for at in run):
            found += [f"{prefix} {word.lower}", f"{prefix} like {word.kind} {word.usage[:2]}"]
    return found
