"""Which sources a user means by "Straw", "the Japanese" or "EU countries"."""

import re
from collections.abc import Sequence

from whosays.core.mention import PERSON, name_key
from whosays.core.terms import stems
from whosays.lexicon.places import BODIES, COUNTRIES, EU_MEMBERS, bodies_in, country_code, places_in
from whosays.pipeline.names import Name, is_title
from whosays.sources.naming import COUNTRY, GROUP, NAME, SPEAKS_FOR, WORD, Roster, term
from whosays.sources.resolution import Source

_REGIONS = {
    "europe": ("Europe",),
    "africa": ("Sub-Saharan Africa",),
    "asia": ("Central Asia", "South Asia", "East Asia", "Southeast Asia"),
    "latin america": ("Latin America and the Caribbean",),
    "middle east": ("Middle East and North Africa",),
    "arab": ("Middle East and North Africa",),
}
_VAGUE = set(stems("most many ordinary other countries states members nations government people"))


def sources_meant(roster: Roster, phrase: str) -> set[Source]:
    if by_id := {source for source in roster.called(phrase) if source.id == phrase}:
        return by_id
    found: set[Source] = set()
    for part in re.split(r",? (?:and|or) |, ", phrase):
        found |= _meant(roster, re.sub(r"(?i)^the ", "", part.strip()))
    return found | set(roster.called(phrase))


def named_sources(roster: Roster, names: Sequence[str]) -> set[Source]:
    found: set[Source] = set()
    for name in names:
        if not (meant := sources_meant(roster, name)):
            raise roster.unknown(name)
        found |= meant
    return found


def members_of(roster: Roster, group: str) -> set[Source]:
    """The sources in one of the user's groups."""
    found = roster.candidates([term(GROUP, group)])
    return {source for source in found if name_key(group) in map(name_key, source.groups)}


def _meant(roster: Roster, phrase: str) -> set[Source]:
    named = roster.called(phrase)
    if people := {source for source in named if source.kind == PERSON}:
        return people
    if members := members_of(roster, phrase):
        return members
    office = re.fullmatch(r"(\w+) (?:of|for) (?:the )?(.+)", phrase)
    if (
        office
        and is_title(office[1])
        and (people := {s for s in _meant(roster, office[2]) if s.kind == PERSON})
    ):
        return people
    countries = _countries(phrase)
    bodies = {body.name for _, body in bodies_in(phrase)} | {source.name for source in named}
    everyone = roster.candidates(
        [*(term(COUNTRY, code) for code in countries), *(term(SPEAKS_FOR, b) for b in bodies)]
        + [term(NAME, body) for body in bodies]
    )
    found = {*named, *(source for source in everyone if source.country in countries)}
    found |= {s for s in everyone if s.name in bodies or s.speaks_for in bodies}
    # "EU ministers", and "observers from Peru and Chile", who have no one country.
    for source in (s for s in everyone if not s.is_named and not s.country):
        if countries & {place.code for _, place in places_in(source.name)} or bodies & {
            body.name for _, body in bodies_in(source.name)
        }:
            found.add(source)
    if found or countries:
        return found
    proper = set(stems(" ".join(Name.of(phrase).proper)))
    wanted = (proper or set(stems(phrase))) - _VAGUE
    everyone = roster.candidates([WORD + max(wanted, key=len)]) if wanted else []
    return {s for s in everyone if wanted <= set(stems(f"{s.name} {s.speaks_for or ''}"))}


def _countries(phrase: str) -> set[str]:
    bodies = {body.name for _, body in bodies_in(phrase)}
    if BODIES["EU"].name in bodies:
        return (
            set(EU_MEMBERS)
            if re.search(r"countr|states|members|nations|governments", phrase)
            else set()
        )
    places = places_in(phrase) or places_in(phrase.title())
    if places:
        rest = set(stems(phrase)) - {stem for found, _ in places for stem in stems(found[0])}
        is_a_body = any(
            word[0].isupper() and set(stems(word)) & rest - _VAGUE for word in phrase.split()[1:]
        )
        return set() if is_a_body else {place.code for _, place in places}
    if len(phrase) == 2 and (code := country_code(phrase)) in COUNTRIES:
        return {code}
    regions = [r for name, named in _REGIONS.items() if name in phrase.lower() for r in named]
    return set() if bodies else {c.code for c in COUNTRIES.values() if c.region in regions}
