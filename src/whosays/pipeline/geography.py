"""Where an article is set, and which country a place that it names is in."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from whosays.lexicon.gazetteer import TOWNS
from whosays.lexicon.outlets import WORLD_AGENCY
from whosays.lexicon.places import BODIES, Place
from whosays.pipeline.name_tagger import name_tagger
from whosays.pipeline.name_tokens import NameTokens, PlaceAt, name_tokens
from whosays.pipeline.occurrences import TEXTS_KEPT
from whosays.pipeline.origins import dateline, publisher

_AMERICAN = "Republican Republicans Democrat Democrats Gop Congress Rep. Gov. Capitol".split()
_AMERICAN_OFFICE = re.compile(
    r"^(?:former )?(?:Secretary of (?:State|Defense|the Treasury)|(?:Defense|Treasury) Secretary"
    r"|(?:Senate|House) (?:Majority|Minority) (?:Leader|Whip))$"
)
_ALSO_AMERICAN = re.compile(r"\b(?:Sen\.|Rep\.|Gov\.|Congress(?:wo)?man|House Speaker)")
_MINISTER = re.compile(r"\b(?:minist(?:er|ry)|foreign office|opposition|ruling|premier)\b", re.I)
_NEAR = 80  # tokens
_CANDIDATES = 3
LIKELY = 0.75  # the probability above which an unstated country is given


class Geography:
    def __init__(self, tokens: NameTokens) -> None:
        self._tokens = tokens
        self._named = dict(sorted(self._countries()))
        self._by_stretch: dict[int, Counter[str]] = {}
        for at, code in self._named.items():
            self._by_stretch.setdefault(at // _NEAR, Counter())[code] += 1
        self.counts = Counter(self._named.values())
        self.dateline, outlet = dateline(tokens, self.counts), publisher(tokens.text)
        self._national = outlet.country if outlet and outlet.kind != WORLD_AGENCY else None
        self.base = self._base(self._national)
        self.is_home_news = bool(self._national) and self._national == self.dateline

    def _countries(self) -> Iterator[tuple[int, str]]:
        tokens = self._tokens
        for first, _, place in tokens.places:
            # Most towns are also someone's name.
            is_a_place = place.form != TOWNS or tokens.words[first - 1] in ("in", "In")
            if is_a_place and len(place.code) == 2:
                yield first, place.code
        for word in _AMERICAN:
            for at in tokens.capitalized.get(word, ()):
                if not tokens.words[at - 1].istitle() or tokens.words[at - 1] in (
                    "House",
                    "Senate",
                ):
                    yield at, "US"
        for word, own in tokens.capitalized.items():
            if (body := BODIES.get(word) or BODIES.get(word.upper())) and body.country:
                yield from ((at, body.country) for at in own if tokens.words[at] in BODIES)

    def _base(self, national: str | None) -> str | None:
        """The country whose officials need no adjective: a paper writes for its own readers."""
        if not national or not self.dateline or national == self.dateline:
            return self.dateline or national
        return self.dateline if 2 * self.counts[national] < self.counts[self.dateline] else None

    def country_of(self, place: Place) -> str | None:
        """Of several that have a place of this name, the one that the article names most."""
        codes = place.code.split()
        if len(codes) == 1 and place.form != TOWNS:
            return place.code
        best = max(codes, key=self.counts.__getitem__, default="")
        # A small town's namesakes are too small to be listed, so the article must not disagree.
        return best if self.counts[best] or (len(codes) == 1 and len(self._named) < 3) else None

    def stated(self, homes: Sequence[range]) -> tuple[str, PlaceAt] | None:
        """The country of the words that the tagger marked as someone's home, if they have one."""
        places = dict.fromkeys(
            filter(None, (self._tokens.place_of.get(at) for run in homes for at in run))
        )
        found = [(code, one) for one in places if (code := self.country_of(one.place))]
        # "Paris, Texas" is in Texas.
        found = [one for one in found if one[1].place.form in ("names", "states")] or found
        return found[0] if len({code for code, _ in found}) == 1 else None

    def likely(self, at: int, words: Sequence[str], is_person: bool) -> str | None:
        candidates = self.candidates(at, words, is_person).items()
        odds, code = max(
            ((name_tagger().belonging(own), c) for c, own in candidates), default=(0, "")
        )
        return code if odds > LIKELY else None

    def of_office(self, at: int, role: str) -> str | None:
        """The country of an office that belongs to one, or to wherever the story is set."""
        beside = {self._named[own] for own in self._tokens.window(at) if own in self._named}
        if _AMERICAN_OFFICE.search(role):
            return "US"
        if _ALSO_AMERICAN.search(role):
            return "US" if 2 * self.counts["US"] >= len(self._named) and beside <= {"US"} else None
        home = self.home("US") if _MINISTER.search(role) else None
        return home if beside <= {home, "US"} else None

    def of_ministers(self) -> str | None:
        """Whose ministers the opening leads a reader to expect. The United States has none."""
        code = self._national if self.dateline == "US" else self.base
        is_only_the_venue = code != self._national and self.counts[code or ""] < 2
        return None if code == "US" or is_only_the_venue else code

    def is_contested(self, code: str) -> bool:
        """Whether another country, the United States apart, is named more than half as often."""
        rivals = (count for other, count in self.counts.items() if other not in (code, "US"))
        return 2 * max(rivals, default=0) > self.counts[code]

    def domestic(self, at: int) -> str | None:
        """The country of a story that is about little else, if no other is named near here."""
        counts = self.counts + Counter({self.base: 3} if self.base else {})
        [(code, count)] = counts.most_common(1) or [("", 0)]
        beside = {self._named[own] for own in self._tokens.window(at) if own in self._named}
        least = counts.total() * (1 / 2 if self.base else 2 / 3)
        is_domestic = count >= max(3, least) and beside <= {code}
        return code if is_domestic and self.base in (None, code) else None

    def home(self, excluded: str | None = None) -> str | None:
        """Where an unnamed "government" is: the country that the article is mostly about."""
        counts = self.counts + Counter({self.dateline: 3} if self.dateline else {})
        leaders = [one for one in counts.most_common(3) if one[0] != excluded][:2]
        if leaders and leaders[0][1] >= max(2, 2 * sum(count for _, count in leaders[1:])):
            return leaders[0][0]
        is_covered = self.dateline and 2 * self.counts[self.dateline] >= max(
            self.counts.values(), default=1
        )
        return self.dateline if is_covered and self.dateline != excluded else None

    def candidates(self, at: int, words: Sequence[str], is_person: bool) -> dict[str, list[str]]:
        """The countries that someone named here may belong to, each with its features.

        `words` are the features of their name and description.
        """
        ranked = [code for code, _ in self.counts.most_common(_CANDIDATES)]
        stretches = range(at // _NEAR - 1, (at + _NEAR // 2) // _NEAR + 1)
        near = sum((self._by_stretch.get(one, Counter()) for one in stretches), Counter[str]())
        beside = {self._named[own] for own in self._tokens.window(at) if own in self._named}
        found = {}
        for code in dict.fromkeys([*ranked, *filter(None, [self.dateline]), *sorted(beside)]):
            share = self.counts[code] / max(1, len(self._named))
            local = int(4 * near[code] / near.total()) if near else "none"
            shared = [
                "bias",
                *(f"share>{step}" for step in range(1, 10) if 10 * share > step),
                f"count {min(4, self.counts[code].bit_length())}",
                f"rank {ranked.index(code) if code in ranked else 'last'}",
                f"near {local}",
                f"dateline {code == self.dateline if self.dateline else 'none'}",
                f"beside {code in beside} {len(beside - {code}) > 0}",
                f"person {is_person}",
            ]
            # The labelled articles are American, and so are most of those whom they quote.
            side = "US" if code == "US" else "abroad"
            found[code] = [*shared, *(f"{side} {own}" for own in dict.fromkeys([*shared, *words]))]
        return found


@lru_cache(maxsize=TEXTS_KEPT)
def geography(text: str) -> Geography:
    return Geography(name_tokens(text))
