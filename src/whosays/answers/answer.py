"""One passage that answers a question, with all that is known about it."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from whosays.answers.corrections import DROPPED, Correction
from whosays.answers.segments import Segment
from whosays.core.analysis import INTENSITIES, WRITER, Analysis, AnalyzedDocument
from whosays.core.document import Document
from whosays.core.span import Span
from whosays.corpus.labels import labels_of
from whosays.pipeline.speakers import Speakers
from whosays.sources.index import SourceIndex
from whosays.sources.resolution import Source

ANSWERS = "answers"  # the only "side" of an open question
LEAD, NEAR_MISS = "lead", "near miss"  # passages that the models doubt, and doubt still more


@dataclass(frozen=True)
class Answer:
    document: Document
    span: Span
    answer: str | None
    confidence: float
    chain: tuple[Source, ...]  # from the article's writer to the holder of the view
    basis: str
    story: str
    attitudes: tuple[str, ...]
    intensity: str | None
    evidence: tuple[Span, ...]
    labels: Mapping[str, str]  # of its document
    found_as: str | None  # by the models, whatever the user said since; None if they missed it
    origin: tuple[Span, str]  # where they found it, and the article's name for its source
    group: int | None = None
    correction: Correction | None = None

    @property
    def key(self) -> str:
        """Tells it from the other passages of a reply, through corrections and edits to sources."""
        return hashlib.sha256(repr((self.document.id, self.origin)).encode()).hexdigest()[:16]

    @property
    def names(self) -> tuple[str, ...]:
        """Of its source. An article's own voice is named for the longest printing that was read."""
        return self.source.name, *self.source.aliases, *([] if self.chain[1:] else [WRITER])

    @property
    def is_dropped(self) -> bool:
        return self.correction is not None and self.correction.action == DROPPED

    @property
    def is_confirmed(self) -> bool:
        """To flip, re-attribute or add a passage is to vouch for it too."""
        return self.correction is not None and not self.is_dropped

    @property
    def is_counted(self) -> bool:
        return self.is_confirmed or (self.is_shown and self.found_as != LEAD)

    @property
    def is_shown(self) -> bool:
        return self.is_confirmed or not (self.is_dropped or self.found_as == NEAR_MISS)

    @property
    def source(self) -> Source:
        return self.chain[-1]

    @property
    def text(self) -> str:
        return self.span.of(self.document.text)

    def to_dict(self) -> dict[str, Any]:
        document = self.document
        return {
            "key": self.key,
            "document": document.id,
            **self.span._asdict(),
            "text": self.text,
            "answer": self.answer,
            "confidence": self.confidence,
            "title": document.title,
            "date": document.date,
            "outlet": document.outlet,
            "url": document.url,
            "story": self.story,
            "group": self.group,
            "source": self.source.to_dict(),
            "chain": [source.name for source in self.chain],
            "basis": self.basis,
            "attitudes": list(self.attitudes),
            "intensity": self.intensity,
            "evidence": [{**s._asdict(), "text": s.of(document.text)} for s in self.evidence],
            "correction": self.correction and self.correction.to_dict(),
        }


def to_answer(
    read: AnalyzedDocument,
    speakers: Speakers,
    segment: Segment,
    source_index: SourceIndex,
    answering: Collection[int],
) -> Answer:
    document, sentences = read.document, segment.sentences
    span = Span(speakers.sentences[sentences[0]].start, speakers.sentences[sentences[-1]].end)
    frames = [
        frame
        for index in sentences
        for voice in speakers.in_sentence(index)
        for frame in voice.frames
        if voice.chain[-1] == segment.chain[-1]
    ]
    strength = max((frame.strength for frame in frames), default=0)
    chain = source_index.chain(document.id, segment.chain)
    agent = read.analysis.agents_by_id.get(segment.chain[-1])
    return Answer(
        document,
        span,
        segment.answer,
        round(segment.confidence, 3),
        chain,
        speakers.basis(len(chain), span),
        source_index.stories[document.id],
        tuple(sorted({attitude for frame in frames for attitude in frame.attitudes})),
        INTENSITIES[strength - 1] if strength else None,
        _evidence(read.analysis, speakers, segment, answering),
        labels_of(read.analysis),
        segment.answer or ANSWERS,
        (span, f"{agent.id} {agent.name}" if agent else segment.chain[-1]),
    )


def _evidence(
    analysis: Analysis, speakers: Speakers, segment: Segment, answering: Collection[int]
) -> tuple[Span, ...]:
    """The factual sentences on either side, unless someone else utters them."""
    return tuple(
        analysis.sentences[index].span
        for index in (segment.sentences.start - 1, segment.sentences.stop)
        if 0 <= index < len(analysis.sentences)
        and index not in answering
        and not analysis.sentences[index].subjective
        and speakers.main(index) in ((WRITER,), segment.chain)
        and len(analysis.sentences[index].span.words(analysis.text).split()) > 5
    )


def best_first(answer: Answer) -> tuple[float, str, Span, str]:
    return -answer.confidence, answer.document.id, answer.span, answer.source.id
