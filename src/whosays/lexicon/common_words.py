"""Words whose capital letter does not make them a name."""

from whosays.core.terms import STOP_WORDS
from whosays.lexicon.people import GENDERS
from whosays.lexicon.tables import lines

_SHORT = "now yet yes war law act tax top new old big man men two aid oil gun".split()
# News mostly gives these a capital, as in "Secretary of Defense Ann Lee".
_PORTFOLIOS = """affairs agriculture commerce defence defense interior security transportation
    treasury""".split()
_COMMON = STOP_WORDS.union(*map(str.split, lines("common-words.txt")), _SHORT, _PORTFOLIOS)


def is_common(word: str) -> bool:
    return len(word) > 1 and word.lower() in _COMMON and word not in GENDERS
