"""What an article says about a name: the titles before it and the apposition after it."""

import re
from collections import Counter
from functools import lru_cache
from itertools import dropwhile

from whosays.core.terms import STOP_WORDS
from whosays.lexicon.calendar import CALENDAR
from whosays.lexicon.people import OFFICES
from whosays.lexicon.places import BODIES, PLACES, bodies_in, places_in
from whosays.pipeline.names import BODY_WORDS, Name, is_title
from whosays.pipeline.occurrences import TEXTS_KEPT, occurrences

_OCCURRENCES = 4
# Between commas, or before a full stop: "the chairman of the trade committee".
_ROLE = re.compile(
    r",\s+(?:who\s+is\s+)?(?:(?:the|an?)\s+|(?=[a-z]|[\w.]+['’]s\s))"
    r"([^,;:\"“”()—–\n]{3,90}?)(?=,|;|\s+who\s|(?<=[a-z]{3})(?<!Sen|Rep|Gov|Gen|Mrs)\.(?:\s|$))"
)
_FINITE = re.compile(
    r"^(?:\w+ing|\w+ed\s+(?:by|to|as|the|an?)|and|or|but|as|in|on|at|to|with|for|like|wh\w+)\b"
    r"|\b(?:is|are|was|were|ha[sd]|have|will|would|should|did|does|said|says|told)\b"
    r"|\b[a-z]+ed\s+(?:the|an?|that|to|[A-Z])"
)
_ROLE_HEAD = 6  # words, among which the title stands
_COURTESIES = {"mr", "mrs", "ms", "miss", "dr", "sir", "dame", "madam", "comrade", "cde"}
_JOINERS = {"of", "for", "the", "and"}
_ROLE_WORDS = set(
    """former opposition ruling foreign prime senior top government party press national security
    shadow interim acting outgoing assistant ministry majority minority presidential
    environment defense defence finance interior information trade observer mission team
    campaign""".split()
)
_APPOSITION = re.compile(
    r",\s+((?:the|an?|who (?:is|heads|leads|chairs)|[\w.'’-]+['’]s"
    r"|[A-Z][\w.-]*|[a-z]+ (?:of|for|at))\b"
    r"[^,;:\"“”]{0,90})|\s+(of\s+(?:the\s+)?(?:[A-Z][\w.-]*\s*){1,5})|\s*\(([RDI]-[\w. ]+)\)"
)
_INTRODUCTION = re.compile(
    r"\b(?:[Tt]he|An?|[A-Z][\w.'’]+) "
    r"(?:(?!said |told |with )[\w'’-]+ ){0,9}[\w'’-]+(?=,$)"
)
# "..., head of Greenwatch, a Lima charity, said"
_SECOND_APPOSITION = re.compile(r"(?<=[^\W\d_]),\s+((?:an?|one of)\s[^,;:\"“”]{0,70})")
_ENVOY = re.compile(r"\b(?:ambassador|representative|envoy|commissioner)$", re.I)
_SENTENCE_END = re.compile(r"(?<=[a-z]{4})\. .*|\s(?:said|says|told|has|was|who)\b.*")
# These offices exist under this name in the United States alone.
_AMERICAN = re.compile(
    r"\b(?:(?<!Under )Secretary of (?:State(?! for)|Defense|the Treasury)"
    r"|(?:Defense|Treasury) Secretary"
    r"|Sen\.|Rep\.|Gov\.|Congress(?:wo)?man|House Speaker|(?:Majority|Minority) (?:Leader|Whip)"
    r"|(?<!Social )(?<!Liberal )(?<!Christian )Democrats?\b|Republicans?\b(?! Guard)|[RDI]-[A-Z])"
)
_ABOUT = re.compile(
    r"(?:\b(?:to|on|against|with|over)\s+(?:the\s+)?|anti-|pro-"
    r"|(?:ambassador|representative|envoy) in (?:the )?)$",
    re.I,
)
_BODY_NAME = re.compile(r"[A-Z][\w.&'’-]*(?:\s+(?:(?:of|for|on)\s+(?:the\s+)?)?[A-Z][\w.&'’-]*)*")
_CAPITALS, _OPENING = re.compile(r"\b[A-Z]{3,}\b"), 330  # characters
_DATELINE = re.compile(r"\s*(?:,|\(|--?|—|–|:)")


def fullest_name(text: str, name: Name) -> Name:
    """A surname's full name, if the article gives only one, or only one with a title."""
    if len(name.personal) != 1:
        return name
    leads = (_lead(text, found.start) for found in occurrences(text, name.personal))
    fuller = [Name.of(f"{lead} {name.personal[0]}") for lead in dict.fromkeys(leads)]
    fitting = [
        other
        for other in fuller
        if len(other.personal) > 1 and len({name.gender, other.gender} - {None}) < 2
    ]
    titled = [other for other in fitting if any(map(is_title, other.written.split()))]
    for choice in (fitting, titled):
        if len({other.personal[0] for other in choice}) == 1:
            return choice[0]
    return name


def describe(text: str, personal: tuple[str, ...]) -> list[str]:
    """The words around a person's name, without the name."""
    found = []
    for occurrence in occurrences(text, personal)[:_OCCURRENCES]:
        after = _APPOSITION.match(text, occurrence.end)
        apposition = " ".join(after[after.lastindex or 0].split()) if after else ""
        own = _SENTENCE_END.sub("", apposition)
        if after and own == apposition and (more := _SECOND_APPOSITION.match(text, after.end())):
            own += f", {_SENTENCE_END.sub('', ' '.join(more[1].split()))}"
        found += [_lead(text, occurrence.start) or _introduction(text, occurrence.start), own]
    return [description for description in found if description]


def _introduction(text: str, end: int) -> str:
    """ "The head of Peru's observers", before ", Ana Ruiz"."""
    found = _INTRODUCTION.search(" ".join(text[max(0, end - 120) : end].split()))
    return found[0] if found and any(map(is_title, found[0].split())) else ""


def role_of(text: str, personal: tuple[str, ...]) -> str | None:
    """The fullest description that has a title in it: "chairman of the trade committee"."""
    roles: list[list[str]] = []
    for start, end in occurrences(text, personal)[:_OCCURRENCES]:
        if (after := _ROLE.match(text, end)) and not _FINITE.search(after[1]):
            words = after[1].split()
            roles += [words] * any(map(is_title, words[:_ROLE_HEAD]))
        words = list(dropwhile(_is_no_part_of_a_role, _lead(text, start).split()))
        while words and not is_title(words[-1]) and words[-2:-1] != ["of"]:
            words.pop()  # a given name, before a surname
        roles += [words] * any(map(is_title, words))
    return " ".join(sorted(roles, key=lambda words: -len(words))[0]) if roles else None


def _is_no_part_of_a_role(word: str) -> bool:
    plain = word.lower().strip(".“\"‘'(")
    return plain in _COURTESIES or (plain in STOP_WORDS and word != "US") or word in CALENDAR


@lru_cache(maxsize=TEXTS_KEPT)
def _countries_named(text: str) -> list[str]:
    return [place.code for _, place in places_in(text)]


def _lead(text: str, end: int) -> str:
    before = re.split(r"\n\s*\n", text[max(0, end - 140) : end])[-1]
    kept: list[str] = []
    for word in reversed(before.split()[-12:]):
        ends_sentence = (
            word.endswith(".") and len(word) > 2 and "." not in word[:-1] and not is_title(word)
        )
        belongs = word[0].isupper() or is_title(word) or word in _ROLE_WORDS or word in _JOINERS
        belongs |= word == "to" and bool(_ENVOY.search(before[: before.rfind(" to ")]))
        if ends_sentence or not belongs or word[-1] in ',;:"”)!?':
            break
        if word == "and" and not (kept and is_title(" ".join(kept[:3]).split()[-1])):
            break
        kept.insert(0, word)
    return " ".join(kept[kept.index("and") + 1 :] if "and" in kept else kept)


def country_of(description: str) -> str | None:
    for found, place in places_in(description):
        if not _ABOUT.search(description[: found.start()]) and found[0] != "Georgia":
            return place.code
    if _AMERICAN.search(description):
        return "US"
    return next((body.country for _, body in bodies_in(description) if body.country), None)


def holds_office(description: str) -> bool:
    words = set(re.findall(r"[a-z]+", description.lower()))
    private = words & {"former", "ex", "opposition", "candidate", "shadow", "retired"}
    ambiguous = {
        "president",
        "secretary",
        "general",
        "justice",
        "attorney",
        "official",
        "representative",
    }
    return bool(words & OFFICES - ambiguous) and not private


def body_of(description: str) -> str | None:
    """The body that someone so described speaks for."""
    if not any(map(is_title, description.split())) or re.search(r"\b[Ff]ormer\b", description):
        return None
    untitled = " ".join(";" if is_title(word) else word for word in description.split())
    for found in _BODY_NAME.finditer(untitled):
        words = list(dropwhile(lambda word: word.lower() in STOP_WORDS, found[0].split()))
        name = re.sub(r"['’]s$|(?<=[a-z])\.$", "", " ".join(words))
        head = re.split(" (?:of|for|on) ", name)[0].rpartition(" ")[2]
        if name in BODIES:
            return BODIES[name].name
        is_country = name in PLACES and PLACES[name].form == "names"
        if len(words) > 1 and head.istitle() and head.lower() in BODY_WORDS and not is_country:
            return name
    return None


@lru_cache(maxsize=TEXTS_KEPT)
def title_holder(text: str, title: str) -> Name | None:
    """Who "the president" is, in an article that gives the title to one person alone."""
    titled = rf"(?<!Vice )(?<![Ff]ormer )\b{re.escape(title.title())}\s+"
    found = re.findall(titled + r"((?:[A-Z][\w-]+\s*){1,3})", text)
    names = [name for written in found if (name := Name.of(f"{title} {written}")).personal]
    return names[0] if len({name.surname for name in names}) == 1 else None


@lru_cache(maxsize=TEXTS_KEPT)
def only_country(text: str) -> str | None:
    """The country of a domestic story, which names no other."""
    codes = set(_countries_named(text))
    if len(codes) < 2 and "US" not in codes and _AMERICAN.search(text):
        codes.add("US")
    return min(codes) if len(codes) == 1 else None


@lru_cache(maxsize=TEXTS_KEPT)
def dateline_country(text: str) -> str | None:
    """The country that a story is sent from, if it is also among those that the story is about."""
    if not (code := _dateline(text)):
        return None
    counts = Counter(_countries_named(text))
    return code if counts[code] >= max(1, max(counts.values(), default=0) / 2) else None


def _dateline(text: str) -> str | None:
    opening = _CAPITALS.sub(lambda word: word[0].title(), text[:_OPENING])
    for match, place in places_in(opening)[:3]:
        if place.form in ("seats", "cities") and _DATELINE.match(opening, match.end()):
            return place.code
    return None


@lru_cache(maxsize=TEXTS_KEPT)
def home_country(text: str, excluded: str | None = None) -> str | None:
    """Where an article's unnamed "government" is: the country that it is mostly about."""
    codes = [*_countries_named(text), *[_dateline(text)] * 3]
    counts = Counter(code for code in codes if code not in (None, excluded))
    leaders = counts.most_common(2)
    if leaders and leaders[0][1] >= max(2, 2 * sum(count for _, count in leaders[1:])):
        return leaders[0][0]
    return None
