"""Takes apart the words that mention an agent."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from whosays.lexicon.common_words import is_common
from whosays.lexicon.people import GENDERS, PLURAL_PEOPLE, PRONOUNS, TITLES
from whosays.lexicon.places import BODIES, PLACES

_WORD = re.compile(r"(?:[^\W\d_]\.)+(?![^\W\d_]{2})|[^\W_]+(?:[-'’&][^\W_]+)*")
_NICKNAME = re.compile(r"""(?<=\w) ["“'‘][A-Z]\w+["”'’](?= [A-Z])""")
_POSSESSIVE = re.compile(r"['’]s?$")
_LOOSE_END = re.compile(r"(?:['’]s?|,? (?:of|for|and|the|from|a))+$")
_AFTER_THE_HEAD = re.compile(r" (?:of|from|in|at|for|who|which|that|with|on) ")
WORKS_FOR = re.compile(
    r"(?:\w+ ){0,3}(?:spokes\w+|aide|advis[eo]r|lawyer|attorney|assistant|source|friend|ally)"
    r" (?:for|to|of|close to) [^,]+"
)
_FAMILY_FIRST = re.compile(r"[A-Z][a-z]{1,4} [A-Z][a-z]{1,4}(?: [A-Z]|-\w)[a-z]{0,4}")
_PARTICLES = {"van", "von", "de", "der", "den", "da", "del", "di", "bin", "al", "el", "la", "le"}
_SUFFIXES = {"Jr", "Sr", "II", "III"}
_GRAMMAR = set("the a an this that these those some many most other both all but and".split())
BODY_WORDS = frozenset(
    """academy administration agency alliance army assembly association authority bank board bureau
    cabinet campaign center centre chamber church club coalition college commission committee
    community company conference congress corp corporation council court cross department embassy
    federation force forces forum foundation front fund government group guard herald house inc
    institute international journal league ltd media ministry mission movement nations network news
    office organisation organization parliament party police post press program project radio
    report republic senate service services society state states team television times tribune
    trust union university watch""".split()
)


@dataclass(frozen=True)
class Name:
    """`personal` is empty unless the mention looks like a person's name: not "an aide to Lee"."""

    written: str
    personal: tuple[str, ...]
    proper: frozenset[str]
    pronoun: str | None
    gender: str | None
    plural: bool

    @classmethod
    def of(cls, written: str) -> "Name":
        written = unicodedata.normalize("NFC", written)
        written = _LOOSE_END.sub("", " ".join(written.split()).strip(' ,;:"“”')) or written
        pronoun = None if written == "US" else PRONOUNS.get(written.lower())
        if pronoun:
            return cls(written, (), frozenset(), pronoun, None, False)
        parts = _NICKNAME.sub("", re.sub(r" ?\(.*?\)", "", written)).split(",")
        phrases = [_WORD.findall(_AFTER_THE_HEAD.split(part)[0]) for part in parts]
        # "Secretary of State Colin Powell" ends with the name; "Ann Lee of Ohio" starts with it.
        phrases += [words for part in parts if _is_given(words := _WORD.findall(part))]
        head = phrases[0][-1] if phrases[0] else ""
        is_many = head.islower() and (head in PLURAL_PEOPLE or head.endswith("s"))
        personal = () if is_many else next(filter(None, map(_personal_name, phrases)), ())
        head = head.lower()
        clues = [*phrases[0][: -len(personal) or None][-1:], *personal[:-1][:1]]
        gender = next((g for word in clues if (g := _gender(word))), None)
        plural = " and " in parts[0] or head in PLURAL_PEOPLE
        plural |= not personal and head.endswith("s") and head not in BODY_WORDS | {"us", "u.s."}
        proper = {w for w in _WORD.findall(written) if w[0].isupper() and w.lower() not in _GRAMMAR}
        if WORKS_FOR.fullmatch(written):
            personal, gender = (), None
        return cls(written, personal, frozenset(proper), None, gender, plural)

    @property
    def surname(self) -> str | None:
        return self.personal[-1] if self.personal else None


def _gender(word: str) -> str | None:
    if word.lower().endswith("woman"):
        return "f"
    return GENDERS.get(word)


def _is_given(words: list[str]) -> bool:
    """Whether the words end with a title or given name, and then a name."""
    name = _personal_name(words)
    if len(name) == 1 and len(words) > 3 and words[-3] == "of":  # "Secretary of State Lee"
        return is_title(words[-4]) and is_common(words[-2])
    return len(name) > 1 and (name[0] in GENDERS or words[0].lower() in TITLES or len(words) > 4)


def leading_family_name(words: Sequence[str]) -> str | None:
    """That of "Kim Jong Un" and "Moon Jae-in"."""
    is_first = _FAMILY_FIRST.fullmatch(" ".join(words)) and words[0] not in GENDERS
    return words[0] if is_first else None


def is_title(word: str) -> bool:
    return word.lower().rstrip(".").rpartition("-")[2] in TITLES


def _personal_name(words: list[str]) -> tuple[str, ...]:
    words = [word for word in words if word not in _SUFFIXES]
    run: list[str] = []
    for word in reversed(words):
        capitalized = word.rpartition("-")[2][:1].isupper() or word[0].isupper()
        if not (capitalized or (run and word in _PARTICLES)) or word.lower() in _GRAMMAR:
            break
        if _POSSESSIVE.search(word) or (run and (is_title(word) or word.lower() in BODY_WORDS)):
            break
        run.insert(0, word)
    before = words[-len(run) - 1] if run and len(run) < len(words) else ""
    whole = " ".join(run)
    if not run or (whole in PLACES and not is_title(before)) or whole in BODIES:
        return ()
    last = run[-1]
    if len(run) > 1 and run[0] in GENDERS and last.lower() not in BODY_WORDS:
        return tuple(run)
    if is_common(last) and not (is_title(before) and len(run) == 1):
        return ()
    if last.lower() in BODY_WORDS or is_title(last) or is_title(last[:-1]) or last.isupper():
        return ()
    if before.lower() in ("the", "a", "an") and run[0] not in PLACES:
        return ()
    while len(run) > 1 and (run[0] in PLACES or run[0] in BODIES or is_common(run[0])):
        run.pop(0)
    return () if " ".join(run) in PLACES and not is_title(before) else tuple(run)
