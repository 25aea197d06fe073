"""Corrections as steps. A step hides the corrections that it replaces, until it is undone."""

from collections.abc import Sequence
from dataclasses import replace

from whosays.answers.corrections.correction import Correction, question_key
from whosays.answers.corrections.rewordings import carried, earlier_keys
from whosays.answers.question import Question
from whosays.core.clock import now
from whosays.core.errors import InputError
from whosays.store import corrections as stored
from whosays.store.database import Database


def record(database: Database, question: Question, step: Sequence[Correction]) -> list[Correction]:
    """Each replaces the correction whose number it has, and any other of the same passage.

    One that changes nothing is not recorded, so an action done twice is still one step.
    """
    made, first, key = [], 0, question_key(question.asked)
    with database.transaction():
        standing = recorded(database, question)
        for new in step:
            old = [c for c in standing if c.place == new.place or c.number == new.number]
            if [c.ruling for c in old] == [new.ruling]:
                made += old
                continue
            new = replace(new, made=now(), replaces=tuple(c.number for c in old), step=first)
            number = stored.put_correction(database, key, new.to_dict())
            first = first or number
            made.append(replace(new, number=number, step=first))
            standing = [*(c for c in standing if c not in old), made[-1]]
    return made


def recorded(database: Database, question: Question) -> list[Correction]:
    """The corrections in force, oldest first, with those made to an earlier reading."""
    history = _history(database, question_key(question.asked))
    for key in earlier_keys(question, stored.questions_corrected(database)):
        # With a source, those that have no side belong to its nearest passages.
        own = (c for c in _history(database, key) if c.answer or not question.source)
        history += (carried(question, correction) for correction in own)
    return _standing(sorted(history, key=lambda correction: correction.number))


def undo(database: Database, number: int) -> None:
    """Takes back the step that made a correction, which restores what the step replaced."""
    with database.transaction():
        history = _history(database, stored.question_corrected(database, number) or "")
        steps = {correction.step for correction in history if correction.number == number}
        if not steps:
            raise InputError(f"there is no correction {number}; it may have been undone already")
        numbers = {correction.number for correction in history if correction.step in steps}
        for later in history:
            if later.step not in steps and numbers.intersection(later.replaces):
                raise InputError(
                    f"{later.source}'s passage was corrected again since; "
                    f"undo that first (correction {later.number})"
                )
        stored.delete_corrections(database, sorted(numbers))


def _history(database: Database, key: str) -> list[Correction]:
    return [Correction.restored(*row) for row in stored.get_corrections(database, key)]


def _standing(history: Sequence[Correction]) -> list[Correction]:
    replaced = {number for correction in history for number in correction.replaces}
    return [correction for correction in history if correction.number not in replaced]
