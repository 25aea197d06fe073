"""Who an agent is, as far as one article tells."""

import re
from collections import Counter
from dataclasses import replace

from whosays.core.analysis import WRITER, Agent
from whosays.core.document import Document
from whosays.core.mention import Mention
from whosays.core.terms import all_words, folded
from whosays.lexicon.people import FULL_GIVEN_NAMES
from whosays.lexicon.places import BODIES, COUNTRIES, PLACES, country_code, places_in
from whosays.pipeline import descriptions
from whosays.pipeline.names import BODY_WORDS, Name, is_title
from whosays.pipeline.occurrences import occurrences

PERSON, BODY, DESCRIBED, UNNAMED = "person", "body", "described", "unnamed"
GOVERNMENT = "government"
_ARTICLE = re.compile(r"^(?:the|an?|this|that|these|those|its|his|her|their|our)\s+", re.I)
_CLAUSE = re.compile(r"\s*(?:,|\s[-–—(]|\s(?:who|which|that)\s).*")
_THE_STATE = {
    "government",
    "administration",
    "authorities",
    "side",
    "regime",
    "leadership",
    "of",
    "s",
}
_DOMESTIC = re.compile(
    r"\b(?:government|minist(?:er|ry)|foreign office|opposition|ruling|parliament|premier)\b", re.I
)
_VAGUE = set(
    """some many most few all both others other people those these one another anyone everyone
    someone anybody everybody nobody no none several each of them""".split()
)
_PEOPLES = re.compile(r"(?:ans|ats|ists|is|ves|als|ims)$")
_EXECUTIVE = re.compile(r"\b(?:president|minister|secretary|premier|ambassador|spokes)", re.I)
_AT_HOME = re.compile(r"\b(?:secretary|spokes)", re.I)  # unlike a president, who makes news abroad
_NAME_PART = re.compile(r"\w+(?:-\w+|['’]\w{2,})*")
_WITHIN_A_SENTENCE = re.compile(r"[a-z,]\s+$")
_LONGEST_NAME = 8  # words
_LONGEST_PRONOUN = 10  # characters, with a mark on each side
_DESKS = set(
    """admin anonymous board bureau contributor contributors correspondent correspondents desk
    editor editorial editors newsroom reporter reporters staff team writer writers""".split()
)


def name_key(name: str) -> tuple[str, ...]:
    return tuple(
        word for word in all_words(folded(name).replace(".", "")) if word not in ("the", "s")
    )


def of_writer(document: Document) -> Mention:
    author, outlet = document.author, document.outlet
    name = author or outlet or f"the writer of {document.id}"
    if author and outlet and _is_a_desk(author) and outlet not in author:
        name = f"{author} ({outlet})"  # every paper has its own editorial board
    is_known = bool(author or outlet)
    return Mention(
        document.id,
        WRITER,
        name,
        WRITER,
        (WRITER, *name_key(name)) if is_known else (WRITER,),
        country_code(document.country or ""),
        speaks_for=outlet if author else None,
        is_local=not is_known,
        speaks=True,
    )


def _is_a_desk(byline: str) -> bool:
    words = name_key(byline)
    has_a_person = len(Name.of(byline.title()).personal) > 1 or "," in byline
    return not _DESKS.isdisjoint(words) and (
        (words[-1] in _DESKS and len(words) < 3) or not has_a_person
    )


def of_nobody(document: Document, agent: str) -> Mention:
    name, key = "an unnamed speaker", (UNNAMED, agent)
    return Mention(document.id, UNNAMED, name, "individual", key, is_local=True)


def of_name(document: Document, typed: str) -> Mention:
    """Whom a user names as a speaker in this document."""
    kind = "individual" if Name.of(typed).personal else "organization"
    return of_agent(document, Agent(typed, typed, kind, ()))


def of_agent(document: Document, agent: Agent) -> Mention:
    name = Name.of(agent.name)
    if name.pronoun:
        return of_nobody(document, agent.id)
    mentions = [mention.words(document.text) for mention in agent.mentions]
    genders = {
        Name.of(mention).pronoun for mention in mentions if len(mention) < _LONGEST_PRONOUN
    } & {"m", "f"}
    if is_title(title := _ARTICLE.sub("", name.written)):
        name = descriptions.title_holder(document.text, title) or Name.of(title.lower())
    name = replace(name, gender=name.gender or min(genders, key=str, default=None))
    is_person = name.gender or agent.type not in ("organization", "public")
    if (
        name.personal
        and not name.plural
        and (is_person or any(map(is_title, name.written.split())))
    ):
        return _person(document, agent, name, mentions)
    return _group(document, agent, name)


def _person(document: Document, agent: Agent, name: Name, mentions: list[str]) -> Mention:
    name = descriptions.fullest_name(document.text, name)
    said = descriptions.describe(document.text, name.personal)
    if len(name.personal) > 1:
        own = [m for m in mentions if m.endswith(name.personal[-1]) or "," in m]
        said += [_NAME_PART.sub(lambda w: "" if w[0] in name.personal else w[0], m) for m in own]
    countries = Counter(filter(None, map(descriptions.country_of, said)))
    body = next(filter(None, map(descriptions.body_of, said)), None)
    is_international = body in BODIES and not BODIES[body].country
    kind = GOVERNMENT if any(map(descriptions.holds_office, said[:2])) else agent.type
    is_executive = any(_EXECUTIVE.search(d) and "former" not in d.lower() for d in said[:2])
    parts = [
        folded(part)
        for part in (FULL_GIVEN_NAMES.get(name.personal[0], name.personal[0]), name.personal[-1])
    ]
    return Mention(
        document.id,
        PERSON,
        " ".join(name.personal),
        "individual" if kind == "public" else kind,
        (PERSON, *(parts if len(name.personal) > 1 else [folded(name.personal[0])])),
        max(countries, key=countries.__getitem__, default=None),
        None if is_international else _domestic(document, " ".join(said), kind),
        body or (GOVERNMENT if is_executive else None),
        name.gender,
        descriptions.role_of(document.text, name.personal),
    )


def _domestic(document: Document, description: str, source_type: str) -> str | None:
    if found := _DOMESTIC.search(description):
        excluded = None if found[0].lower() == GOVERNMENT else "US"  # which has no ministers
        home = descriptions.home_country(document.text, excluded)
        country = home or descriptions.dateline_country(document.text)
        return country if country != excluded else None
    if source_type != GOVERNMENT:
        return None
    return descriptions.only_country(document.text) or (
        descriptions.dateline_country(document.text) if _AT_HOME.search(description) else None
    )


def _group(document: Document, agent: Agent, name: Name) -> Mention:
    written = _ARTICLE.sub(
        "", _CLAUSE.sub("", name.written) if " and " not in name.written else name.written
    )
    written = _spelled_out(document.text, written or name.written)
    if name.plural and not any(
        descriptions.country_of(written) == p.code for _, p in places_in(written)
    ):
        written = written.split(" in ")[0]  # "many countries in Asia" are "many countries"
    if set(name_key(written)) <= _VAGUE:
        return Mention(document.id, DESCRIBED, "unnamed people", "public", (DESCRIBED,))
    if written.isupper() and written.title() in PLACES:
        written = written.title()
    if written in BODIES:
        body = BODIES[written]
        kind = agent.type if body.country and agent.type == GOVERNMENT else "organization"
        return Mention(
            document.id, BODY, body.name, kind, (BODY, *name_key(body.name)), body.country
        )
    places = places_in(written)
    countries = {descriptions.country_of(part) for part in re.split(", | and ", written)} - {None}
    several = len(countries) > 1
    country = None if several else next(iter(countries), None)
    rest = written.replace(places[0][0][0], " ") if len(places) == 1 and country else written
    if len(places) == 1 and _is_the_state(places[0][0][0], rest):
        return _government(document, places[0][1].code)
    likely = None if country or several else _domestic(document, written, agent.type)
    if likely and name_key(written) == (GOVERNMENT,):
        return _government(document, likely)
    is_a_people = written in PLACES and PLACES[written].form == "demonyms"
    words = written.split()
    if not words[0].isupper() and _has_a_needless_capital(document.text, words):
        words[0] = words[0].lower()
    shown = " ".join(words[:_LONGEST_NAME]) + ("…" if len(words) > _LONGEST_NAME else "")
    kind = BODY if _names_a_body(words) else DESCRIBED
    mention = Mention(
        document.id,
        kind,
        shown,
        "public" if is_a_people else agent.type,
        (kind, country or likely or "", *name_key(rest)),
        country,
        likely,
    )
    if (
        kind == DESCRIBED
        and not name.plural
        and not name.proper
        and words[-1].lower() not in BODY_WORDS
    ):
        return mention._replace(is_local=True)
    return mention


def _names_a_body(words: list[str]) -> bool:
    """ "Fair Vote League" and "Peru's health ministry" do. "Many Democrats" and "a poll" do not."""
    head = re.split(" (?:of|for|on|to|in) ", " ".join(words))[0].split()
    if head[-1].lower() in BODY_WORDS | {"embassy"}:
        return any(word[0].isupper() for word in words)
    return (
        words[0][0].isupper()
        and head[-1][0].isupper()
        and not (is_title(head[-1]) or "and" in head or _PEOPLES.search(head[-1]))
    )


def _is_the_state(place: str, rest: str) -> bool:
    form, words = PLACES[place].form, set(name_key(rest))
    if form in ("states", "cities") or place == "Georgia":
        return False
    return words <= _THE_STATE and (bool(words) or form != "demonyms")


def _government(document: Document, code: str) -> Mention:
    return Mention(
        document.id, BODY, COUNTRIES[code].government, GOVERNMENT, (BODY, code, GOVERNMENT), code
    )


def _has_a_needless_capital(text: str, words: list[str]) -> bool:
    """Whether the first word has its capital only because it starts a sentence."""
    if any(word[0].isupper() for word in words[1:2]) or places_in(words[0]):
        return False
    starts = (found.start for found in occurrences(text, (words[0],)))
    return not any(_WITHIN_A_SENTENCE.search(text, max(0, at - 20), at) for at in starts)


def _spelled_out(text: str, name: str) -> str:
    """ "MDC" as "Movement for Democratic Change", where the article has "... Change (MDC)"."""
    if not name.isupper() or name in BODIES or name in PLACES or len(name) > 8:
        return name
    defined = [
        start - 2
        for start, end in occurrences(text, (name,))
        if start > 1 and text[start - 1] + text[end : end + 1] in ("()", "[]")
    ]
    words = text[max(0, defined[0] - 120) : defined[0]].split() if defined else []
    for start in reversed(range(len(words))):
        if "".join(word[0] for word in words[start:] if word[0].isupper()) == name:
            return " ".join(words[start:])
    return name


def canonical_name(typed: str) -> str:
    """What a source that a user calls "Beijing", "EU" or "President Mugabe" is called here."""
    name = Name.of(_ARTICLE.sub("", typed.strip()) or typed)
    if name.personal:
        return " ".join(name.personal)
    return (
        _group(Document("", ""), Agent("", name.written, GOVERNMENT, ()), name).name
        if name.proper
        else typed
    )
