"""Sentences as the encoder's tokens."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tokenizers import Tokenizer

from whosays.core.span import Span

PAD, CLS, SEP, UNKNOWN = 0, 1, 2, 3
LONGEST_INPUT = 256

_SPELLINGS = str.maketrans("“”„«»‘’`–\u00ad", '"""""\'\'\'-\u200b')
_BLANK = re.compile(r"[\s\x00-\x1f\x7f]")


@dataclass(frozen=True)
class Chunk:
    """A sentence, or one part of a sentence that is too long to encode at once."""

    sentence: int
    ids: list[int]
    spans: list[Span]

    @property
    def span(self) -> Span:
        return Span(self.spans[0].start, self.spans[-1].end)


def plain(text: str) -> str:
    """One spelling for quotation marks and white space, at the same offsets."""
    text = text.replace("``", ' "').replace("''", '" ')
    return _BLANK.sub(" ", text.translate(_SPELLINGS))


def token_ids(tokenizer: Tokenizer, text: str) -> list[int]:
    return tokenizer.encode(plain(text).strip(), add_special_tokens=False).ids


def chunks(tokenizer: Tokenizer, text: str, sentences: Sequence[Span], longest: int) -> list[Chunk]:
    """Every token of every sentence, in runs of at most `longest` tokens."""
    found = []
    for index, sentence in enumerate(sentences):
        written = plain(sentence.of(text))
        encoding = tokenizer.encode(written, add_special_tokens=False)
        ids = encoding.ids
        spans = [_placed(written, *offsets, sentence.start) for offsets in encoding.offsets]
        parts = -(-len(ids) // longest)
        for part in range(parts):
            own = slice(len(ids) * part // parts, len(ids) * (part + 1) // parts)
            found.append(Chunk(index, ids[own], spans[own]))
    return found


def _placed(written: str, start: int, end: int, shift: int) -> Span:
    """A token's place in the whole text, without the space that leads it."""
    token = written[start:end].lstrip()
    start = end - len(token) + shift
    return Span(start, start + len(token.rstrip()))


def fitting(sizes: Sequence[int], first: int, token_budget: int) -> int:
    """The end of the longest stretch from `first` that fits the room, and holds at least one."""
    end, used = first + 1, sizes[first]
    while end < len(sizes) and used + sizes[end] <= token_budget:
        used += sizes[end]
        end += 1
    return end
