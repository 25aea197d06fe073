"""What the attitude model reads. Training and inference share it."""

from typing import NamedTuple

from tokenizers import Tokenizer

from whosays.core.pair import TargetPair
from whosays.core.span import Span
from whosays.models.tokens import CLS, SEP, UNKNOWN, chunks

LONGEST_SENTENCE = 80  # tokens; of a longer one, those around the target are read
_HOLDER_MARK, _TARGET_MARK = "▁@", "▁*"
_REACH = 600  # characters on each side of the target


class MarkedSentence(NamedTuple):
    ids: list[int]
    target: slice  # its tokens, with their marks


def marked(tokenizer: Tokenizer, text: str, pair: TargetPair) -> MarkedSentence:
    """The sentence's tokens, with one mark around the holder and another around the target."""
    sentence, holder, target = pair
    near = Span(max(sentence.start, target.start - _REACH), min(sentence.end, target.end + _REACH))
    tokens = [
        token
        for chunk in chunks(tokenizer, text, [near], len(text) + 1)
        for token in zip(chunk.ids, chunk.spans, strict=True)
    ]
    first = sum(span.end <= target.start for _, span in tokens)
    start = max(0, min(first - LONGEST_SENTENCE // 2, len(tokens) - LONGEST_SENTENCE))
    tokens = tokens[start : start + LONGEST_SENTENCE]
    ids, spans = [token for token, _ in tokens], [span for _, span in tokens]
    marks = []
    for part, mark in ((holder, _HOLDER_MARK), (target, _TARGET_MARK)):
        if part and (inside := [at for at, span in enumerate(spans) if span.overlaps(part)]):
            marks += [(inside[0], mark), (inside[-1] + 1, mark)]
    edges = []
    for added, (at, mark) in enumerate(sorted(marks, key=lambda placed: placed[0])):
        ids.insert(at + added, tokenizer.token_to_id(mark) or UNKNOWN)
        edges += [at + added + 1] * (mark == _TARGET_MARK)
    return MarkedSentence([CLS, *ids, SEP], slice(edges[0], edges[1] + 1) if edges else slice(0, 1))
