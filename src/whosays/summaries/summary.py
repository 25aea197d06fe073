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
from whosays.pipeline.appraisals import SIGNS
from whosays.sources.matching import sources_meant
from whosays.sources.naming import unknown_among
from whosays.sources.resolution import Source
from whosays.summaries.perspective import Perspective, perspectives
from whosays.summaries.remarks import Remark, Study, Target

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


def summarize(studies: Iterable[Study], tailoring: Tailoring, extent: Extent) -> Summary:
    """It takes a few documents at a time, and keeps of them only what the summary shows."""
    gathered = _Gathering(tailoring)
    for studied in studies:
        gathered.add(studied)
    for name in (name for name, meant in gathered.agents.items() if not meant):
        raise unknown_among(sorted(gathered.sources, key=lambda source: source.id), name)
    opinions = [Opinion(chain, own[0].target, own) for (chain, _), own in gathered.remarks.items()]
    weakest = INTENSITIES.index(tailoring.strength or "low")
    opinions = [opinion for opinion in opinions if INTENSITIES.index(opinion.strength) >= weakest]
    subjectivity = {
        chain: Subjectivity(own[True], own.total()) for chain, own in gathered.sentences.items()
    }
    return Summary(extent, gathered.documents, opinions, subjectivity, gathered.segments)


class _Gathering:
    def __init__(self, tailoring: Tailoring) -> None:
        self._tailoring = tailoring
        self._printed: set[object] = set()
        self.sources: set[Source] = set()
        self.agents: dict[str, set[Source]] = {name: set() for name in tailoring.agents}
        self.documents: list[Document] = []
        self.remarks: dict[tuple[Chain, str | None], list[Remark]] = defaultdict(list)
        self.sentences: dict[Chain, Counter[bool]] = defaultdict(Counter)  # by being subjective
        self.segments: list[Perspective] = []

    def add(self, studied: Study) -> None:
        tailoring, index = self._tailoring, studied.source_index
        for name, meant in self.agents.items():
            meant |= sources_meant(index, name)
            self.sources.update(index.sources)
        for remark in studied.remarks:
            if self._is_a_first_printing(remark, index.stories[remark.document.id]):
                chain = self._shown(remark.chain)
                if chain and tailoring.holds(remark.frame.span) and tailoring.keeps(remark):
                    self.remarks[chain, remark.target.id if remark.target else None].append(remark)
        for read in studied.reads:
            self.documents.append(read.document)
            found = perspectives(read, studied.speakers[read.document.id], index)
            self.segments += [s for s in found if self._shown(s.chain) and tailoring.holds(s.span)]
            self._count_sentences(studied, read.document.id)

    def _count_sentences(self, studied: Study, document: str) -> None:
        speakers = studied.speakers[document]
        for at in (at for at, span in enumerate(speakers.sentences) if self._tailoring.holds(span)):
            heard = [
                (voice.chain, any(frame.kind != OBJECTIVE for frame in voice.frames))
                for voice in speakers.in_sentence(at)
            ]
            is_subjective: dict[Chain, bool] = defaultdict(bool)
            for agents, subjective in [((WRITER,), False), *heard]:
                if chain := self._shown(studied.source_index.chain(document, agents)):
                    is_subjective[chain] |= subjective
            for chain, subjective in is_subjective.items():
                self.sentences[chain][subjective] += 1

    def _shown(self, chain: Chain) -> Chain | None:
        tailoring = self._tailoring
        kept = (
            (not self.agents or any(chain[-1] in meant for meant in self.agents.values()))
            and (not tailoring.agent_types or chain[-1].type in tailoring.agent_types)
            and tailoring.level in (None, len(chain))
        )
        return (chain[-1:] if tailoring.innermost else chain) if kept else None

    def _is_a_first_printing(self, remark: Remark, story: str) -> bool:
        text, known = remark.document.text, len(self._printed)
        self._printed.add(
            (story, remark.sentence.words(text), remark.frame.span.words(text), remark.target)
        )
        return len(self._printed) > known
