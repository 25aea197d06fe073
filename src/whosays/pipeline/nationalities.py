"""The country that an article puts beside a word: "the Chilean daily", "Lima-based"."""

from whosays.core.terms import STOP_WORDS
from whosays.lexicon.outlets import OUTLETS
from whosays.lexicon.places import BODIES
from whosays.pipeline.geography import Geography
from whosays.pipeline.name_tokens import NameTokens
from whosays.pipeline.names import BODY_WORDS
from whosays.pipeline.tag_bounds import is_job

_OWNS = ("'s", "’s", "'", "’")
_MODIFIERS = frozenset(
    """daily weekly newspaper paper magazine official state run owned ruling main opposition largest
    biggest leading top annual national election human rights foreign business environmental
    based independent private""".split()
)
_LONGEST_LEAD, _LOOKED_AT = 7, 12  # tokens, occurrences


def leading_country(tokens: NameTokens, setting: Geography, at: int) -> str | None:
    """That of the noun phrase which goes on at this token. "Anti-Peru" is not Peru's."""
    words = tokens.words
    for before in range(at - 1, max(-1, at - 1 - _LONGEST_LEAD), -1):
        word = words[before]
        if one := tokens.place_of.get(before):
            is_based = words[one.end : one.end + 2] == ["-", "based"]
            is_joined = tokens.text.endswith("-", 0, tokens.starts[one.first])
            is_joined &= words[one.first - 1] == "-"  # and not a dateline's dash
            is_owner = one.place.form == "demonyms" or words[before + 1] in _OWNS
            is_name = one.place.form == "names" and (word.isupper() or words[before + 1].istitle())
            is_name &= words[max(0, one.first - 1)] not in ("in", "to", "on")
            if (is_based or is_owner or is_name) and not is_joined:
                return setting.country_of(one.place)
            return None
        if owner := OUTLETS.get(word) or BODIES.get(word):
            return owner.country
        is_capitalized = word.istitle() and word.lower() not in STOP_WORDS
        is_known = word in _MODIFIERS or word in BODY_WORDS or is_job(word)
        if not (is_capitalized or is_known or word in ("-", *_OWNS[:2])):
            return None
    return None


def country_of_title(tokens: NameTokens, setting: Geography, name: int) -> str | None:
    """That of a long title before a name: "Peruvian Deputy Minister for Asia and the Pacific"."""
    words, is_titled = tokens.words, False
    for at in range(name - 1, max(-1, name - 1 - 2 * _LONGEST_LEAD), -1):
        word, one = words[at], tokens.place_of.get(at)
        if is_titled and (one or not word.istitle()):
            return leading_country(tokens, setting, at + 1)
        if not (word.istitle() or word in ("of", "for", "and", "the") or is_job(word)):
            return None
        if is_job(word) and not is_titled:
            # In "Minister Lee and Ann Roe" the title is another's.
            if words[at + 1] not in ("of", "for") and at + 1 != name:
                return None
            is_titled = True
    return None


def country_with(tokens: NameTokens, setting: Geography, word: str) -> str | None:
    """The one country that the article ever puts before this noun, or its plural."""
    forms = (word.lower(), f"{word.lower()}s")
    places = [
        *map(tokens.lower_case, forms),
        *(tokens.capitalized.get(f.title(), []) for f in forms),
    ]
    found = {leading_country(tokens, setting, at) for own in places for at in own[:_LOOKED_AT]}
    return found.pop() if len(found := found - {None}) == 1 else None


def country_of_name(tokens: NameTokens, setting: Geography, name: range) -> str | None:
    """The one country that the article puts before a body's name, or in a phrase after it."""
    words, found = tokens.words, set()
    for at in tokens.capitalized.get(words[name.start].title(), [])[:_LOOKED_AT]:
        end = at + len(name)
        if words[at:end] == words[name.start : name.stop]:
            found.add(leading_country(tokens, setting, at))
            if words[end : end + 2] in ([",", "a"], [",", "an"]) and end + 2 in tokens.place_of:
                noun = tokens.place_of[end + 2].end
                noun += 2 * (words[noun : noun + 2] == ["-", "based"])
                found.add(leading_country(tokens, setting, noun) if noun < len(words) else None)
    return found.pop() if len(found := found - {None}) == 1 else None
