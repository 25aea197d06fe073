"""Spans from begin/inside/outside scores."""

import numpy as np
from numpy.typing import NDArray

from whosays.extract.heads import BEGIN, INSIDE, OUTSIDE
from whosays.extract.layout import Words

Scores = NDArray[np.float32]


def softmax(logits: Scores) -> Scores:
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(raised / raised.sum(-1, keepdims=True))


def sigmoid(logit: float) -> float:
    return float(0.5 + 0.5 * np.tanh(logit / 2))


def tagged_spans(logits: Scores, sentence_of: list[int], eagerness: float) -> list[Words]:
    """The best tagging in which INSIDE follows neither OUTSIDE nor the end of a sentence.

    `eagerness` is added to the log-odds of being in a span.
    """
    best, pointers = [0.0, -np.inf, -np.inf], []
    for index, (outside, begin, inside) in enumerate(logits.tolist()):
        any_tag = max((OUTSIDE, BEGIN, INSIDE), key=best.__getitem__)
        open_tag = BEGIN if best[BEGIN] >= best[INSIDE] else INSIDE
        goes_on = index > 0 and sentence_of[index] == sentence_of[index - 1]
        pointers.append((any_tag, any_tag, open_tag))
        best = [
            best[any_tag] + outside,
            best[any_tag] + begin + eagerness,
            best[open_tag] + inside + eagerness if goes_on else -np.inf,
        ]
    found, last = [], None
    tag = max((OUTSIDE, BEGIN, INSIDE), key=best.__getitem__)
    for index in reversed(range(len(pointers))):
        if tag != OUTSIDE and last is None:
            last = index
        if tag == BEGIN and last is not None:
            found.append(Words(index, last))
            last = None
        tag = pointers[index][tag]
    return found[::-1]
