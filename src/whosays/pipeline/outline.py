"""The parts of a text that need no model."""

from collections.abc import Iterator
from dataclasses import dataclass

from whosays.core.span import Span, overlapping
from whosays.pipeline.quotations import find_quotations
from whosays.pipeline.sentences import paragraphs, split_sentences

_SECTION = 30_000
# A target is sought among its sentence's words, so endless sentences take more memory a character.
_ENDLESS, _ENDLESS_SECTION = 2000, 8000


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
            token_budget = (
                _ENDLESS_SECTION if sentence.end - sentence.start > _ENDLESS else _SECTION
            )
            if span.end - span.start > token_budget or end == len(self.sentences):
                blocks, quotations = (
                    overlapping(spans, span) for spans in (self.paragraphs, self.quotations)
                )
                yield Outline(self.text, blocks, self.sentences[first:end], quotations)
                first = end
