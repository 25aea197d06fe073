"""Single expressions of opinion, each with its source and target resolved."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from whosays.core.analysis import DIRECT, EXPRESSIVE, OBJECTIVE, AnalyzedDocument, Frame
from whosays.core.document import Document
from whosays.core.span import Span, overlapping
from whosays.corpus.corpus import Corpus
from whosays.pipeline.speakers import Speakers
from whosays.sources.index import SourceIndex
from whosays.sources.resolution import Source
from whosays.summaries.targets import Reference, Target, Topics

SIGNS = {"positive": 1, "negative": -1}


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
        return {
            "document": self.document.id,
            **self.frame.span._asdict(),
            "text": self.frame.span.of(self.document.text),
            "sentence": self.sentence.of(self.document.text),
            "date": self.document.date,
            "polarity": self.polarity,
            "intensity": self.frame.intensity,
            "target_span": self.target_span and list(self.target_span),
            "target_inferred": self.target_inferred,
        }


@dataclass(frozen=True)
class Study:
    """Analyzed documents, with who speaks in them and what they say."""

    reads: Sequence[AnalyzedDocument]
    speakers: dict[str, Speakers]
    source_index: SourceIndex
    remarks: list[Remark]


def study(corpus: Corpus | None, reads: Sequence[AnalyzedDocument]) -> Study:
    """There is no room for a text that is in no collection."""
    topics = {read.document.id: Topics(read.analysis) for read in reads}
    speakers = {read.document.id: Speakers(read.analysis) for read in reads}
    others = {name: own.entities for name, own in topics.items()}
    source_index = corpus.source_index(reads, others) if corpus else SourceIndex(reads, (), others)
    remarks = [
        remark
        for document, analysis in reads
        for frame in analysis.frames
        if _states_an_opinion(frame) and speakers[document.id].is_held(frame)
        for remark in _remarks(
            document, frame, speakers[document.id], topics[document.id], source_index
        )
    ]
    return Study(reads, speakers, source_index, remarks)


def _states_an_opinion(frame: Frame) -> bool:
    # An implicit frame with no attitude of its own only repeats the others in its sentence.
    return frame.kind != OBJECTIVE and (not frame.implicit or bool(frame.attitudes))


def polarity_of(frame: Frame) -> str:
    """ "Called" is a neutral word, but "called it a disgrace" has a negative attitude."""
    signs = {a[-3:] for a in frame.attitudes if a.startswith(("sentiment", "agree"))}
    if frame.polarity not in (None, "neutral") or not signs:
        return frame.polarity or "neutral"
    return "both" if len(signs) > 1 else "positive" if signs == {"pos"} else "negative"


def _remarks(
    document: Document, frame: Frame, speakers: Speakers, topics: Topics, source_index: SourceIndex
) -> list[Remark]:
    index = speakers.sentence_of(frame.span)
    sentence, chain = speakers.sentences[index], source_index.chain(document.id, frame.source)
    aimed = [
        other
        for voice in speakers.in_sentence(index)
        for other in voice.frames
        if voice.chain == frame.source and other.kind == DIRECT and other.targets
    ]
    # An expressive element shares the target of its source's nearest private state.
    lender = min(aimed, key=lambda other: other.span.gap(frame.span), default=frame)
    spans = lender.targets if frame.kind == EXPRESSIVE else frame.targets
    references: list[Reference | None] = [*filter(None, map(topics.stated, spans))]
    inferred = not references and frame.kind == EXPRESSIVE
    if inferred:
        paragraph = overlapping(speakers.paragraphs, sentence)[0]
        references = [topics.implied(frame.span, sentence, paragraph, set(frame.source))]
    found: dict[Target | None, Remark] = {}
    for reference in references or [None]:
        target = reference.resolved(document.id, source_index) if reference else None
        target = None if target and target.id == chain[-1].id else target
        span = reference.span if reference and target else None
        found[target] = Remark(
            document,
            frame,
            sentence,
            chain,
            polarity_of(frame),
            target,
            span,
            inferred and bool(target),
        )
    return list(found.values())
