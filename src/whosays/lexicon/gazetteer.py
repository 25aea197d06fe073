"""Cities, provinces and counties, beside the short list of places that every command loads."""

from functools import cache

from whosays.lexicon.places import DECOYS, PLACES, Place
from whosays.lexicon.tables import items, lines, rows

TOWNS = "towns"  # the form of a place that only the long list has
_CONTINENTS = ("Africa", "Asia", "Europe")  # each may be a town somewhere too
_GEORGIA = "US GE"


@cache
def gazetteer() -> dict[str, Place]:
    """A name that several countries have carries all their codes, the most populous first."""
    found: dict[str, Place] = {}
    for line in lines("gazetteer.tsv"):
        codes, names = line.split("\t")
        found |= dict.fromkeys(items(names), Place(codes, TOWNS))
    for row in rows("us-states"):
        short = (name for name in items(row["abbreviations"]) if name.endswith("."))
        found |= dict.fromkeys(short, Place("US", "states"))
    found |= dict.fromkeys([*DECOYS, *_CONTINENTS], Place("", TOWNS))
    return found | PLACES | {"Georgia": Place(_GEORGIA, "states")}
