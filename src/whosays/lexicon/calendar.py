"""Capitalized words that name a time."""

CALENDAR = frozenset(
    """Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April May
    June July August September October November December Jan Feb Aug Sept Oct Nov Dec""".split()
)
