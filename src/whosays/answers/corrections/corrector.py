"""The user's commands over the answers to one question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from whosays.answers.answer import Answer
from whosays.answers.corrections import history
from whosays.answers.corrections.correction import (
    ADDED,
    CONFIRMED,
    DROPPED,
    FLIPPED,
    REATTRIBUTED,
    Correction,
)
from whosays.answers.positions import Position
from whosays.answers.question import YES_NO, Question, for_nearest_passages
from whosays.core.errors import InputError
from whosays.core.mention import name_key
from whosays.core.span import Span
from whosays.core.terms import all_words
from whosays.models.stance_input import OPPOSITE, SIDES
from whosays.store.database import Database
from whosays.store.documents import get_documents

_LONGEST_PASSAGE, _LONGEST_NAME = 5000, 200


@dataclass(frozen=True)
class Corrector:
    database: Database
    question: Question

    def confirm(self, passage: Answer) -> Correction:
        """A confirmed lead is counted."""
        return self._amend(passage, _confirmed)

    def flip(self, passage: Answer, to: str | None = None) -> Correction:
        """To the other side, or to the one given."""
        opposite = None if passage.answer in (None, "both") else OPPOSITE[str(passage.answer)]
        side = self._side(to or opposite)
        return self._record(_as(FLIPPED, replace(self._standing(passage), answer=side)))

    def reattribute(self, passage: Answer, source: str) -> Correction:
        name = _name(source)
        return self._amend(passage, lambda now: _as(REATTRIBUTED, replace(now, source=name)))

    def drop(self, passage: Answer) -> Correction:
        return self._amend(passage, lambda now: _as(DROPPED, now))

    def settle(self, passages: Sequence[Answer], answer: str | None) -> list[Correction]:
        """Puts all the passages on one side, or with None drops them, as one step to undo."""
        side = None if answer is None else self._side(answer)
        step = [_settled(self._standing(passage), side) for passage in passages]
        return history.record(self.database, self.question, step)

    def confirm_source(self, position: Position) -> Correction:
        """Keeps a source where it stands, and vouches for its quotation."""
        return self.move_source(position, position.answer)

    def move_source(self, position: Position, to: str) -> Correction:
        """Vouches for the source's best passage on that side, or if it has none flips them all."""
        side, passages = self._side(to), position.passages
        if side == "both":
            return self._place(position, side, [(p, p.answer) for p in position.quotes])
        quote = position.quote_for(side)
        if quote.answer != side:
            return self._place(position, side, [(passage, side) for passage in passages])
        contrary = [(p, None) for p in passages if p.is_confirmed and p.answer != side]
        return self._place(position, side, [(quote, side), *contrary])

    def drop_source(self, position: Position) -> Correction:
        return self._place(position, DROPPED, [(passage, None) for passage in position.passages])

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
        return self._record(added)

    def corrections(self) -> list[Correction]:
        return history.recorded(self.database, self.question)

    def undo(self, number: int) -> None:
        """Takes back one action. An earlier correction of the same passage holds again."""
        history.undo(self.database, number)

    def _place(
        self, position: Position, to: str, sides: Sequence[tuple[Answer, str | None]]
    ) -> Correction:
        step = [
            replace(_settled(self._standing(p), side), position=to, source_id=position.source.id)
            for p, side in sides
        ]
        return history.record(self.database, self.question, step)[0]

    def _side(self, answer: str | None) -> str:
        if self.question.kind != YES_NO:
            raise InputError("an open question has no sides; confirm or drop the passage")
        if answer not in SIDES:
            raise InputError(f"say which answer the passage gives: {', '.join(SIDES)}")
        return answer

    def _amend(self, passage: Answer, change: Callable[[Correction], Correction]) -> Correction:
        """A source's nearest passages have no side, so they are corrected apart from the count."""
        is_nearest = passage.answer is None and self.question.source
        own = replace(self, question=for_nearest_passages(self.question)) if is_nearest else self
        return own._record(change(own._standing(passage)))

    def _record(self, correction: Correction) -> Correction:
        return history.record(self.database, self.question, [correction])[0]

    def _standing(self, passage: Answer) -> Correction:
        """What now holds for a passage, which may come from a reply older than its corrections."""
        shown = passage.correction or Correction(
            CONFIRMED,
            passage.document.id,
            *passage.span,
            passage.answer,
            passage.source.name,
            passage.names,
            passage.text,
        )
        for made in self.corrections():
            if not made.in_doubt and (made.place == shown.place or shown.number in made.replaces):
                shown = made
                break
        return replace(shown, in_doubt=False, position=None, source_id=None)


def _settled(correction: Correction, side: str | None) -> Correction:
    if side is None:
        return _as(DROPPED, correction)
    if side == correction.answer:
        return _confirmed(correction)
    return _as(FLIPPED, replace(correction, answer=side))


def _as(action: str, correction: Correction) -> Correction:
    """An added passage stays an addition, until it is dropped."""
    is_addition = correction.action == ADDED and action != DROPPED
    return correction if is_addition else replace(correction, action=action)


def _confirmed(correction: Correction) -> Correction:
    return _as(CONFIRMED, correction) if correction.action == DROPPED else correction


def _name(typed: str) -> str:
    name = " ".join(typed.split())
    if not name_key(name) or len(name) > _LONGEST_NAME:
        raise InputError(f"give the source's name, in {_LONGEST_NAME} characters at most")
    return name
