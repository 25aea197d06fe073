"""One passage that answers a question, with all that is known about it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from whosays.answers.segments import Segment
from whosays.core.analysis import INTENSITIES, WRITER, Analysis
from whosays.core.document import Document
from whosays.core.span import Span
from whosays.extract.lazy import Read
from whosays.sources.directory import Directory
from whosays.sources.resolution import Source
from whosays.sources.voices import Voices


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
    group: int | None = None

    @property
    def source(self) -> Source:
        return self.chain[-1]

    @property
    def text(self) -> str:
        return self.span.of(self.document.text)

    def to_dict(self) -> dict[str, Any]:
        document = self.document
        return {
            "document": document.id,
            **self.span._asdict(),
            "text": self.text,
            "answer": self.answer,
            "confidence": self.confidence,
            "title": document.title,
            "date": document.date,
            "outlet": document.outlet,
            "story": self.story,
            "group": self.group,
            "source": self.source.to_dict(),
            "chain": [source.name for source in self.chain],
            "basis": self.basis,
            "attitudes": list(self.attitudes),
            "intensity": self.intensity,
            "evidence": [{**s._asdict(), "text": s.of(document.text)} for s in self.evidence],
        }


def to_answer(
    read: Read, voices: Voices, segment: Segment, directory: Directory, answering: Collection[int]
) -> Answer:
    document, sentences = read.document, segment.sentences
    span = Span(voices.sentences[sentences[0]].start, voices.sentences[sentences[-1]].end)
    frames = [
        frame
        for index in sentences
        for voice in voices.in_sentence(index)
        for frame in voice.frames
        if voice.chain[-1] == segment.chain[-1]
    ]
    strength = max((frame.strength for frame in frames), default=0)
    chain = directory.chain(document.id, segment.chain)
    return Answer(
        document,
        span,
        segment.answer,
        round(segment.confidence, 3),
        chain,
        voices.basis(len(chain), span),
        directory.stories[document.id],
        tuple(sorted({attitude for frame in frames for attitude in frame.attitudes})),
        INTENSITIES[strength - 1] if strength else None,
        _evidence(read.analysis, voices, segment, answering),
    )


def _evidence(
    analysis: Analysis, voices: Voices, segment: Segment, answering: Collection[int]
) -> tuple[Span, ...]:
    """The factual sentences on either side, unless someone else utters them."""
    return tuple(
        analysis.sentences[index].span
        for index in (segment.sentences.start - 1, segment.sentences.stop)
        if 0 <= index < len(analysis.sentences)
        and index not in answering
        and not analysis.sentences[index].subjective
        and voices.main(index) in ((WRITER,), segment.chain)
        and len(analysis.sentences[index].span.words(analysis.text).split()) > 5
    )


def best_first(answer: Answer) -> tuple[float, str, Span, str]:
    return -answer.confidence, answer.document.id, answer.span, answer.source.id
