"""What an article's opening says of where it was written, and who published it."""

import re
from collections import Counter

from whosays.lexicon.gazetteer import TOWNS
from whosays.lexicon.outlets import OUTLETS, PRESS, Outlet
from whosays.lexicon.places import places_in
from whosays.pipeline.name_tokens import NameTokens

_OPENING, _AFTER_A_HEADING = 330, 700  # characters
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]{0,6}\.?"
_DATE = rf"(?:{_MONTH} \d\d?|\d\d? {_MONTH})(?!\w)"
_PAUSE = re.compile(r"\s*(?:,|\(|--?|—|–|:)")
_DATED = re.compile(rf"(?:, [\w ]{{2,25}})?[,.]? +{_DATE}|\s*\([\w .-]+\)\s*[-—–]")
_NAME = r"[A-Z][\w.]*(?:[ -][A-Z]\w+){0,3}|dpa"
# "(Reuters) -", "Oct. 8 Kyodo --" and "Feb 12 Sapa", and not "the Press Trust of India (PTI) said".
_CREDIT = re.compile(
    rf"\(({_NAME})\) *[-—–:]|{_DATE},? \(?({_NAME})\)?(?= *[-—–:]|\s*\n)|{_DATE} (\w+) [A-Z]{{2}}"
)
# How a monitoring service heads what it reprints.
_REPRINT = re.compile(r"(?m)^\s*(?:Text of|Excerpts? from) .{0,200}\b(?:by|in|from) (.{3,80})")
_MEDIUM = re.compile(r"\b(?:news agency|newspaper|daily|weekly|magazine|radio|TV|television)\b")


def publisher(text: str) -> Outlet | None:
    """The agency that the dateline credits, or the outlet that a reprint's heading names."""
    opening = text[:_AFTER_A_HEADING]
    for credit in _CREDIT.finditer(opening):
        if outlet := OUTLETS.get(credit[1] or credit[2] or credit[3]):
            return outlet
    if (heading := _REPRINT.search(opening)) and (medium := _MEDIUM.search(heading[1])):
        named = next(filter(None, map(OUTLETS.get, heading[1].split())), None)
        places = places_in(heading[1][: medium.start()])
        return named or (Outlet(places[0][1].code, PRESS) if places else None)
    return None


def dateline(tokens: NameTokens, counts: Counter[str]) -> str | None:
    """The country that the story is sent from. `counts` has how often it names each."""
    for number, (first, end, place) in enumerate(tokens.places):
        span, codes = tokens.span(first, end), place.code.split()
        if span.end > _AFTER_A_HEADING:
            break
        if not codes or place.form not in (TOWNS, "seats", "cities"):
            continue
        opens_a_line = not tokens.text[: span.start].rpartition("\n")[2].strip()
        if opens_a_line and _DATED.match(tokens.text, span.end):
            return max(codes, key=counts.__getitem__)
        opens = first == 0 or not tokens.words[first - 1][0].isalpha()
        is_a_city = (place.form != TOWNS or span.of(tokens.text).isupper()) and len(codes) == 1
        is_early = number < 3 and span.end < _OPENING
        if opens and is_a_city and is_early and _PAUSE.match(tokens.text, span.end):
            return place.code
    return None
