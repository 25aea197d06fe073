"""Chooses the stretches of a document that the stance model reads.

It starts with the likeliest, and goes on for as long as another is likely enough to hold an answer.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from whosays.answers.confidence import feature_rows, presence
from whosays.core.analysis import WRITER, AnalyzedDocument
from whosays.core.terms import stems
from whosays.models.scores import sigmoids
from whosays.models.stance_input import WINDOW
from whosays.models.stance_model import UNREAD, Judgment, Reader
from whosays.models.tokens import fitting
from whosays.pipeline.speakers import Speakers

Values = NDArray[np.float64]
# What foretells an answer before any reading, and once some sentences have been read.
UNSEEN = (
    "words_present",
    "names_present",
    "any_word",
    "rare_words",
    "has_speaker",
    "goes_on",
    "has_quotation",
    "subjective",
    "strength",
    "own_view",
    "bias",
)
PARTLY_READ = ("unseen", "article", "before", "after", "same_speaker", "bias")
_MIDDLING = -3  # the logit that stands for a neighbour that is not yet read
_WITHOUT_CONTEXT = 0.3  # the share of its worth that a sentence loses by opening a stretch
_SECTION = 200  # sentences that are weighed together


class Signs(NamedTuple):
    unseen: Values  # a row of UNSEEN for each sentence
    speakers: NDArray[np.intp]  # a number for each sentence's speaker, and 0 for the writer


def signs(question: str, read: AnalyzedDocument) -> Signs:
    analysis, speakers = read.analysis, Speakers(read.analysis)
    texts = [span.of(analysis.text) for span in speakers.sentences]
    places, numbers = range(len(texts)), {WRITER: 0}
    numbered = np.array([numbers.setdefault(speakers.main(i)[-1], len(numbers)) for i in places])
    subjective = np.array([sentence.subjective for sentence in analysis.sentences])
    frames = (
        [frame for voice in speakers.in_sentence(i) for frame in voice.frames] for i in places
    )
    unseen = feature_rows(
        *presence(question, read.document),
        *_shared_words(question, texts),
        numbered > 0,
        [len(speakers.speaker(index)) > 1 for index in places],
        [not {*'"“”'}.isdisjoint(text) for text in texts],
        subjective,
        [max((frame.strength for frame in own), default=0) for own in frames],
        (subjective & (numbered == 0)) * (analysis.opinion_piece or 0),
    )
    return Signs(unseen, numbered)


def partly_read(priors: Values, speakers: NDArray[np.intp], found: Mapping[int, float]) -> Values:
    """A row of PARTLY_READ for each sentence, from the logits of those that were read."""
    places, logits = list(found), np.array(list(found.values()))
    around, strongest = np.zeros(len(priors) + 2), np.zeros(speakers.max() + 1)
    around[1:][places] = logits - _MIDDLING
    np.maximum.at(strongest, speakers[places], sigmoids(logits))
    same_speaker = strongest[speakers] * (speakers > 0)
    return feature_rows(priors, np.sort(logits)[-3:].mean(), around[:-2], around[2:], same_speaker)


def skimmed(
    question: str, read: AnalyzedDocument, reader: Reader, settings: Mapping[str, Any]
) -> list[Judgment]:
    """A model that has no weights for skimming reads every sentence."""
    if "skimming" not in settings or sum(reader.sizes) <= reader.token_budget:
        return reader.judge_all()
    own, (unseen, speakers) = settings["skimming"], signs(question, read)
    priors = unseen @ [own["unseen"][name] for name in UNSEEN]
    weights = [own["partly_read"][name] for name in PARTLY_READ]
    judgments = [UNREAD] * len(priors)
    for start in range(0, len(priors), _SECTION):
        section = slice(start, start + _SECTION)
        stretches = Stretches(reader.sizes[section], reader.token_budget, own["price"])
        found: dict[int, float] = {}
        stretch, gain = stretches.best(priors[section], found)
        while gain > 0:
            placed = range(start + stretch.start, start + stretch.stop)
            for index, judgment in zip(placed, reader.judge(placed), strict=True):
                judgments[index], found[index - start] = judgment, judgment.answering
            rows = partly_read(priors[section], speakers[section], found)
            stretch, gain = stretches.best(rows @ weights, found)
    return judgments


class Stretches:
    """Every run of sentences that fits a window. `price` is that of a piece, in answers."""

    def __init__(self, sizes: Sequence[int], token_budget: int, price: float) -> None:
        self._starts, self._ends = np.array(list(_fitting_runs(sizes, token_budget))).T
        before = np.cumsum([0, *sizes])
        self._costs = price * (WINDOW - token_budget + before[self._ends] - before[self._starts])

    def best(self, logits: Values, found: Mapping[int, float]) -> tuple[range, float]:
        """With the number of new answers to expect from it, less its cost. The first is free."""
        probabilities = sigmoids(logits)
        probabilities[list(found)] = 0
        before = np.cumsum([0, *probabilities])
        opening = _WITHOUT_CONTEXT * probabilities[self._starts] * (self._starts > 0)
        gains = before[self._ends] - before[self._starts] - opening - self._costs * bool(found)
        best = gains.argmax()
        return range(self._starts[best], self._ends[best]), float(gains[best])


def _fitting_runs(sizes: Sequence[int], token_budget: int) -> Iterator[tuple[int, int]]:
    for start in range(len(sizes)):
        yield from ((start, last + 1) for last in range(start, fitting(sizes, start, token_budget)))


def _shared_words(question: str, sentences: Sequence[str]) -> tuple[Values, Values]:
    """Whether each has a word of the question, and their share by rarity in this document."""
    asked = sorted(set(stems(question)))
    has = np.array([[word in own for word in asked] for own in map(set, map(stems, sentences))])
    idf = np.log((len(sentences) + 1) / (has.sum(0) + 0.5))
    return np.asarray(has.any(1), float), has @ (idf / idf.sum())
