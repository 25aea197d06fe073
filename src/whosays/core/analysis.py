"""Who thinks what in one text."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from whosays.core.document import Document
from whosays.core.shown import Shown
from whosays.core.span import Span

WRITER, IMPLICIT = "writer", "implicit"
DIRECT, OBJECTIVE, EXPRESSIVE = "direct-subjective", "objective-speech", "expressive"
POLARITIES = ("positive", "negative", "neutral", "both")
INTENSITIES = ("low", "medium", "high", "extreme")
AGENT_TYPES = ("government", "organization", "individual", "public")
ATTITUDES = (
    *(
        f"{kind}-{sign}"
        for kind in ("sentiment", "arguing", "agree", "intention")
        for sign in ("pos", "neg")
    ),
    "speculation",
    "other-attitude",
)


@dataclass(frozen=True)
class Sentence:
    span: Span
    subjective: bool
    speculative: bool | None = None  # None in a layer that does not say


@dataclass(frozen=True)
class Element:
    """Inflammatory or speculative words."""

    span: Span
    confidence: float


@dataclass(frozen=True)
class Agent:
    id: str
    name: str
    type: str
    mentions: tuple[Span, ...]


@dataclass(frozen=True)
class Frame:
    """A private state or speech event. An implicit one has no words of its own, and spans
    the sentence that its source utters."""

    kind: str
    span: Span
    source: tuple[str, ...]
    confidence: float
    implicit: bool = False
    holder: Span | None = None
    targets: tuple[Span, ...] = ()
    polarity: str | None = None
    intensity: str | None = None
    attitudes: tuple[str, ...] = ()
    insubstantial: bool = False

    @property
    def strength(self) -> int:
        """The intensity as a number: 1 for low to 4 for extreme, 0 for none."""
        return INTENSITIES.index(self.intensity) + 1 if self.intensity else 0


@dataclass(frozen=True)
class Analysis(Shown):
    """`opinion_piece` and `flame` are probabilities, or None in a layer that does not say."""

    id: str
    text: str
    sentences: tuple[Sentence, ...]
    agents: tuple[Agent, ...]
    frames: tuple[Frame, ...]
    opinion_piece: float | None = None
    flame: float | None = None
    flame_elements: tuple[Element, ...] = ()
    speculations: tuple[Element, ...] = ()

    @cached_property
    def agents_by_id(self) -> dict[str, Agent]:
        return {agent.id: agent for agent in self.agents}

    def names(self, source: tuple[str, ...]) -> list[str]:
        """A chain of sources with its agents' names for their ids."""
        agents = self.agents_by_id
        return [agents[link].name if link in agents else link for link in source]

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "text": self.text,
            "sentences": [_flat(sentence) for sentence in self.sentences],
            "agents": [_flat(agent) for agent in self.agents],
            "frames": [_flat(frame) for frame in self.frames],
            "opinion_piece": self.opinion_piece,
            "flame": self.flame,
            "flame_elements": [_flat(element) for element in self.flame_elements],
            "speculations": [_flat(element) for element in self.speculations],
        }

    def _displayed(self) -> dict[str, Any]:
        links = (WRITER, IMPLICIT, *self.agents_by_id)
        names = dict(zip(links, self.names(links), strict=True))
        return self.to_dict() | {"names": names, "summary": {"segments": []}}


class AnalyzedDocument(NamedTuple):
    document: Document
    analysis: Analysis


def _flat(item: Sentence | Agent | Frame | Element) -> dict[str, Any]:
    fields = dict(vars(item))
    offsets = fields.pop("span")._asdict() if "span" in fields else {}
    return offsets | {name: _listed(value) for name, value in fields.items()}


def _listed(value: Any) -> Any:
    return [_listed(item) for item in value] if isinstance(value, tuple) else value
