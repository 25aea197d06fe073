"""The user's commands over the answers to one question."""

from dataclasses import dataclass, replace

from whosays.answers import corrections
from whosays.answers.answer import Answer
from whosays.answers.corrections import (
    ADDED,
    CONFIRMED,
    DROPPED,
    FLIPPED,
    REATTRIBUTED,
    Correction,
)
from whosays.answers.question import YES_NO, Question
from whosays.core.errors import InputError
from whosays.core.span import Span
from whosays.core.terms import all_words
from whosays.models.stance_input import OPPOSITE, SIDES
from whosays.pipeline.mentions import name_key
from whosays.store.database import Database
from whosays.store.documents import get_documents

_LONGEST_PASSAGE, _LONGEST_NAME = 5000, 200


@dataclass(frozen=True)
class Corrector:
    database: Database
    question: Question

    def confirm(self, passage: Answer) -> Correction:
        """A confirmed lead is counted."""
        if passage.is_confirmed and passage.correction:
            return passage.correction
        return self._record(CONFIRMED, _standing(passage))

    def flip(self, passage: Answer, to: str | None = None) -> Correction:
        """To the other side, or to the one given."""
        if self.question.kind != YES_NO:
            raise InputError("an open question has no sides; confirm or drop the passage")
        side = self._side(
            to or (None if passage.answer == "both" else OPPOSITE[str(passage.answer)])
        )
        return self._record(FLIPPED, replace(_standing(passage), answer=side))

    def reattribute(self, passage: Answer, source: str) -> Correction:
        return self._record(REATTRIBUTED, replace(_standing(passage), source=_name(source)))

    def drop(self, passage: Answer) -> Correction:
        return self._record(DROPPED, _standing(passage))

    def add(
        self, document: str, start: int, end: int, answer: str | None, source: str
    ) -> Correction:
        """A passage that was missed. The answer to an open question is None."""
        [found] = get_documents(self.database, [document])
        if not 0 <= start < end <= len(found.text) or not all_words(found.text[start:end]):
            raise InputError(f"{start}:{end} holds no words of {document}; choose a passage")
        if end - start > _LONGEST_PASSAGE:
            raise InputError(f"the passage is too long; {_LONGEST_PASSAGE:,} characters at most")
        span, name = Span(start, end).trimmed(found.text), _name(source)
        side = self._side(answer) if self.question.kind == YES_NO else None
        added = Correction(ADDED, document, *span, side, name, (), span.of(found.text))
        return self._record(ADDED, added)

    def corrections(self) -> list[Correction]:
        return corrections.recorded(self.database, self.question.asked)

    def undo(self, number: int) -> None:
        corrections.undo(self.database, number)

    def _side(self, answer: str | None) -> str:
        if answer not in SIDES:
            raise InputError(f"say which answer the passage gives: {', '.join(SIDES)}")
        return answer

    def _record(self, action: str, correction: Correction) -> Correction:
        if correction.action != ADDED or action == DROPPED:
            correction = replace(correction, action=action)
        return corrections.record(self.database, self.question.asked, correction)


def _standing(passage: Answer) -> Correction:
    return passage.correction or Correction(
        CONFIRMED,
        passage.document.id,
        *passage.span,
        passage.answer,
        passage.source.name,
        passage.names,
        passage.text,
    )


def _name(typed: str) -> str:
    name = " ".join(typed.split())
    if not name_key(name) or len(name) > _LONGEST_NAME:
        raise InputError(f"give the source's name, in {_LONGEST_NAME} characters at most")
    return name
