"""What kind of question was asked, and whose views it asks for."""

import re
from dataclasses import dataclass

from whosays.core.errors import InputError
from whosays.core.terms import LONGEST_QUESTION, all_words, content_words

YES_NO, OPEN = "yes-no", "open"
_OPEN = re.compile(
    r"\W*(?:(?:at|in|on|to|for|from|by|with|of|since|under)\s+)?"
    r"(?:who|whom|whose|what|which|when|where|why|how|describe|explain|list|tell me)\b",
    re.I,
)
_AUXILIARIES = (
    "am|is|are|was|were|do|does|did|has|have|had"
    "|should|shall|must|ought|can|could|will|would|may|might"
)
_STATEMENT = re.compile(rf"(.+?) ({_AUXILIARIES}) (.+?)[.!?]*", re.I)
_VIEW = r"(?:opinion|view|position|stance|reaction|response|attitude|take)s?"
_WHO_SAYS = re.compile(r"who (?:says|thinks|believes|claims|argues)(?: that)? (?P<rest>.+)", re.I)
_IN_THE_VIEW_OF = [
    re.compile(pattern, re.I)
    for pattern in (
        r"(?:according to|in the (?:view|opinion) of) (?P<source>[^,]+), (?P<rest>.+)",
        r"(?P<rest>.+?),? according to (?P<source>.+?)\W*",
        r"(?:do|does|did) (?P<source>.+?) "
        r"(?:think|believe|say|feel|agree(?! with))(?: that)? (?P<rest>.+)",
    )
]
_TAKES_A_SIDE = re.compile(
    r"(?:do|does|did) (?P<source>.+?) (?:(?P<pro>support|back|approve of|favou?r|welcome|agree with"
    r"|endorse)|oppose|disapprove of|object to|disagree with) (?P<matter>.+?)\W*",
    re.I,
)
# "Does X support terrorism?" is a charge that everyone may answer, not a request for X's view.
_CHARGE = re.compile(r"terror|extremis|militant|militia|rebel|insurgen|violence|racis", re.I)
_ASKS_FOR_VIEWS = [
    re.compile(pattern, re.I)
    for pattern in (
        r"how (?:do|does|did|has|have) (?P<source>.+?) "
        r"(?:feel|felt|regard|view|see|react|respond)\w*\b",
        r"what (?:do|does|did|has|have) (?P<source>.+?) "
        r"(?:think|say|said|want|believe|feel|make of)\b",
        rf"what (?:is|was|are|were) the {_VIEW} of (?P<source>.+?) "
        r"(?:on|about|to|towards?|regarding)\b",
        rf"what(?:['’]s| is| was| are| were) "
        rf"(?P<source>(?!the {_VIEW})[\w .-]{{2,40}}?)(?:['’]s?)? {_VIEW}\b",
        r"where (?:do|does|did) (?P<source>.+?) stand\b",
        r"how .+ (?:viewed|seen|regarded|received|looked upon) by (?P<source>.+?)\W*$",
    )
]
# No one speaker can answer this with yes or no, so it asks for the range of their views.
_OF_ONE_MIND = re.compile(
    r"(?:is|are|was|were) (?P<source>.+?) (?:unanimous|united|divided|split|agreed) "
    r"(?:in|on|over|about|against)\b",
    re.I,
)
_ANYONE = {"people", "anyone", "anybody", "everyone", "you", "we", "world", "others", "sources"}
_ABOUT_OPINION = re.compile(
    rf"\b(?:{_VIEW}|feel|think|regard|support|oppos|critici|approv|why\b)", re.I
)


@dataclass(frozen=True)
class Question:
    text: str
    kind: str
    asked: str  # what the models read
    source: str | None = None

    @property
    def seeks_opinion(self) -> bool:
        return self.kind == YES_NO or bool(self.source or _ABOUT_OPINION.search(self.text))


def parse_question(typed: str) -> Question:
    text = " ".join(typed.encode(errors="replace").decode().split())
    if len(text) > LONGEST_QUESTION:
        raise InputError(
            f"the question is too long; ask one thing, in {LONGEST_QUESTION} characters at most"
        )
    if not content_words(text):
        raise InputError(
            'the question names no subject; ask something like "Was the election fair?"'
        )
    if found := _WHO_SAYS.fullmatch(text):
        return Question(text, YES_NO, _as_question(found["rest"]))
    for pattern in _IN_THE_VIEW_OF:
        if (found := pattern.fullmatch(text)) and content_words(found["rest"]):
            if _OPEN.match(found["rest"]):
                return Question(text, OPEN, text, _named(found["source"]))
            return Question(text, YES_NO, _as_question(found["rest"]), _named(found["source"]))
    if found := _OF_ONE_MIND.match(text):
        return Question(text, OPEN, text, _named(found["source"]))
    if _OPEN.match(text) and not text.startswith("WHO "):
        found = next(filter(None, (pattern.match(text) for pattern in _ASKS_FOR_VIEWS)), None)
        return Question(text, OPEN, text, found and _named(found["source"]))
    if (found := _TAKES_A_SIDE.fullmatch(text)) and not _CHARGE.search(found["matter"]):
        asked = f"Should {found['matter']} be {'supported' if found['pro'] else 'opposed'}?"
        return Question(text, YES_NO, asked, _named(found["source"]))
    return Question(text, YES_NO, _as_question(text))


def _named(source: str) -> str | None:
    return None if set(content_words(source)) <= _ANYONE and source != "US" else source


def _as_question(text: str) -> str:
    """ "Sanctions should end" as "Should sanctions end?"."""
    inverted = re.fullmatch(f"(?:{_AUXILIARIES})n?", all_words(text)[0])
    parts = None if inverted else _STATEMENT.fullmatch(text)
    if parts:
        subject = re.sub(r"^(?:The|An?|We|It|There|This)\b", lambda word: word[0].lower(), parts[1])
        text = f"{parts[2]} {subject} {parts[3]}"
    return text[0].upper() + text[1:].rstrip(".!? ") + "?"
