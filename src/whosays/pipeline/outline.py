"""The parts of a text that need no model."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from whosays.core.span import Span, overlapping
from whosays.pipeline.form.parts import Turn
from whosays.pipeline.form.reading import read_form
from whosays.pipeline.quotations import find_quotations
from whosays.pipeline.sentences import paragraphs, sentences_in

_SECTION = 30_000
# A target is sought among its sentence's words, so endless sentences take more memory a character.
_ENDLESS, _ENDLESS_SECTION = 2000, 8000


@dataclass(frozen=True)
class Outline:
    text: str
    paragraphs: list[Span]
    sentences: list[Span]
    quotations: list[Span]
    turns: list[Turn] = field(default_factory=list)

    @classmethod
    def of(cls, text: str) -> "Outline":
        """Of all of a text, whatever its form."""
        return cls._divided(text, [])

    @classmethod
    def of_prose(cls, text: str) -> "Outline":
        """Of what is said in a text. Its labels, signatures and page furniture are blank."""
        return cls._divided(*read_form(text))

    @classmethod
    def _divided(cls, text: str, turns: list[Turn]) -> "Outline":
        edges = [0, *(edge for turn in turns for edge in turn.span), len(text)]
        blocks = [
            Span(start + block.start, start + block.end)
            for start, end in pairwise(edges)
            for block in paragraphs(text[start:end])
        ]
        sentences = sentences_in(text, blocks)
        return cls(text, blocks, sentences, find_quotations(text, blocks, sentences), turns)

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
