"""Runs the stance model over a document's sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from whosays.answers import stance_input
from whosays.answers.stance_input import (
    AT_MARKER,
    AT_PIECES,
    LONGEST_QUESTION,
    LONGEST_RUN,
    SPEAKER,
)
from whosays.core.errors import InputError
from whosays.core.span import Span
from whosays.extract.model_folder import ModelFolder
from whosays.extract.pieces import LONGEST_INPUT, UNKNOWN, Run, fitting, piece_ids, runs
from whosays.extract.tagging import Scores, softmax

_WORTH_KEEPING = 0.1


class Holding(NamedTuple):
    """How likely it is that a piece of a word names someone who says yes, or no."""

    start: int
    end: int
    yes: float
    no: float

    @property
    def chance(self) -> float:
        return self.yes + self.no


class Judgment(NamedTuple):
    answering: float  # a logit
    sides: list[float]  # logits for yes, no and both
    holdings: list[Holding]

    @classmethod
    def restored(cls, stored: list[Any]) -> "Judgment":
        return cls(stored[0], stored[1], [Holding(*holding) for holding in stored[2]])


_NO_ANSWER = Judgment(-10.0, [0.0, 0.0, 0.0], [])


class StanceModel:
    def __init__(self, model: str | Path | None = None) -> None:
        self.folder = ModelFolder("stance", model)

    @cached_property
    def _encoder(self) -> Any:
        return self.folder.session("encoder")

    def asked(self, question: str) -> list[int]:
        ids = piece_ids(self.folder.tokenizer, question)
        if len(ids) > LONGEST_QUESTION:
            raise InputError("the question is too long; ask one thing, in about 40 words at most")
        return ids

    def judge(
        self, question: str, title: str | None, text: str, sentences: Sequence[Span]
    ) -> list[Judgment]:
        parts = runs(self.folder.tokenizer, text, sentences, LONGEST_RUN)
        readings = defaultdict(list)
        if parts:
            headline = piece_ids(self.folder.tokenizer, title) if title else parts[0].ids
            for index, outputs in self._outputs(self.asked(question), headline, parts):
                readings[index].append(outputs)
        by_sentence = defaultdict(list)
        for index, both in readings.items():
            by_sentence[parts[index].sentence].append(_judgment(parts[index], np.mean(both, 0)))
        return [max(by_sentence[index], default=_NO_ANSWER) for index in range(len(sentences))]

    def word_meanings(self, texts: Sequence[str]) -> Scores:
        """For each text, the mean of its pieces' pretrained embeddings."""
        pieces = [piece_ids(self.folder.tokenizer, text) or [UNKNOWN] for text in texts]
        used = np.unique(np.concatenate(pieces)).astype(np.int64)
        parts = np.split(used, range(LONGEST_INPUT, len(used), LONGEST_INPUT))
        rows = np.concatenate([self._encoder.run(["pieces"], {"ids": part})[0] for part in parts])
        return np.stack([rows[np.searchsorted(used, ids)].mean(0) for ids in pieces])

    def _outputs(
        self, asked: list[int], headline: list[int], parts: list[Run]
    ) -> Iterator[tuple[int, Scores]]:
        """Windows overlap by a sentence, so that none is read only without the one before it."""
        sizes, room = [len(run.ids) + 1 for run in parts], stance_input.room(asked, headline)
        first = end = 0
        while end < len(parts):
            if fitting(sizes, first, room) <= end:
                first = end
            end = fitting(sizes, first, room)
            window = stance_input.window(asked, headline, parts[first:end])
            [outputs] = self._encoder.run(["outputs"], {"ids": np.array(window.ids, np.int64)})
            for index, marker in enumerate(window.markers, first):
                yield index, outputs[marker : marker + sizes[index]]
            first = end - 1


def _judgment(run: Run, outputs: Scores) -> Judgment:
    logits = [
        round(x, 3) for x in (outputs[0, AT_MARKER] + outputs[1:, AT_PIECES].mean(0)).tolist()
    ]
    holdings = [
        Holding(*span, round(yes, 3), round(no, 3))
        for span, (_, yes, no) in zip(
            run.spans, softmax(outputs[1:, SPEAKER]).tolist(), strict=True
        )
        if yes + no >= _WORTH_KEEPING and span.end > span.start and logits[0] > -3
    ]
    return Judgment(logits[0], logits[1:], holdings)
