"""Flags text that is clearly not English."""

import re
from functools import cache
from typing import Any

from whosays.core.document import Document

LANGUAGE, WRITTEN_LANGUAGE = "language", "language_as_written"
_ENGLISH = frozenset(
    """the and of to that it with this from have has had are were be been by at but not they he she
    his her their its you we which who what would will there said about or for is was in on as if
    than when more out up can our your should""".split()
)
# Each code, with the names that a table's language column may have for it.
_NAMES = """de german deutsch deu ger, fr french français fra fre, es spanish español spa,
    pt portuguese português por, it italian italiano ita, nl dutch nederlands nld dut,
    sv swedish svenska swe, da danish dansk dan, no norwegian norsk nor, pl polish polski pol,
    cs czech ces cze, ro romanian română ron, tr turkish türkçe tur, id indonesian ind,
    fi finnish suomi fin, hu hungarian magyar hun, ar arabic, zh chinese, ja japanese, ko korean,
    ru russian, other"""
_CODES = {name: names.split()[0] for names in _NAMES.split(",") for name in names.split()}
_LEAST_WORDS, _LEAST_LETTERS = 12, 20  # to go by, in the Latin script and in others
_LIKELY = 0.5
_NO_LANGUAGE = "zxx"  # ISO's code for what is not language
_CHINESE = ("wuu", "yue")  # the identifier takes some standard Chinese for these
_NOT_LATIN = re.compile(r"[^\W\d_\0-\u036f\u1e00-\u1eff\uff00-\uff5f\U0001d400-\U0001d7ff]")
_WORD = re.compile(r"[^\W\d_]+")
_LINK = re.compile(r"(?:https?://|www\.|[@#])\S+")


def is_english(document: Document) -> bool:
    """Whether a document is not flagged. `store.selection.not_english` finds those that are."""
    return _says_english(document.metadata.get(LANGUAGE))


def flag_language(text: str, metadata: dict[str, Any]) -> None:
    """Sets `language` if it is not English. The text outweighs what a column says of it."""
    own = metadata.get(LANGUAGE)
    found = language_of(text)
    if found in (None, "other"):
        stated = own or metadata.get("Language") or metadata.get("lang")
        found = _stated_code(stated) or found
    if found in (None, "en") and _says_english(own):
        return
    if own and own != found:
        metadata[WRITTEN_LANGUAGE] = metadata.pop(LANGUAGE)
    if found not in (None, "en"):
        metadata[LANGUAGE] = found


def language_of(text: str) -> str | None:
    """An ISO code, "other", or None where the text is too short or too odd to tell."""
    # The identifier takes a second and 120 MB to load, so plain English never reaches it.
    if _has_english_words(_sample(text, 300).lower().split(), 1 / 5):
        return "en"
    sample = _LINK.sub(" ", _sample(text, 2000))
    words = _WORD.findall(sample)
    is_other_script = len(_NOT_LATIN.findall(sample)) >= max(
        _LEAST_LETTERS, sum(map(len, words)) / 2
    )
    if not is_other_script and _has_english_words([word.lower() for word in words], 1 / 8):
        return "en"
    if not (is_other_script or _is_prose(words)):
        return None
    code, probability = _identifier().classify(sample)
    if probability >= _LIKELY and code != _NO_LANGUAGE:
        return "zh" if code in _CHINESE else str(code)
    return "other" if is_other_script else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _has_english_words(words: list[str], share: float) -> bool:
    return sum(map(_ENGLISH.__contains__, words)) >= max(3, len(words) * share)


def _is_prose(words: list[str]) -> bool:
    """Whether there are enough words in lower case. A list of names is in no language."""
    lower = [word for word in words if word.islower()]
    is_varied = len(set(lower)) >= _LEAST_WORDS / 2
    return len(words) >= _LEAST_WORDS and len(lower) > len(words) / 3 and is_varied


def _says_english(value: object) -> bool:
    return value in (None, "") or str(value).lower().startswith("en")


def _stated_code(value: object) -> str | None:
    if not isinstance(value, str) or _says_english(value):
        return None
    name = re.split(r"[-_ ;/,]", value.strip().lower())[0]
    is_code = len(name) == 2 and name.isalpha() and name not in ("en", "na", "un", "us", "xx")
    return name if is_code else _CODES.get(name)


def _sample(text: str, size: int) -> str:
    """A sample from three places, since an article may open with a foreign quotation."""
    if len(text) <= 3 * size:
        return text
    return " ".join(text[start : start + size] for start in range(0, len(text), len(text) // 3 + 1))
