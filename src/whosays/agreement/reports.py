"""What `agree` and `study` give."""

from dataclasses import asdict, dataclass
from typing import Any, Generic, Protocol, TypeVar

from whosays.agreement.comparison import Comparison
from whosays.agreement.dawid_skene import RaterProfile

Place = dict[str, str | int]  # an item, or a document with a start and an end


class Result(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


Part = TypeVar("Part", bound=Result)


@dataclass(frozen=True)
class Report(Generic[Part]):
    """Results on a collection's layers: one for each kind, part of speech, column or the like."""

    layers: list[str]
    documents: int
    results: dict[str, Part]
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"results": {name: one.to_dict() for name, one in self.results.items()}}


@dataclass(frozen=True)
class Labelled:
    """Agreement in a table of labels."""

    comparison: Comparison
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        return {**self.comparison.to_dict(), "notes": self.notes}


@dataclass(frozen=True)
class Tag:
    place: Place
    label: str
    probability: float


@dataclass(frozen=True)
class BiasCorrection:
    priors: dict[str, float]
    raters: dict[str, RaterProfile]
    tags: list[Tag]
    notes: list[str]
    layer: str | None = None  # where the tags are saved

    def to_dict(self) -> dict[str, Any]:
        return {
            "layer": self.layer,
            "priors": self.priors,
            "raters": {name: asdict(profile) for name, profile in self.raters.items()},
            "tags": [_placed(tag) for tag in self.tags],
            "notes": self.notes,
        }


@dataclass(frozen=True)
class Disagreement:
    """`labels` has None for a layer that marked nothing here."""

    place: Place
    before: str
    text: str
    after: str
    labels: dict[str, str | None]


@dataclass(frozen=True)
class Disagreements:
    disagreements: list[Disagreement]
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        return {"disagreements": list(map(_placed, self.disagreements)), "notes": self.notes}


def _placed(item: Tag | Disagreement) -> dict[str, Any]:
    return {**item.place, **{name: value for name, value in vars(item).items() if name != "place"}}
