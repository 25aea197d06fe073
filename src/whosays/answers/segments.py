"""Joins judged sentences into passages of one to three sentences with one source."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from whosays.answers.attribution import Attribution
from whosays.core.analysis import WRITER
from whosays.models.scores import softmax
from whosays.models.stance_input import SIDES
from whosays.models.stance_model import Judgment

_WORTH_A_LOOK = 0.05
_MOST_SENTENCES, _MOST_CHARACTERS = 3, 600
_CONSISTENCY = 0.5  # how far the rest of what a source says in an article sways a doubtful side


@dataclass(frozen=True)
class Segment:
    sentences: range
    chain: tuple[str, ...]
    answer: str | None
    confidence: float
    is_lead: bool


def single_sentences(
    attribution: Attribution, judgments: Sequence[Judgment], probabilities: Sequence[float]
) -> list[Segment]:
    """One for each holder of each sentence that may answer. A view only urged is a lead."""
    held = [
        (index, holder)
        for index, probability in enumerate(probabilities)
        if probability >= _WORTH_A_LOOK
        for holder in attribution.holders(index, judgments[index].holdings)
    ]
    margins = defaultdict(list)
    for index, holder in held:
        if holder.leaning is None:
            margins[holder.chain[-1]].append(
                (judgments[index].sides[0] - judgments[index].sides[1], probabilities[index])
            )
    usual = {
        source: np.average([m for m, _ in own], weights=[weight for _, weight in own])
        for source, own in margins.items()
    }
    singles = []
    for index, holder in held:
        if holder.leaning is None:
            sides = np.array(judgments[index].sides, np.float32)
            # A writer reports every side, so one sentence says little about the next.
            if holder.chain != (WRITER,):
                sway = _CONSISTENCY * (usual[holder.chain[-1]] - sides[0] + sides[1])
                sides[:2] += [sway / 2, -sway / 2]
            odds = softmax(sides).tolist()
        else:
            odds = [holder.leaning, 1 - holder.leaning, 0]
        answer = SIDES[odds.index(max(odds))]
        # "Both" in a sentence with several speakers is more likely theirs than one mixed view.
        is_lead = not holder.actual or (answer == "both" and not attribution.has_one_speaker(index))
        singles.append(
            Segment(range(index, index + 1), holder.chain, answer, probabilities[index], is_lead)
        )
    return singles


def joined(singles: list[Segment], attribution: Attribution) -> list[Segment]:
    spans = attribution.speakers.sentences
    found: list[Segment] = []
    for single in sorted(singles, key=lambda s: (s.chain, s.sentences.start)):
        last = found[-1] if found else None
        if (
            last
            and (last.chain, last.answer, last.is_lead)
            == (single.chain, single.answer, single.is_lead)
            and last.sentences.stop == single.sentences.start
            and len(last.sentences) < _MOST_SENTENCES
            and spans[single.sentences.start].end - spans[last.sentences.start].start
            <= _MOST_CHARACTERS
        ):
            sentences = range(last.sentences.start, single.sentences.stop)
            found[-1] = replace(
                last, sentences=sentences, confidence=max(last.confidence, single.confidence)
            )
        else:
            found.append(single)
    return found
