"""What a question is about: its names with their other forms, its other words, and its years."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

from whosays.core.terms import STOP_WORDS, all_words, stems
from whosays.lexicon.common_words import is_common
from whosays.lexicon.people import GENDERS
from whosays.lexicon.places import BODIES, COUNTRIES, PLACES, bodies_in, places_in
from whosays.models.stance_model import StanceModel
from whosays.pipeline.names import is_title

_WORD = re.compile(r"(?:[A-Za-z]\.){2,}|[^\W_]+|[,;:'’]")
# "By 2050" and "since 1990" do not say when the thing asked about took place.
_YEAR = re.compile(r"(?i)(?<!by )(?<!since )(?<!until )(?<!before )(?<!after )\b(?:19|20)\d\d\b")
_CAPITALIZED = re.compile(r"(?<=[\w,] )[A-Z][a-z]{3,}")
_COMMONEST, _RAREST = -6.0, -14.0  # log frequencies, between which a word's weight goes up to 1
_MOSTLY_CAPITALIZED = 2.0  # in log frequency
USUAL_PRESENCE = 0.75


@dataclass(frozen=True)
class Term:
    written: str
    forms: tuple[str, ...]  # any of which an article may use for it
    weight: float  # high if it is rare, and articles on the subject can be expected to have it
    is_name: bool = False
    country: str | None = None
    is_needed: bool = False  # no collection that lacks it can be on the subject
    is_known: bool = False  # as a word of English or a place, so it is no misspelling

    @property
    def key(self) -> str:
        return self.country or " ".join(stems(self.written)) or self.written.lower()


@dataclass(frozen=True)
class Subject:
    names: tuple[Term, ...]  # the weightiest first
    words: tuple[Term, ...]  # likewise
    years: tuple[int, ...]

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.names + self.words


def subject_of(question: str, model: StanceModel) -> Subject:
    """The model has how common each word is, and how often answering articles use it."""
    years = tuple(map(int, _YEAR.findall(question)))
    presence, terms = model.settings.get("presence", {}), {}
    for term in _terms(_recased(_YEAR.sub(",", question), model), model):
        common = max(model.log_frequency(form) for form in term.forms)
        rarity = min(1, max(0.05, (_COMMONEST - common) / (_COMMONEST - _RAREST)))
        weight = rarity * presence.get(term.key, USUAL_PRESENCE) ** 2
        is_known = term.written in PLACES or is_common(term.written) or common > _RAREST
        terms[term.key] = replace(term, weight=weight, is_known=is_known)
    ordered = sorted(terms.values(), key=lambda term: -term.weight)
    names, words = (tuple(t for t in ordered if t.is_name == named) for named in (True, False))
    return Subject(names, words, years)


def names_in(text: str) -> list[str]:
    """The capitalized words that start no sentence, and are no title or given name."""
    return [w for w in _CAPITALIZED.findall(text) if w not in GENDERS and not is_title(w)]


def is_rare_name(word: str, model: StanceModel) -> bool:
    """Too rare in general English to belong to many stories."""
    is_rare = max(map(model.log_frequency, (word, word.lower()))) < _RAREST
    return is_rare and word not in GENDERS and word not in PLACES


def _recased(question: str, model: StanceModel) -> str:
    """Capitals say which words are names, unless the question has none or nothing but."""
    first, _, rest = question.partition(" ")
    words = [word for word in re.findall(r"[^\W\d_]+", rest) if word.lower() not in STOP_WORDS]
    is_title_case = len(words) > 2 and all(word[0].isupper() for word in words)
    if rest != rest.lower() and not is_title_case:
        return f"{_usual_case(first, model)} {rest}"
    lowered = re.sub(r"[^\W_]+", lambda word: _usual_case(word[0], model), question)
    return _known_names().sub(lambda name: _spellings()[name[0].lower()], lowered)


def _usual_case(word: str, model: StanceModel) -> str:
    lower = word.lower()
    if lower in STOP_WORDS or is_common(lower):
        return lower
    capitalized = max(word.capitalize(), word.upper(), key=model.log_frequency)
    gain = model.log_frequency(capitalized) - model.log_frequency(lower)
    is_a_place = word.capitalize() in PLACES and model.log_frequency(lower) < _RAREST
    return word.capitalize() if is_a_place else capitalized if gain > _MOSTLY_CAPITALIZED else lower


@cache
def _spellings() -> dict[str, str]:
    """The places and bodies that are names in any case."""
    return {n.lower(): n for n in (*BODIES, *PLACES) if " " in n or "." in n} | {"the us": "the US"}


@cache
def _known_names() -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(_spellings(), key=len, reverse=True)))
    return re.compile(rf"(?i)\b(?:{choices})(?!\w)")


def _terms(text: str, model: StanceModel) -> Iterator[Term]:
    for found, body in bodies_in(text):
        forms = [spelling for spelling, other in BODIES.items() if other == body]
        yield Term(found[0], _distinct(forms), 0, True, is_needed=True)
        text = text.replace(found[0], ",")
    for found, place in places_in(text):
        if place.form in ("cities", "states"):
            yield Term(found[0], (found[0],), 0, True, is_needed=True)
        else:
            # American papers may never name their country.
            own, is_needed = _country_forms(place.code), place.code != "US"
            yield Term(found[0], own, 0, True, place.code, is_needed)
        if place.form == "seats" and " " in found[0]:  # "the White House" is more than its country
            yield Term(found[0], (found[0],), 0, True)
        text = re.sub(rf"\b{re.escape(found[0])}(?!\w)", ",", text)
    for is_name, run in groupby(_WORD.findall(text), _may_be_a_name):
        words = [word for word in run if word[0].isalnum() and word.lower() not in STOP_WORDS]
        if is_name and words:
            proper = _telling_part(words, model)
            name = proper or " ".join(words)  # which may be worded in other ways
            yield Term(name, _with_and_without_stops(name), 0, True, is_needed=bool(proper))
            words = [word for word in words if word not in name.split() and word not in GENDERS]
        yield from (Term(word.lower(), (word.lower(),), 0) for word in words if len(word) > 1)


def _may_be_a_name(word: str) -> bool:
    return len(word) > 1 and word[0].isupper() and not is_title(word)


def _telling_part(words: list[str], model: StanceModel) -> str | None:
    """ "Velmar" of "Velmar Dam" and "Ruiz" of "Ana Ruiz", but none of "Fair Vote League"."""
    proper = [
        word
        for word in words
        if _usual_case(word, model)[0].isupper() or model.log_frequency(word.lower()) < _RAREST
    ]
    telling = [word for word in proper if word not in GENDERS or word == words[-1]]
    return min(telling, key=model.log_frequency, default=None)


def _with_and_without_stops(name: str) -> tuple[str, ...]:
    letters = name.replace(".", "")
    is_short = letters.isupper() and letters.isalpha() and len(letters) < 6
    return (letters, ".".join(letters)) if is_short else (name,)


@cache
def _country_forms(code: str) -> tuple[str, ...]:
    forms = [n for n, p in PLACES.items() if p.code == code and p.form not in ("cities", "states")]
    return _distinct([COUNTRIES[code].name, *forms])


def _distinct(forms: list[str]) -> tuple[str, ...]:
    """Without those that the full-text index finds by a shorter one."""
    kept: dict[str, str] = {}
    for form in sorted(forms, key=len):
        words = f" {' '.join(word.removesuffix('s') or word for word in all_words(form))} "
        if not any(shorter in words for shorter in kept):
            kept[words] = form
    return tuple(kept.values())
