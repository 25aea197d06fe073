"""Tells text that is clearly not English, by its script and its commonest words."""

import re
import unicodedata
from collections import Counter
from typing import Any

from whosays.core.document import Document

LANGUAGE, WRITTEN_LANGUAGE = "language", "language_as_written"
_ENGLISH = frozenset(
    """the and of to that it with this from have has had are were be been by at but not they he she
    his her their its you we which who what would will there said about or for is was in on as if
    than when more out up can our your should""".split()
)
# Code, names in a table's language column, and common words.
_LANGUAGES = """
de german deutsch deu ger: der die das und nicht ein eine ist den mit von sich auch auf für dem zu
 des im sie werden wird dass nach bei hat aus wie noch sind einen über
fr french français fra fre: le la les des et est une un du que qui dans pour pas sur au avec ce il
 de sont par aux ont été cette mais à ne se plus
es spanish español spa: el la los las de que y en un una por con para del se es su al como más pero
 sus fue ha este esta lo
pt portuguese português por: os de que e um uma não com para da dos das em ao foi mais seu sua pelo
 pela são é na se
it italian italiano ita: il di che e la un una per con non del della le si è gli nel alla dei sono
 più anche ha delle da al
nl dutch nederlands nld dut: de het een van en dat niet op zijn voor met aan ook te er maar om dan
 bij naar wordt heeft door die
sv swedish svenska swe: och att det som en är på av för med inte den till har ett om från jag sig
da danish dansk dan: og det som en er på af med ikke den til har et fra jeg sig blev efter
no norwegian norsk nor: og det som en er på av med ikke den til har et fra jeg seg ble etter å
pl polish polski pol: w z na się nie że jest od po przez dla oraz jak ale czy tym są który
cs czech ces cze: v se na že je z pro ve jako ale jsou který také byl podle však k
ro romanian română ron: și şi în de la cu un pe care din că este nu pentru mai au fost
tr turkish türkçe tur: ve bir bu da de için ile olarak daha çok olan gibi en sonra kadar ise
id indonesian ind: yang dan di ini itu dengan untuk dari tidak dalam akan pada juga ke ada
fi finnish suomi fin: ja ei että oli hän mutta myös ovat kun sen ole joka mukaan kuin
hu hungarian magyar hun: az és hogy nem egy meg volt de már csak még szerint
"""
_ROWS = [row.split(":") for row in re.split(r"\n(?=\S)", _LANGUAGES.strip())]
_WORDS = {names.split()[0]: frozenset(words.split()) for names, words in _ROWS}
_CODES = {name: names.split()[0] for names, _ in _ROWS for name in names.split()} | {
    "arabic": "ar",
    "chinese": "zh",
    "japanese": "ja",
    "korean": "ko",
    "russian": "ru",
    "other": "other",
}
# Only scripts that one language has nearly to itself.
_SCRIPTS = {"HIRAGANA": "ja", "HANGUL": "ko", "CJK": "zh", "GREEK": "el", "HEBREW": "he"}
_ENGLISH_ENDINGS = ("ing", "ed", "ly", "ment", "tion", "tions", "ness", "ould", "ght")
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
    words = _sample(text, 300).lower().split()
    if sum(map(_ENGLISH.__contains__, words)) >= max(3, len(words) / 5):
        return "en"
    sample = _LINK.sub(" ", _sample(text, 2000))
    return _by_script(sample) or _by_words(_WORD.findall(sample))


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


def _by_script(sample: str) -> str | None:
    if sample.isascii():
        return None
    scripts: Counter[str] = Counter()
    for letter, number in Counter(sample).items():
        if letter.isalpha():
            scripts[unicodedata.name(letter, "?").split()[0]] += number
    foreign = scripts.total() - scripts["LATIN"] - scripts["MATHEMATICAL"] - scripts["FULLWIDTH"]
    if foreign < max(20, scripts.total() / 2):
        return None
    return next((code for name, code in _SCRIPTS.items() if scripts[name] > foreign / 8), "other")


def _by_words(words: list[str]) -> str | None:
    # Only words in lower case count, or a list of names like "De La Cruz" would be Spanish.
    counts = Counter(word for word in words if word.islower())
    english = sum(word.lower() in _ENGLISH for word in words)
    hits = {code: sum(counts[word] for word in common) for code, common in _WORDS.items()}
    best = max(hits, key=hits.__getitem__)
    if english >= max(3, len(words) / 8, hits[best]):
        return "en"
    is_varied = len(_WORDS[best] & counts.keys()) >= 4
    if len(words) >= 12 and is_varied and hits[best] >= max(len(words) / 8, 2 * english):
        return best
    english += sum(number for word, number in counts.items() if word.endswith(_ENGLISH_ENDINGS))
    is_prose = len(counts) >= 40 and counts.total() > len(words) / 2
    return "other" if is_prose and english < len(words) / 25 else None
