"""An outline cut into words and encoder windows."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from tokenizers import Tokenizer

from whosays.core.span import Span, places
from whosays.models.tokens import CLS, SEP, chunks, fitting
from whosays.pipeline.outline import Outline

_JOINED = re.compile(r"(?:[^\W_]|[\u0300-\u036f]){2}")  # an accent may be a character of its own
WINDOW = 200
_CONTEXT = 32


class Words(NamedTuple):
    """A stretch of a layout's words, with both ends included."""

    first: int
    last: int


class FrameWindow(NamedTuple):
    ids: list[int]
    word_starts: list[int]  # the tokens that stand for this window's own words


class Layout:
    def __init__(self, outline: Outline, tokenizer: Tokenizer) -> None:
        self.text, self.sentences = outline.text, outline.sentences
        self.words: list[Span] = []
        self._ids: list[int] = []
        self._first_tokens: list[int] = []
        self._chunk_sizes: list[int] = []
        for chunk in chunks(tokenizer, self.text, self.sentences, WINDOW // 2):
            self._chunk_sizes.append(len(chunk.ids))
            for token, span in zip(chunk.ids, chunk.spans, strict=True):
                self._add(token, span)
        self.sentence_words = [self.words_in(sentence) for sentence in self.sentences]
        self.sentence_of = self._owners(self.sentences)
        self.paragraph_of = self._owners(outline.paragraphs)
        self.quotation_of = self._owners(outline.quotations)

    def _add(self, token: int, span: Span) -> None:
        if span.end > span.start:
            gap = span.start - self.words[-1].end if self.words else 1
            if gap < 0 or (gap == 0 and _JOINED.match(self.text, span.start - 1)):
                self.words[-1] = Span(self.words[-1].start, span.end)
            else:
                self.words.append(span)
                self._first_tokens.append(len(self._ids))
        self._ids.append(token)

    def _owners(self, spans: Sequence[Span]) -> list[int]:
        """For each word, the span that holds it, or -1."""
        owners = [-1] * len(self.words)
        for index, span in enumerate(spans):
            if words := self.words_in(span):
                owners[words.first : words.last + 1] = [index] * (words.last + 1 - words.first)
        return owners

    def words_in(self, span: Span) -> Words | None:
        found = places(self.words, span)
        return Words(found[0], found[-1]) if found and span.start < span.end else None

    def span(self, words: Words) -> Span:
        return Span(self.words[words.first].start, self.words[words.last].end)

    def written(self, words: Words) -> str:
        return self.span(words).words(self.text)

    def word(self, index: int) -> str:
        return self.words[index].of(self.text) if 0 <= index < len(self.words) else ""

    def windows(self, token_budget: int = WINDOW) -> list[FrameWindow]:
        """Whole sentences where they fit, each window led by the end of the one before."""
        found, chunk, start = [], 0, 0
        while chunk < len(self._chunk_sizes):
            next_chunk = fitting(self._chunk_sizes, chunk, token_budget)
            end, lead = start + sum(self._chunk_sizes[chunk:next_chunk]), max(0, start - _CONTEXT)
            own = slice(
                bisect_left(self._first_tokens, start), bisect_left(self._first_tokens, end)
            )
            starts = [token - lead + 1 for token in self._first_tokens[own]]
            found.append(FrameWindow([CLS, *self._ids[lead:end], SEP], starts))
            chunk, start = next_chunk, end
        return found
