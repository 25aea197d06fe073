"""Finds the corrections that were made to a question when it was read in another way.

They are kept under the words that the models read, and 0.2.0 gave the models "Shouldn't it be
built?" as it was typed. Nothing records what the user then took "yes" to mean.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from whosays.answers.corrections.correction import DROPPED, Correction, question_key
from whosays.answers.question import YES_NO, Question
from whosays.answers.question_forms import auxiliary
from whosays.core.terms import all_words


def earlier_keys(question: Question, keys: Iterable[str]) -> list[str]:
    """Those of the keys that hold the question's own words, with at most its verb moved."""
    if not question.literal:
        return []
    own, wanted = question_key(question.asked), _in_any_order_of_verbs(question.literal)
    return [key for key in keys if key != own and _in_any_order_of_verbs(key) == wanted]


def carried(question: Question, correction: Correction) -> Correction:
    """A drop holds on either side. Any other side is in doubt if the sides may have turned."""
    if correction.answer is None and question.kind == YES_NO:
        # "Who supports it?" had no sides, and to confirm a passage was to say that it does.
        side = None if correction.action == DROPPED else "yes"
        return replace(correction, answer=side, in_doubt=True)
    return replace(correction, in_doubt=question.is_turned and correction.action != DROPPED)


def held_back(made: Sequence[Correction], applied: Iterable[Correction | None]) -> list[str]:
    """A note for the corrections in doubt that the models do not bear out."""
    numbers = {correction.number for correction in applied if correction}
    left = [c for c in made if c.in_doubt and c.number not in numbers]
    listed = "; ".join(dict.fromkeys(f"{c.source} in {c.document}" for c in left))
    note = (
        "Some corrections were made when this question was read differently, and their sides may "
        f"now be reversed. They are kept, and not applied. Correct these again: {listed}."
    )
    return [note] if left else []


def _in_any_order_of_verbs(text: str) -> tuple[list[str], list[str]]:
    words = all_words(text.casefold().replace("'", "").replace("’", ""))
    return sorted(filter(auxiliary, words)), [word for word in words if not auxiliary(word)]
