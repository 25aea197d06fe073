"""Countries, their regions, and bodies whose names do not say where they belong."""

import re
from typing import NamedTuple

from whosays.core.errors import InputError
from whosays.lexicon.tables import items, rows


class Country(NamedTuple):
    code: str
    name: str
    region: str
    government: str


class Place(NamedTuple):
    code: str
    form: str  # names, demonyms, seats, cities or states


class Body(NamedTuple):
    name: str
    country: str | None


def _country(row: dict[str, str]) -> Country:
    adjectives = [] if row["code"] == "US" else items(row["demonyms"])
    government = f"{[*adjectives, row['name']][0]} government"
    return Country(row["code"], row["name"], row["region"], government)


_COUNTRY_ROWS = rows("countries")
COUNTRIES = {row["code"]: _country(row) for row in _COUNTRY_ROWS}
PLACES = (
    {row["name"]: Place("US", "states") for row in rows("us-states")}
    | {
        spelling: Place(row["code"], form)
        for form in ("cities", "seats", "demonyms", "names")
        for row in _COUNTRY_ROWS
        for name in items(row[form])
        for spelling in ([name, f"{name}s"] if form == "demonyms" else [name, name.rstrip(".")])
    }
    | {country.name: Place(country.code, "names") for country in COUNTRIES.values()}
)
BODIES = {
    name: Body(row["name"], row["country"] or None)
    for row in rows("bodies")
    for name in (row["name"], *items(row["names"]))
}
# The international bodies that no governments set up.
PRIVATE_BODIES = frozenset(
    """World Economic Forum|International Committee of the Red Cross|Amnesty International
    |Human Rights Watch|Doctors Without Borders|Reporters Without Borders|Transparency International
    |Greenpeace|World Wide Fund for Nature|Oxfam|International Olympic Committee|FIFA""".replace(
        "\n    ", ""
    ).split("|")
)
EU_MEMBERS = frozenset(
    "AT BE BG HR CY CZ DK EE FI FR DE GR HU IE IT LV LT LU MT NL PL PT RO SK SI ES SE".split()
)
# These hold a country's name or adjective, and name something else.
DECOYS = (
    *(f"{part} America{n}" for part in ("Latin", "South", "Central", "North") for n in ("", "n")),
    *("African American", "African-American", "Native American", "New England", "Indian Ocean"),
)


def _any_of(names: list[str]) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<![\w.])(?=[A-Z])(?:{choices})(?!\w)")


_PLACE = _any_of([*PLACES, *DECOYS])
_BODY = _any_of(list(BODIES))
_BY_ANY_CASE = {name.lower(): place.code for name, place in PLACES.items() if place.form == "names"}


def places_in(text: str) -> list[tuple[re.Match[str], Place]]:
    return [(found, PLACES[found[0]]) for found in _PLACE.finditer(text) if found[0] in PLACES]


def bodies_in(text: str) -> list[tuple[re.Match[str], Body]]:
    return [(found, BODIES[found[0]]) for found in _BODY.finditer(text)]


def country_code(written: str) -> str | None:
    """The ISO code for a country's name. Any other two letters are taken as a code."""
    name = written.strip().lower()
    return _BY_ANY_CASE.get(name, name.upper() if len(name) == 2 and name.isalpha() else None)


def checked_country(written: str) -> str:
    if (code := country_code(written)) is None:
        raise InputError(f"{written!r} is not a country; give its name or its ISO code")
    return code
