"""Summary representations (report, section 2.4): nested source, to target, with attitude."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from whosays.core.analysis import AGENT_TYPES, ATTITUDES, INTENSITIES, OBJECTIVE, WRITER
from whosays.core.document import Document
from whosays.core.errors import InputError
from whosays.core.scope import Extent
from whosays.core.shown import Shown
from whosays.core.span import Span
from whosays.sources.matching import named_sources
from whosays.sources.resolution import Source
from whosays.summaries.perspective import Perspective, perspectives
from whosays.summaries.remarks import SIGNS, Remark, Study
from whosays.summaries.targets import Target

Chain = tuple[Source, ...]
ATTITUDE_CHOICES = (*SIGNS, *dict.fromkeys(a.split("-")[0] for a in ATTITUDES[:8]), *ATTITUDES)


@dataclass(frozen=True)
class Tailoring:
    """What a summary keeps. The default keeps every positive or negative opinion."""

    span: tuple[int, int] | None = None
    agents: Sequence[str] = ()
    agent_types: Sequence[str] = ()
    attitudes: Sequence[str] = ()
    strength: str | None = None  # the weakest opinion to keep
    level: int | None = None  # 1 is the writer, 2 whom the writer reports, and so on
    innermost: bool = False  # merge a source's opinions, whoever reports them

    def __post_init__(self) -> None:
        for given, choices in (
            (self.agent_types, (WRITER, *AGENT_TYPES)),
            (self.attitudes, ATTITUDE_CHOICES),
            ([self.strength] if self.strength else [], INTENSITIES),
        ):
            for value in set(given) - set(choices):
                raise InputError(f"{value!r} is not one of: {', '.join(choices)}")

    def holds(self, span: Span) -> bool:
        return self.span is None or Span(*self.span).overlaps(span)

    def keeps(self, remark: Remark) -> bool:
        if not self.attitudes:
            return remark.polarity != "neutral"
        return any(
            own.startswith(tuple(self.attitudes))
            for own in (remark.polarity, *remark.frame.attitudes)
        )


@dataclass(frozen=True)
class Opinion:
    chain: Chain
    target: Target | None
    remarks: list[Remark]

    @property
    def attitude(self) -> str:
        counts = Counter(remark.polarity for remark in self.remarks)
        if counts["positive"] == counts["negative"]:
            return "both" if counts["positive"] or counts["both"] else "neutral"
        return max(SIGNS, key=counts.__getitem__)

    @property
    def conflict(self) -> bool:
        return self.target is not None and set(SIGNS) <= {
            remark.polarity for remark in self.remarks
        }

    @property
    def strength(self) -> str:
        """The mean intensity of the remarks that bear out the attitude."""
        own = [r for r in self.remarks if r.polarity == self.attitude] or self.remarks
        return INTENSITIES[int(fmean(max(1, r.frame.strength) for r in own) + 0.5) - 1]

    def to_dict(self) -> dict[str, Any]:
        return {
            "chain": [source.name for source in self.chain],
            "source": self.chain[-1].to_dict(),
            "target": self.target and self.target.name,
            "attitude": self.attitude,
            "attitude_types": sorted(
                {a for remark in self.remarks for a in remark.frame.attitudes}
            ),
            "strength": self.strength,
            "conflict": self.conflict,
            "evidence": [remark.to_dict() for remark in self.remarks],
        }


@dataclass(frozen=True)
class Subjectivity:
    """The report's subjectivity index: of a source's sentences, those with its own opinion."""

    subjective: int
    sentences: int


@dataclass(frozen=True)
class Summary(Shown):
    extent: Extent
    documents: list[Document]
    opinions: list[Opinion]
    subjectivity: dict[Chain, Subjectivity]
    segments: list[Perspective]

    def to_dict(self) -> dict[str, Any]:
        sources = [
            {
                "chain": [s.name for s in chain],
                **vars(index),
                "index": round(index.subjective / index.sentences, 3),
            }
            for chain, index in self.subjectivity.items()
        ]
        return vars(self.extent) | {
            "sources": sources,
            "opinions": [opinion.to_dict() for opinion in self.opinions],
            "segments": [segment.to_dict() for segment in self.segments],
        }


def summarize(studied: Study, tailoring: Tailoring, extent: Extent) -> Summary:
    agents = named_sources(studied.source_index, tailoring.agents)

    def shown(chain: Chain) -> Chain | None:
        kept = (
            (not tailoring.agents or chain[-1] in agents)
            and (not tailoring.agent_types or chain[-1].type in tailoring.agent_types)
            and tailoring.level in (None, len(chain))
        )
        return (chain[-1:] if tailoring.innermost else chain) if kept else None

    grouped = defaultdict(list)
    for remark in _without_reprints(studied):
        if (
            (chain := shown(remark.chain))
            and tailoring.holds(remark.frame.span)
            and tailoring.keeps(remark)
        ):
            grouped[chain, remark.target and remark.target.id].append(remark)
    opinions = [
        Opinion(chain, remarks[0].target, remarks) for (chain, _), remarks in grouped.items()
    ]
    weakest = INTENSITIES.index(tailoring.strength or "low")
    opinions = [opinion for opinion in opinions if INTENSITIES.index(opinion.strength) >= weakest]
    uttered: dict[Chain, dict[tuple[str, int], bool]] = defaultdict(dict)
    segments = []
    for read in studied.reads:
        name, voices = read.document.id, studied.speakers[read.document.id]
        segments += [
            s
            for s in perspectives(read, voices, studied.source_index)
            if shown(s.chain) and tailoring.holds(s.span)
        ]
        for index in (i for i, span in enumerate(voices.sentences) if tailoring.holds(span)):
            heard = [
                (voice.chain, any(f.kind != OBJECTIVE for f in voice.frames))
                for voice in voices.in_sentence(index)
            ]
            for agents_chain, subjective in [((WRITER,), False), *heard]:
                if chain := shown(studied.source_index.chain(name, agents_chain)):
                    uttered[chain][name, index] = subjective or uttered[chain].get(
                        (name, index), False
                    )
    subjectivity = {
        chain: Subjectivity(sum(own.values()), len(own)) for chain, own in uttered.items()
    }
    return Summary(
        extent, [read.document for read in studied.reads], opinions, subjectivity, segments
    )


def _without_reprints(studied: Study) -> Iterable[Remark]:
    seen: dict[object, Remark] = {}
    for remark in studied.remarks:
        story, text = studied.source_index.stories[remark.document.id], remark.document.text
        seen.setdefault(
            (story, remark.sentence.words(text), remark.frame.span.words(text), remark.target),
            remark,
        )
    return seen.values()
