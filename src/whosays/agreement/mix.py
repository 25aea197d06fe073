"""The mix of subjective sentences by kind of document, and the precision that it allows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from whosays.core.errors import InputError


def expected_precision(share: float, inside: float, outside: float) -> float | None:
    """The precision, for one kind of document, of a clue that finds just the subjective sentences.

    `share` of all sentences are in that kind. `inside` of those are subjective, and `outside` of
    the rest. It is undefined where none is subjective.
    """
    for value in (share, inside, outside):
        if not 0 <= value <= 1:
            raise InputError(f"{value} is not a share; give a number from 0 to 1, such as 0.15")
    subjective = share * inside + (1 - share) * outside
    return share * inside / subjective if subjective else None


@dataclass(frozen=True)
class Mix:
    """One kind of document, against all the others."""

    documents: int
    sentences: int
    subjective: int
    all_sentences: int
    all_subjective: int

    @property
    def share(self) -> float | None:
        """The share of sentences that are subjective, and so the precision of a blind guess."""
        return ratio(self.sentences, self.all_sentences)

    @property
    def inside(self) -> float | None:
        return ratio(self.subjective, self.sentences)

    @property
    def outside(self) -> float | None:
        return ratio(self.all_subjective - self.subjective, self.all_sentences - self.sentences)

    @property
    def expected_precision(self) -> float | None:
        return ratio(self.subjective, self.all_subjective)

    def to_dict(self) -> dict[str, Any]:
        names = ("documents", "sentences", "subjective", "share", "inside", "outside")
        return {name: getattr(self, name) for name in (*names, "expected_precision")}


def mixes(documents: Iterable[tuple[Sequence[str], Sequence[bool]]]) -> dict[str, Mix]:
    """Each document is its kinds, and whether each sentence is subjective. Largest kind first."""
    by_kind: dict[str, list[Sequence[bool]]] = {}
    sentences = subjective = 0
    for kinds, judged in documents:
        sentences, subjective = sentences + len(judged), subjective + sum(judged)
        for kind in kinds:
            by_kind.setdefault(kind, []).append(judged)
    found = {
        kind: Mix(len(own), sum(map(len, own)), sum(map(sum, own)), sentences, subjective)
        for kind, own in by_kind.items()
    }
    return dict(sorted(found.items(), key=lambda item: (-item[1].sentences, item[0])))


def ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
