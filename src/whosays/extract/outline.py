"""The parts of a text that need no model."""

from collections.abc import Iterator
from dataclasses import dataclass

from whosays.core.span import Span, overlapping
from whosays.extract.quotations import find_quotations
from whosays.extract.sentences import paragraphs, split_sentences

_SECTION = 30_000


@dataclass(frozen=True)
class Outline:
    text: str
    paragraphs: list[Span]
    sentences: list[Span]
    quotations: list[Span]

    @classmethod
    def of(cls, text: str) -> "Outline":
        blocks, sentences = paragraphs(text), split_sentences(text)
        return cls(text, blocks, sentences, find_quotations(text, blocks, sentences))

    def sections(self) -> Iterator["Outline"]:
        """Runs of sentences to analyze one after another, so that memory stays bounded."""
        first = 0
        for end, sentence in enumerate(self.sentences, 1):
            span = Span(self.sentences[first].start, sentence.end)
            if span.end - span.start > _SECTION or end == len(self.sentences):
                blocks, quotations = (
                    overlapping(spans, span) for spans in (self.paragraphs, self.quotations)
                )
                yield Outline(self.text, blocks, self.sentences[first:end], quotations)
                first = end
