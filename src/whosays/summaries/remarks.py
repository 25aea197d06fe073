"""Single expressions of opinion, each with its source and target resolved."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from whosays.core.analysis import AnalyzedDocument, Frame
from whosays.core.document import Document
from whosays.core.span import Span
from whosays.corpus.corpus import Corpus
from whosays.lexicon.places import COUNTRIES
from whosays.pipeline.appraisals import Appraisal, appraisal_of, opinion_frames
from whosays.pipeline.mentions import BODY, PERSON, UNNAMED
from whosays.pipeline.speakers import Speakers
from whosays.pipeline.targets import Topics
from whosays.sources.index import SourceIndex
from whosays.sources.resolution import Source
from whosays.summaries.evidence import CitedRemark


@dataclass(frozen=True)
class Target:
    id: str
    name: str
    is_named: bool  # a person, place, body or titled thing, and not a common phrase

    @classmethod
    def of_words(cls, stem: str, words: str) -> "Target":
        return cls(stem, words, words != words.lower())

    @classmethod
    def of_source(cls, source: Source) -> "Target | None":
        country = COUNTRIES.get(source.country or "")
        name = country.name if country and source.name == country.government else source.name
        return (
            None if source.kind == UNNAMED else cls(source.id, name, source.kind in (PERSON, BODY))
        )


@dataclass(frozen=True)
class Remark:
    document: Document
    frame: Frame
    sentence: Span
    chain: tuple[Source, ...]
    polarity: str
    target: Target | None
    target_span: Span | None
    target_inferred: bool

    def to_dict(self) -> dict[str, Any]:
        document, span = self.document, self.frame.span
        return CitedRemark(
            document.id,
            span,
            span.of(document.text),
            self.sentence.of(document.text),
            document.date,
            self.polarity,
            self.frame.intensity,
            self.target_span,
            self.target_inferred,
        ).to_dict()


@dataclass(frozen=True)
class Study:
    """Analyzed documents, with who speaks in them and what they say."""

    reads: Sequence[AnalyzedDocument]
    speakers: dict[str, Speakers]
    source_index: SourceIndex
    remarks: list[Remark]


def study(
    corpus: Corpus | None, reads: Sequence[AnalyzedDocument], layer: str | None = None
) -> Study:
    """A text that is in no collection has no corpus. The layer is by default the model's."""
    topics = {read.document.id: Topics(read.analysis) for read in reads}
    speakers = {read.document.id: Speakers(read.analysis) for read in reads}
    others = {name: own.entities for name, own in topics.items()}
    index = corpus.source_index(reads, others, layer) if corpus else SourceIndex(reads, (), others)
    remarks = []
    for document, analysis in reads:
        own = speakers[document.id]
        for frame in opinion_frames(analysis, own):
            remarks += _remarks(document, appraisal_of(frame, own, topics[document.id]), index)
    return Study(reads, speakers, index, remarks)


def _remarks(document: Document, appraisal: Appraisal, index: SourceIndex) -> list[Remark]:
    """One for each target."""
    chain = index.chain(document.id, appraisal.frame.source)
    spans: dict[Target | None, Span | None] = {}
    for reference in appraisal.targets:
        target = (
            Target.of_source(index.source(document.id, reference.agent))
            if reference.agent
            else Target.of_words(reference.stem, reference.words or "")
        )
        spans |= {target: reference.span} if target and target.id != chain[-1].id else {None: None}
    frame, sentence, polarity = appraisal.frame, appraisal.sentence, appraisal.polarity
    return [
        Remark(
            document,
            frame,
            sentence,
            chain,
            polarity,
            aim,
            span,
            appraisal.target_inferred and bool(aim),
        )
        for aim, span in (spans or {None: None}).items()
    ]
