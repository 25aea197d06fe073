"""A user's last word on a sentence of a profile. It is kept by offsets, so it outlives a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from whosays.core.errors import InputError
from whosays.core.pair import TargetPair
from whosays.core.span import Span
from whosays.store import attitudes as stored
from whosays.store.database import Database
from whosays.store.documents import find_document

POLARITY_OF = {1: "positive", -1: "negative", 0: "dropped"}
_EVERY_TARGET = Span(0, 0)


@dataclass(frozen=True)
class RemarkCorrection:
    number: int
    document: str
    pair: TargetPair
    sign: int

    @property
    def is_of_a_quotation(self) -> bool:
        return self.pair.target == _EVERY_TARGET

    def rules(self, document: str, pair: TargetPair) -> bool:
        """By overlap, since another model may draw the same spans a little differently."""
        sentence, holder, target = self.pair
        if document != self.document or not sentence.overlaps(pair.sentence):
            return False
        is_anothers = holder and pair.holder and not holder.overlaps(pair.holder)
        return self.is_of_a_quotation or (target.overlaps(pair.target) and not is_anothers)

    def to_dict(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "key": remark_key(self.document, self.pair.code),
            "document": self.document,
            **self.pair.sentence._asdict(),
            "polarity": POLARITY_OF[self.sign],
        }


def remark_key(document: str, pair: str) -> str:
    return f"{document}:{pair}"


def quotation_pair(span: Span) -> TargetPair:
    return TargetPair(span, None, _EVERY_TARGET)


def corrections_in(
    database: Database, documents: Sequence[str] | None = None
) -> list[RemarkCorrection]:
    """Oldest first."""
    return [
        RemarkCorrection(number, document, TargetPair.from_code(pair), sign)
        for number, document, pair, sign in stored.get_remark_corrections(database, documents)
    ]


def ruling(
    made: Sequence[RemarkCorrection], document: str, pair: TargetPair
) -> RemarkCorrection | None:
    """The latest that bears on the pair."""
    return next((one for one in reversed(made) if one.rules(document, pair)), None)


class RemarkEditor:
    """Corrects the sentences of profiles and summaries, each named by its `key`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def set(self, key: str, polarity: str) -> RemarkCorrection:
        """Says that the holder is "positive" or "negative" toward the target in this sentence."""
        if polarity not in ("positive", "negative"):
            raise InputError(f"{polarity!r} is not one of: positive, negative")
        return self._correct(key, 1 if polarity == "positive" else -1)

    def drop(self, key: str) -> RemarkCorrection:
        """Stops counting a remark. A quotation goes with every remark in it."""
        return self._correct(key, 0)

    def corrections(self) -> list[RemarkCorrection]:
        return corrections_in(self._database)

    def undo(self, number: int) -> None:
        """An earlier correction of the same words then holds again."""
        with self._database.transaction():
            if not stored.delete_remark_correction(self._database, number):
                raise InputError(f"there is no correction {number} of a remark")

    def _correct(self, key: str, sign: int) -> RemarkCorrection:
        name, _, code = key.rpartition(":")
        refusal = InputError(f"{key!r} is not the key of a remark; take one from a profile")
        try:
            pair = TargetPair.from_code(code)
        except ValueError:
            raise refusal from None
        with self._database.transaction():
            document = find_document(self._database, name)
            if not document or not pair.sentence.start < pair.sentence.end <= len(document.text):
                raise refusal
            if sign and pair.target == _EVERY_TARGET:
                raise InputError("a quotation has no target, so it can only be dropped")
            last = ruling(corrections_in(self._database, [name]), name, pair)
            if last and (last.pair, last.sign) == (pair, sign):
                return last
            number = stored.put_remark_correction(self._database, name, pair.code, sign)
        return RemarkCorrection(number, name, pair, sign)
