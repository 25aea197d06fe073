"""News agencies, papers and broadcasters, and the country of each."""

from typing import NamedTuple

from whosays.lexicon.tables import items, rows

WORLD_AGENCY, PRESS = "world agency", "press"  # any other outlet is a national agency


class Outlet(NamedTuple):
    country: str
    kind: str


OUTLETS = {
    spelling: Outlet(row["country"], row["kind"])
    for row in rows("outlets")
    for name in items(row["names"])
    for spelling in (name, name.upper())
}
