"""A document's words as the name tagger reads them, with the places among them."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from whosays.core.span import Span
from whosays.lexicon.gazetteer import gazetteer
from whosays.lexicon.places import Place
from whosays.pipeline.form.furniture import hover_cards
from whosays.pipeline.occurrences import TEXTS_KEPT

_SHORT = """Mr Mrs Ms Dr Prof Sen Sens Rep Reps Gov Govs Gen Lt Col Maj Capt Sgt Adm Rev Hon Jr Sr
    St Ft Mt Inc Corp Co Ltd Atty Sec Supt Det Brig Cmdr Pres Ala Ariz Ark Calif Colo Conn Del Fla
    Ga Ill Ind Kan Ky La Md Mass Mich Minn Miss Mo Mont Neb Nev Okla Ore Pa Tenn Tex Va Vt Wash Wis
    Wisc Wyo""".split()
_TOKEN = re.compile(
    rf"(?=[A-Z])(?:(?:[A-Z]\.)+(?:Va\.)?|(?:{'|'.join(_SHORT)}|(?:MRS?|MS|DR|SEN|REP|GOV|GEN))\.)"
    r"|\w+(?:['’](?![sS]\b)\w+|&\w+)*|['’][sS]\b|\n\s*|--+|\S"
)
_BREAKS = frozenset(["\n", ".", "?", "!", "|", "•"])
_BEFORE, _AFTER = 18, 28  # tokens of a window
_SHORTEST_WRAPPED_LINE = 55  # characters
_LONGEST_PLACE = 5  # tokens


class PlaceAt(NamedTuple):
    first: int
    end: int
    place: Place


class Tags(NamedTuple):
    """Runs of tokens around one word. `names` is empty if that is no part of a person's name."""

    names: list[range]
    roles: list[range]
    affiliations: list[range]
    parties: list[range]
    homes: list[range]


class NameTokens:
    def __init__(self, text: str) -> None:
        self.cards = list(hover_cards(text))
        pieces, reached = [], 0
        for card in self.cards:
            pieces += [text[reached : card.start], " " * (card.end - card.start)]
            reached = card.end
        self.text = "".join([*pieces, text[reached:]])  # with the offsets of the original
        self.words: list[str] = []
        self.starts: list[int] = []
        self.capitalized: dict[str, list[int]] = defaultdict(list)
        line = 0
        for found in _TOKEN.finditer(self.text):
            word = found[0]
            if word[0] == "\n":
                is_full = found.start() - line >= _SHORTEST_WRAPPED_LINE and word.count("\n") == 1
                line, word = found.end(), "\n"
                if is_full:
                    continue
            elif word[0].isupper():
                self.capitalized[word.title()].append(len(self.words))
            self.words.append(word)
            self.starts.append(found.start())
        self.places = self._places()
        self.place_of = {at: one for one in self.places for at in range(one.first, one.end)}

    def span(self, first: int, end: int) -> Span:
        return Span(self.starts[first], self.starts[end - 1] + len(self.words[end - 1]))

    def within(self, span: Span) -> range:
        first = bisect_right(self.starts, span.start) - 1
        first += first < 0 or self.span(first, first + 1).end <= span.start
        return range(first, bisect_left(self.starts, span.end))

    def lower_case(self, word: str) -> list[int]:
        """Where a word in lower case stands."""
        return self._lower_case.get(word, [])

    @cached_property
    def _lower_case(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for at, word in enumerate(self.words):
            found[word].append(at)
        return found

    def window(self, anchor: int) -> range:
        """The tokens near this one in its sentence."""
        first, end = anchor, anchor + 1
        while first > max(0, anchor - _BEFORE) and self.words[first - 1] not in _BREAKS:
            first -= 1
        while end < min(len(self.words), anchor + _AFTER) and self.words[end] not in _BREAKS:
            end += 1
        return range(first, end)

    def _places(self) -> list[PlaceAt]:
        known, openings = gazetteer(), _openings()
        firsts = (
            at for word, own in self.capitalized.items() if _plain(word) in openings for at in own
        )
        found: list[PlaceAt] = []
        for first in sorted(firsts):
            if found and first < found[-1].end:
                continue
            for end in range(min(first + _LONGEST_PLACE, len(self.words)), first, -1):
                if self.words[end - 1][0].isupper():
                    name = _plain(self.span(first, end).words(self.text))
                    titled = name.title() if name.isupper() and len(name) > 3 else name
                    if place := known.get(name) or known.get(titled):
                        found.append(PlaceAt(first, end, place))
                        break
        return found


def _plain(name: str) -> str:
    if name.isascii():
        return name
    return unicodedata.normalize("NFKD", name.replace("’", "'")).encode("ascii", "ignore").decode()


@cache
def _openings() -> frozenset[str]:
    return frozenset(name.replace("-", " ").partition(" ")[0].title() for name in gazetteer())


@lru_cache(maxsize=TEXTS_KEPT)
def name_tokens(text: str) -> NameTokens:
    return NameTokens(text)
