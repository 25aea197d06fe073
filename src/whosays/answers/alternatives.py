"""Asks "X or Y?" about X alone, since "yes" is no answer to a choice.

Where an "or" may be either a choice or a list, it is taken as a choice: the count for X is sound
in both cases, and the reply says what was left out.
"""

import re
from typing import NamedTuple

from whosays.answers.question_forms import (
    BE,
    DETERMINERS,
    PREPOSITIONS,
    SUBORDINATORS,
    auxiliary,
    finished,
    is_plural,
)
from whosays.core.errors import InputError
from whosays.core.terms import stems
from whosays.lexicon.tables import items, rows

_OPPOSITES = [
    tuple({*own, *stems(" ".join(own))} for own in (items(row["words"]), items(row["opposites"])))
    for row in rows("opposites")
]
_NEGATING = ("un", "in", "im", "il", "ir", "dis", "non", "non-", "anti-", "de")
_NO_CHOICE = re.compile(
    r"\b(?:either|any(?:one|body|thing)?|ever|whether|without|regardless|such as|including"
    r"|(?:is|are|was|were|has|have) there|sooner or later|more or less(?! \w+s\b)|or no \w+"
    r"|(?:\d+|one|two|three) or (?:\d+|two|three|four)|\d\S*(?: \w+)? or (?:more|less|fewer"
    r"|older|younger|over|under|above|below)|or (?:other|similar|otherwise|even|both|so)"
    r"|(?<!the )(?:ban|prohibit|outlaw|forbid|punish|prevent) (?:(?!be )\S+ ){1,2}"
    r"or (?:\S+ )?\w+(?:[^s]s|ing)$"
    r"|(?:allowed|permitted|illegal|crime) to .* or)\b",
    re.I,
)
_PARTICLES = {"home", "back", "down", "up", "out", "away", "altogether"}
_ARTICLES = ({"a", "an"}, DETERMINERS - {"a", "an"})


class Choice(NamedTuple):
    asked: str
    first: str
    second: str
    are_opposites: bool  # so that to deny the first is to hold the second


def choice_in(question: str) -> Choice | None:
    """The choice that a plain question offers, if its "or" is one."""
    words = [word for word in question.split() if word.strip(",;?")]
    if "or" not in (lowered := [word.lower() for word in words])[1:-1]:
        return None
    starts = (at for at in range(1, len(words) - 1) if lowered[at] == "or")
    at = max(starts, key=lambda at: bool(auxiliary(words[at + 1])))
    left, right = [*words[: at - 1], words[at - 1].rstrip(",;?")], words[at + 1 :]
    if auxiliary(right[0]) and auxiliary(left[0]) and right[0].lower() not in ("have", "do"):
        first = left[_predicate_start(left) :]
        return Choice(" ".join(left), " ".join(first), " ".join(right), False)
    are_opposites = _are_opposites(left[-1], right[0])
    if not are_opposites and _is_a_list(question, left, right):
        return None
    start, end = _extents(left, right, are_opposites)
    if not start or any(word.endswith(",") for word in left[-2:]):
        raise _refusal(left, right, end)
    shared = _joined(left[-1], right[end:])
    names = (" ".join(left[start:]), " ".join(right[:end]).rstrip(","))
    is_clear = are_opposites or _are_opposites(*(re.sub(r"^an? ", "", name) for name in names))
    return Choice(" ".join(left + shared), *names, is_clear)


def _is_a_list(question: str, left: list[str], right: list[str]) -> bool:
    if _NO_CHOICE.search(question) and not re.search(r", or\b|\b(?:instead|rather)\b", question):
        return True
    if SUBORDINATORS.intersection(left[2:]):
        return True
    if _are_names(left, right):
        return False
    # "Attacks on police or firefighters", and "gay or lesbian couples", are one subject.
    subject = _subject_end(left)
    is_in_the_subject = subject < len(left) - 1 and left[subject] in PREPOSITIONS
    is_a_modifier = subject >= len(left) and len(right) > 2 and is_plural(right[1])
    goes_on = len(right) > 1 and right[0] not in PREPOSITIONS | DETERMINERS
    return goes_on and (is_in_the_subject or is_a_modifier)


def _extents(left: list[str], right: list[str], are_opposites: bool) -> tuple[int, int]:
    """Where the first option starts in `left`, and where the second ends in `right`."""
    last, subject = len(left) - 1, _subject_end(left)
    if are_opposites:
        return last, 2 if right[1:] and right[1] in _PARTICLES else 1
    if left[-1] in PREPOSITIONS:
        return last - 1, 2 if right[1:] and right[1] in PREPOSITIONS else 1  # "stay in or leave"
    if _are_names(left, right):
        start = last
        while start > 1 and left[start - 1][0].isupper():
            start -= 1
        return start, _name_end(right, right[0] == "the")
    if "than" in right[1:] and "than" not in left:
        return last, right.index("than", 1)
    if not auxiliary(left[0]):
        return last, len(right)
    if subject > last:
        return 1, _subject_end(["", *right]) - 1
    for alike in (*_ARTICLES, *({word} for word in PREPOSITIONS)):
        starts = [at for at, word in enumerate(left) if at > 1 and word in alike]
        if right[0] in alike and starts:
            shared = (at for at, word in enumerate(right) if at and word in PREPOSITIONS - {"of"})
            has_its_own = PREPOSITIONS.intersection(left[starts[-1] + 1 :])
            return starts[-1], len(right) if has_its_own else next(shared, len(right))
    if left[1] == "the" and right[0] == "the" and left[0].lower() not in BE and len(left) < 5:
        return 1, _subject_end(["", *right]) - 1  # "the federal government or the states"
    is_a_lone_verb = subject == last and left[0].lower() not in BE
    if is_a_lone_verb and len(right) > 1 and (right[1] in DETERMINERS or right[1][0].isupper()):
        return last, 1  # "amend or repeal the law"
    if len(right) == 1 and (left[0].lower() in BE or is_plural(right[0])):
        return last, 1
    return _predicate_start(left), len(right)


def _joined(verb: str, shared: list[str]) -> list[str]:
    """What both options share, as the first takes it: one stays in a place, and leaves it."""
    rest = shared[1:] if shared[:1] in (["in"], ["from"]) else shared
    if verb in ("stay", "remain") and rest and (rest[0] in DETERMINERS or rest[0][0].isupper()):
        return ["in", *rest]
    return rest if verb == "leave" else shared


def _are_names(left: list[str], right: list[str]) -> bool:
    named = right[1:] if right[0] == "the" else right
    return bool(named) and left[-1][0].isupper() and named[0][0].isupper()


def _name_end(words: list[str], start: int) -> int:
    return next((at for at in range(start, len(words)) if not words[at][0].isupper()), len(words))


def _subject_end(words: list[str]) -> int:
    """Takes the subject to be a name or one noun, after the verb and any determiner."""
    start = 2 if len(words) > 2 and words[1].lower() in DETERMINERS else 1
    noun, after = [*words[start : start + 2], "", ""][:2]
    has_an_adjective = noun.islower() and not is_plural(noun) and is_plural(after)
    return max(start + 1 + has_an_adjective, _name_end(words, start))


def _predicate_start(words: list[str]) -> int:
    is_an_adjective = words[-1].islower() and not (PREPOSITIONS | DETERMINERS) & {*words[-2:]}
    if words[0].lower() in BE and is_an_adjective and not {"a", "an"} & {*words[2:]}:
        return len(words) - 1
    start = words.index("be") + 1 if "be" in words else _subject_end(words)
    return min(start, len(words) - 1)


def _are_opposites(one: str, other: str) -> bool:
    one, other = one.lower(), other.lower().rstrip(",")
    if " " in one or " " in other:
        return False
    if any(prefix + a == b for prefix in _NEGATING for a, b in ((one, other), (other, one))):
        return True
    ones, others = ({word, *stems(word)} for word in (one, other))
    return any((ones & a and others & b) or (ones & b and others & a) for a, b in _OPPOSITES)


def _refusal(left: list[str], right: list[str], end: int) -> InputError:
    """For a choice with no verb, or of more than two."""
    start = len(left) - 1
    while start and left[start - 1].endswith(","):
        start -= 1
    options = [*(word.rstrip(",") for word in left[start:]), " ".join(right[:end])]
    if not start:
        wordings = [f"Is {option} the better choice" for option in options]
    else:
        wordings = [" ".join([*left[:start], option, *right[end:]]) for option in options]
    offered = " or ".join(f'"{finished(wording)}"' for wording in wordings)
    return InputError(f"the question offers a choice; ask about one at a time, as in {offered}")
