"""A user's last word on a passage. It refers to offsets and names, so it outlives any model."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Any

from whosays.core.clock import now
from whosays.core.errors import InputError
from whosays.core.span import Span
from whosays.store.database import Database

CONFIRMED, FLIPPED, REATTRIBUTED = "confirmed", "flipped", "re-attributed"
ADDED, DROPPED = "added", "dropped"


@dataclass(frozen=True)
class Correction:
    action: str
    document: str
    start: int
    end: int
    answer: str | None
    source: str
    was: tuple[str, ...]  # every name of the source that the models gave; none if they missed it
    text: str = ""  # by which its reprints are found
    made: str = ""
    number: int = 0

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def whose(self) -> tuple[str, ...] | str:
        """Tells it from other corrections of the same words."""
        return self.was or self.source

    @property
    def names_the_source(self) -> bool:
        """Whether the user chose the source, and not the models."""
        return self.source not in self.was

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"was": list(self.was)}


def question_key(asked: str) -> str:
    """Letter case and the final mark make no other question."""
    return f"{asked.casefold().rstrip('.!? ')}?"


def record(database: Database, asked: str, correction: Correction) -> Correction:
    """Takes the place of the correction whose number it has, and of any on the same passage."""
    made = replace(correction, made=now())
    with database.transaction():
        for old in recorded(database, asked):
            same = (old.document, old.span, old.whose) == (made.document, made.span, made.whose)
            if same or old.number == made.number:
                undo(database, old.number)
        [number] = database.column(
            "INSERT INTO corrections (question, correction) VALUES (?, ?) RETURNING number",
            [question_key(asked), json.dumps(made.to_dict())],
        )
    return replace(made, number=number)


def recorded(database: Database, asked: str) -> list[Correction]:
    rows = database.rows(
        "SELECT number, correction FROM corrections WHERE question = ? ORDER BY number",
        [question_key(asked)],
    )
    stored = ((number, json.loads(correction)) for number, correction in rows)
    return [Correction(**c | {"was": tuple(c["was"]), "number": number}) for number, c in stored]


def undo(database: Database, number: int) -> None:
    if not database.rows("DELETE FROM corrections WHERE number = ? RETURNING 1", [number]):
        raise InputError(f"there is no correction {number}; it may have been changed since")
