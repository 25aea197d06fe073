"""Finds the cues of speculation, and judges each in its context."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from whosays.core.analysis import Element
from whosays.core.span import Span
from whosays.lexicon.tff import Clue, bundled_lists, read_tff
from whosays.lexicon.tokens import spelling
from whosays.models.scores import Scores, sigmoid
from whosays.pipeline.layout import Layout
from whosays.pipeline.linear import Weights, affine
from whosays.pipeline.wording import Keys, keys


@dataclass(frozen=True)
class Cue:
    span: Span
    word: int  # the place of its first word in the layout
    features: Keys  # the cue, its class and its case


@cache
def _listed() -> tuple[re.Pattern[str], dict[str, Clue]]:
    """The cues are plain words, so they can be found without a parse."""
    clues = {str(clue): clue for clue in read_tff(bundled_lists()["speculation-cues"])}
    forms = "|".join(sorted(clues, key=len, reverse=True)).replace(" ", r"\s+").replace("'", "['’]")
    return re.compile(rf"(?<![\w/@#])(?a:{forms})(?![\w/]|-\w|['’]t)", re.IGNORECASE), clues


def cues(layout: Layout) -> Iterator[Cue]:
    pattern, clues = _listed()
    for sentence in layout.sentences:
        for match in pattern.finditer(layout.text, *sentence):
            span = Span(*match.span())
            clue = clues[spelling(span.words(layout.text))]
            features = [f"cue {clue}", f"class {clue.type} {clue.attributes['strength']}"]
            if match[0].istitle() and span.start > sentence.start + 1:
                features.append("capital letter")
            if words := layout.words_in(span):
                yield Cue(span, words.first, keys(features))


def speculations(layout: Layout, states: Scores, weights: Weights) -> list[Element]:
    found = []
    for cue in cues(layout):
        prior = weights["speculation.cues"][
            np.isin(weights["speculation.keys"], cue.features)
        ].sum()
        probability = sigmoid(prior + affine(states[cue.word], weights["speculation.state"]))
        if probability >= 0.5:
            found.append(Element(cue.span, round(probability, 3)))
    return found
