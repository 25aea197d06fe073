"""Rewrites a statement, a tag question or a negative question as a plain, positive question.

People and the stance model take "yes" to "Shouldn't it be built?" in opposite ways.
"""

import re

from whosays.core.terms import all_words, content_words
from whosays.lexicon.common_words import is_common

BE = frozenset("am is are was were".split())
AUXILIARIES = BE | frozenset(
    "do does did has have had should shall must ought can could will would may might".split()
)
DETERMINERS = frozenset("the a an this these those its his her their our your my".split())
PREPOSITIONS = frozenset(
    """about after against as at before between by during for from in into like of on over since
    through to toward towards under with within without""".split()
)
SUBORDINATORS = frozenset(
    "that who whom whose which if when where why how whether because unless until while".split()
)
PRONOUNS = frozenset("i you he she it we they there this that".split())

_AUXILIARY = "|".join(sorted(AUXILIARIES))
_IRREGULAR = {"can": "can", "won": "will", "shan": "shall", "ain": "is"}
_CONTRACTION = re.compile(rf"((?:{_AUXILIARY})(?=n)|can|won|shan|ain)n?['’]?t|(can)not", re.I)
_LEAD_IN = re.compile(
    r"(?:(?:so|but|and|ok|okay|well|please|honestly|surely),? |(?:question|true or false): )*"
    r"(?P<indirect>(?:(?:(?:can|could) you )?(?:tell me|find out|check)|i wonder"
    r"|i(?: want|['’]d like| would like) to know) (?:whether|if) (?:or not )?|whether (?:or not )?"
    r"|i (?:think|believe) (?:that )?)?",
    re.I,
)
_TAG = re.compile(
    r"(?:\s*[,;:?.–—-]+\s*(?:right|correct|no|yes|true|yes or no|true or false|agreed?|eh"
    rf"|don['’]?t you (?:think|agree)|(?:or )?(?:{_AUXILIARY}) (?:{'|'.join(sorted(PRONOUNS))})"
    r"(?: not)?)"
    rf"|[\s,;?.–—-]+(?:or )?(?:(?:{_AUXILIARY})n|can|won)['’]?t (?:{'|'.join(sorted(PRONOUNS))})"
    r"|,? (?:or not|or no|or what|yes or no|true or false|and why|why or why not)"
    r")$",
    re.I,
)
_OPENING_PHRASE = re.compile(
    rf"((?:{'|'.join(sorted(PREPOSITIONS))}|if|when|while|given|now|overall|despite)\b[^,]*,"
    r"|[^:]+:) (.+)",
    re.I,
)
_IS_IT_TRUE = re.compile(r"is it (?:really |actually )?(?:true|the case|a fact) that (.+)", re.I)
_POSITIVE_FOR = {"never": ["ever"], "not": []}


def bare(text: str) -> str:
    """The text without its lead-in ("So, tell me whether"), tag ("isn't it?") and final mark."""
    text = text.rstrip(".!? ")
    if re.fullmatch(r'["“][^"“”]+["”]', text):
        text = text[1:-1].rstrip(".!? ")
    if (lead_in := _LEAD_IN.match(text)) and content_words(text[lead_in.end() :]):
        text = text[lead_in.end() :]
    while (tag := _TAG.search(text)) and content_words(text[: tag.start()]):
        text = text[: tag.start()].rstrip(",.!? ")
    return text


def split_opening(text: str) -> tuple[str, str]:
    """Splits "If it rains, should we go" after the comma. The first part may be empty."""
    found = _OPENING_PHRASE.fullmatch(text)
    starts_the_question = found and (
        auxiliary(first := found[2].split()[0]) or first.lower() in {*SUBORDINATORS, "what"}
    )
    if found and starts_the_question and not auxiliary(text.split()[0]):
        return f"{found[1]} ", found[2]
    return "", text


def auxiliary(word: str) -> str | None:
    """The auxiliary verb that a word is or contracts: "will" for "won't"."""
    if found := _CONTRACTION.fullmatch(word):
        stem = (found[1] or found[2]).lower()
        return _IRREGULAR.get(stem, stem)
    return word.lower() if word.lower() in AUXILIARIES else None


def positive_question(text: str) -> tuple[str, bool]:
    """The plain question, without its mark, and whether a negation was taken out of it."""
    opening, clause = split_opening(text)
    words = _inverted(re.sub(r"(?i)^(it|there|that)['’]s\b", r"\1 is", clause).split())
    verb = auxiliary(words[0])
    if verb is None:
        return text, False
    is_contracted, rest = words[0].lower() != verb, _without_negation(verb, words[1:])
    question, was_negative = " ".join([verb, *rest]), is_contracted or rest != words[1:]
    if claim := _IS_IT_TRUE.fullmatch(question):
        inner, was_negative_inside = positive_question(claim[1])
        if auxiliary(inner.split()[0]):
            question, was_negative = inner, was_negative or was_negative_inside
    return opening + question, was_negative


def finished(question: str) -> str:
    return f"{question[0].upper()}{question[1:].rstrip(',.!? ')}?"


def is_plural(word: str) -> bool:
    return bool(re.fullmatch(r"[a-z-]{2,}[^sui'’]s|people|children|women|men", word))


def is_clause(text: str, verb: str) -> bool:
    """Whether what follows a verb of thinking is a claim, unlike "feel safe" or "believe in it"."""
    words = text.lower().split()
    opener = words[0]
    if opener in PREPOSITIONS | SUBORDINATORS | {"what", "so", "anything", "much", "enough"}:
        return False
    ends = (at for at, word in enumerate(words) if word in SUBORDINATORS)
    main = words if opener in DETERMINERS or is_plural(opener) else words[: next(ends, None)]
    if any(map(auxiliary, main[1:])) or re.match(r"(?:it|there)['’]s$", opener):
        return True
    if len(content_words(text)) < 2 or opener in ("yes", "no", "sorry", "highly", "less", "more"):
        return False
    if not verb.lower().startswith(("feel", "felt", "believ", "claim")):
        return True
    # These also take a noun or an adjective, so something must look like the claim's verb.
    if verb.lower().startswith("fe") and not (
        opener in DETERMINERS | PRONOUNS or is_plural(opener) or text[0].isupper()
    ):
        return False
    return any(
        before not in DETERMINERS | PREPOSITIONS
        and after != "of"
        and (word.endswith("ed") or is_plural(word) or (is_plural(before) and content_words(word)))
        for before, word, after in zip(words, words[1:], [*words[2:], ""], strict=False)
    )


def _inverted(words: list[str]) -> list[str]:
    """Moves a statement's auxiliary to the front. "May" and "Will" are also names."""
    is_a_name = words[0] in ("May", "Will") and any(
        auxiliary(word) and word not in ("be", "have", "do") and words[at - 1][0].isupper()
        for at, word in enumerate(words[1:3], 1)
        if word.islower()
    )
    if auxiliary(words[0]) and not is_a_name:
        return words
    has_small_letters = any(word.islower() for word in words)
    for at, word in enumerate(words[1:-1], 1):
        before = words[at - 1].lower()
        is_embedded = at > 1 and before in SUBORDINATORS | {"to"}
        is_a_noun = before in DETERMINERS - {"this"} or (has_small_letters and not word.islower())
        if auxiliary(word) and not is_embedded and not is_a_noun:
            first = words[0].lower()
            is_no_name = first in DETERMINERS | PRONOUNS - {"i"} or (
                is_plural(first) and is_common(first)
            )
            return [word, first if is_no_name else words[0], *words[1:at], *words[at + 1 :]]
        if word in ("thinks", "believes", "says", "said"):
            break
    return words


def _without_negation(verb: str, words: list[str]) -> list[str]:
    """Takes the negation out of the main clause of a question, given what follows its verb."""
    plain = [" ".join(all_words(word)) for word in words]
    if verb in BE and plain[:2] == ["there", "no"]:
        return [words[0], "any", *words[2:]]
    for at, word in enumerate(plain[:-1]):
        if at and (word in SUBORDINATORS or auxiliary(words[at])) and words[at].islower():
            break
        if plain[at : at + 2] == ["no", "longer"]:
            return [*words[:at], "still", *words[at + 2 :]]
        if word in _POSITIVE_FOR and _negates_the_verb(verb, words, at):
            return [*words[:at], *_POSITIVE_FOR[word], *words[at + 1 :]]
    return words


def _negates_the_verb(verb: str, words: list[str], at: int) -> bool:
    """Not so in "right not to sign", "blame for not acting" or "people not wearing masks"."""
    before, after = words[at - 1].lower() if at else "", words[at + 1].lower()
    is_quoted = not words[at].isalpha() or (words[at].istitle() and words[at + 1].istitle())
    if is_quoted or before.endswith(",") or before in PREPOSITIONS | {"and", "or", "but", "be"}:
        return False
    if after in ("only", "just"):
        return False
    if after == "to":
        return verb == "ought" or words[at + 2 : at + 3] == ["blame"]
    if verb in BE:
        return not (after.endswith("ing") and before in ("", "people", "those", "anyone"))
    if verb in ("has", "have", "had"):
        return True
    is_a_modifier = re.search(r"\w{3}ing$|[^e]ed$", after) or after in PREPOSITIONS - {"like"}
    return not is_a_modifier
