"""Tells whether a phrase in a question is somebody in the collection, without analyzing anything.

So a question is read the same way, and keeps its corrections, however much has been analyzed.
"""

import re
from functools import partial

from whosays.answers.question import Question, parse_question
from whosays.core.mention import name_key
from whosays.core.scope import Scope
from whosays.core.terms import all_words, folded
from whosays.lexicon.common_words import is_common
from whosays.lexicon.people import TITLES
from whosays.lexicon.places import BODIES, COUNTRIES, PLACES
from whosays.pipeline.names import BODY_WORDS, is_title
from whosays.sources import edits
from whosays.store.corrections import sources_corrected
from whosays.store.database import Database
from whosays.store.full_text import document_frequency, ranked, scored, snippet

_GLANCE = 5  # documents in which to see how a name is written
_LISTED = {
    " ".join(all_words(name))
    for name in (*PLACES, *BODIES, *(country.region for country in COUNTRIES.values()))
} | {"europe", "european", "africa", "african", "asia", "asian", "arab", "latin america"}
_NATIONS = {"countries", "states", "nations", "members", "people"}
_SPEAKERS = TITLES | (BODY_WORDS - {"report", "project", "program", "fund", "service", "services"})
_OPENER = re.compile(r"(?i)^(?:(?:the|most|many|some|other) )+")
_BEFORE_THE_REST = re.compile(r" (?:of|from|in|at|for) (?:the )?")


def read_question(database: Database, typed: str) -> Question:
    """The question as it is asked of this collection."""
    return parse_question(typed, partial(is_known_source, database))


def is_known_source(database: Database, phrase: str) -> bool:
    """A country or listed body, a name that the user gave, or a speaker whom the articles name."""
    parts = re.split(r",? (?:and|or) |, ", phrase)
    return _is_known(database, phrase) or (
        len(parts) > 1 and all(_is_known(database, part) for part in parts)
    )


def _is_known(database: Database, phrase: str) -> bool:
    name = _OPENER.sub("", phrase)
    words = all_words(name)
    if not words:
        return False
    if " ".join(words) in _LISTED or (words[-1] in _NATIONS and " ".join(words[:-1]) in _LISTED):
        return True
    given = [*(edit.value for edit in edits.recorded(database)), *sources_corrected(database)]
    if name_key(name) in map(name_key, given):
        return True
    head = all_words(_BEFORE_THE_REST.split(name)[0])[-1:] or words[-1:]
    if _SPEAKERS & {head[0], head[0].removesuffix("s")}:
        return bool(document_frequency(database, head[0])) or words[0] in _LISTED
    is_titled = len(words) > 1 and is_title(words[0])
    if is_titled or (len(words) > 1 and name.istitle() and name == phrase):
        # Articles may give only the surname, or another title.
        return _is_a_name(database, words, False) or _is_a_name(database, words[-1:], False)
    return _is_a_name(database, words, name != phrase)


def _is_a_name(database: Database, words: list[str], has_an_article: bool) -> bool:
    name = " ".join(words)
    if not (written := _capitalized(database, words)):
        return False
    # A capital alone does not make "the Constitution", or "Science" in a headline, a speaker.
    may_be_a_thing = has_an_article or all(map(is_common, words))
    has_spoken = any(document_frequency(database, p) for p in (f"{name} said", f"said {name}"))
    return has_spoken or written.isupper() or not may_be_a_thing


def _capitalized(database: Database, words: list[str]) -> str:
    """The words as articles write them, if that is nearly always with capitals."""
    name = " ".join(words)
    pattern = re.compile(r"\b{}\b".format(r"\W+".join(map(re.escape, map(folded, words)))), re.I)
    found = [
        written
        for document in ranked(database, scored(database, [name], Scope()), _GLANCE)
        for written in pattern.findall(_unaccented(snippet(database, document, [name])))
    ]
    capitalized = [written for written in found if not written.split()[-1].islower()]
    return capitalized[0] if len(capitalized) > 0.75 * len(found) else ""


def _unaccented(text: str) -> str:
    return "".join(
        folded(letter).upper() if letter.isupper() else folded(letter) for letter in text
    )
