"""Spans from begin/inside/outside scores."""

import math

from whosays.models.scores import Scores
from whosays.pipeline.heads import BEGIN, INSIDE, OUTSIDE
from whosays.pipeline.layout import Words


def tagged_spans(logits: Scores, sentence_of: list[int], eagerness: float) -> list[Words]:
    """The best tagging in which INSIDE follows neither OUTSIDE nor the end of a sentence.

    `eagerness` is added to the log-odds of being in a span.
    """
    out, begun, within = 0.0, -math.inf, -math.inf  # the best score that ends with each tag
    pointers, sentence = [], None
    for (outside, begin, inside), own in zip(logits.tolist(), sentence_of, strict=True):
        opened, open_tag = (begun, BEGIN) if begun >= within else (within, INSIDE)
        best, any_tag = (out, OUTSIDE) if out >= opened else (opened, open_tag)
        pointers.append((any_tag, any_tag, open_tag))
        out, begun = best + outside, best + begin + eagerness
        within = opened + inside + eagerness if own == sentence else -math.inf
        sentence = own
    found, last = [], None
    tag = max((OUTSIDE, BEGIN, INSIDE), key=(out, begun, within).__getitem__)
    for index in reversed(range(len(pointers))):
        if tag != OUTSIDE and last is None:
            last = index
        if tag == BEGIN and last is not None:
            found.append(Words(index, last))
            last = None
        tag = pointers[index][tag]
    return found[::-1]
