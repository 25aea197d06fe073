"""Runs the stance model over a document's sentences."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from whosays.core.errors import InputError
from whosays.core.span import Span
from whosays.models import stance_input
from whosays.models.model_folder import ModelFolder
from whosays.models.scores import Scores, softmax
from whosays.models.stance_input import (
    AT_MARKER,
    AT_TOKENS,
    LONGEST_CHUNK,
    LONGEST_QUESTION,
    SPEAKER,
)
from whosays.models.tokens import UNKNOWN, Chunk, chunks, fitting, token_ids

_WORTH_KEEPING = 0.1


class Holding(NamedTuple):
    """How likely it is that a piece of a word names someone who says yes, or no."""

    start: int
    end: int
    yes: float
    no: float

    @property
    def probability(self) -> float:
        return self.yes + self.no


class Judgment(NamedTuple):
    answering: float  # a logit
    sides: list[float]  # logits for yes, no and both
    holdings: list[Holding]

    @classmethod
    def restored(cls, stored: list[Any]) -> "Judgment":
        return cls(stored[0], stored[1], [Holding(*holding) for holding in stored[2]])


UNREAD = Judgment(-10.0, [0.0, 0.0, 0.0], [])


class StanceModel:
    def __init__(self, model: str | Path | None = None) -> None:
        self.folder = ModelFolder("stance", model)

    @cached_property
    def _encoder(self) -> Any:
        return self.folder.session("encoder")

    def asked(self, question: str) -> list[int]:
        ids = token_ids(self.folder.tokenizer, question)
        if len(ids) > LONGEST_QUESTION:
            raise InputError("the question is too long; ask one thing, in about 40 words at most")
        return ids

    def reader(
        self, question: str, title: str | None, text: str, sentences: Sequence[Span]
    ) -> "Reader":
        tokenizer = self.folder.tokenizer
        parts: list[list[Chunk]] = [[] for _ in sentences]
        found = chunks(tokenizer, text, sentences, LONGEST_CHUNK)
        for chunk in found:
            parts[chunk.sentence].append(chunk)
        headline = token_ids(tokenizer, title or "") if title or not found else found[0].ids
        return Reader(self._encoder, self.asked(question), headline, parts)

    def word_meanings(self, texts: Sequence[str]) -> Scores:
        """For each text, the mean of its pieces' pretrained embeddings, from the bundled model."""
        model = self if self.folder.is_bundled else StanceModel()
        tokens = [token_ids(model.folder.tokenizer, text) or [UNKNOWN] for text in texts]
        used = np.unique(np.concatenate(tokens)).astype(np.int64)
        [rows] = model._encoder.run(["pieces"], {"ids": used[:1], "looked_up": used})
        return np.stack([rows[np.searchsorted(used, ids)].mean(0) for ids in tokens])


@dataclass(frozen=True)
class Reader:
    """Judges stretches of one document against one question."""

    _encoder: Any
    _asked: list[int]
    _headline: list[int]
    _parts: list[list[Chunk]]  # of each sentence
    _outputs: dict[int, list[Scores]] = field(default_factory=lambda: defaultdict(list))

    @property
    def token_budget(self) -> int:
        return stance_input.token_budget(self._asked, self._headline)

    @cached_property
    def sizes(self) -> list[int]:
        """The room that each sentence takes."""
        return [sum(len(chunk.ids) + 1 for chunk in own) for own in self._parts]

    def judge_all(self) -> list[Judgment]:
        return self.judge(range(len(self._parts)))

    def judge(self, stretch: range) -> list[Judgment]:
        """A sentence that is read more than once gets the mean of its readings."""
        self._read([chunk for index in stretch for chunk in self._parts[index]])
        return [max(map(self._judgment, self._parts[index]), default=UNREAD) for index in stretch]

    def _judgment(self, chunk: Chunk) -> Judgment:
        return _judgment(chunk, np.mean(self._outputs[id(chunk)], 0))

    def _read(self, parts: list[Chunk]) -> None:
        """Windows overlap by a sentence, so that none is read only without the one before it."""
        sizes = [len(chunk.ids) + 1 for chunk in parts]
        first = end = 0
        while end < len(parts):
            if fitting(sizes, first, self.token_budget) <= end:
                first = end
            end = fitting(sizes, first, self.token_budget)
            window = stance_input.window(self._asked, self._headline, parts[first:end])
            [outputs] = self._encoder.run(["outputs"], {"ids": np.array(window.ids, np.int64)})
            for index, marker in enumerate(window.markers, first):
                self._outputs[id(parts[index])].append(outputs[marker : marker + sizes[index]])
            first = end - 1


def _judgment(chunk: Chunk, outputs: Scores) -> Judgment:
    logits = [
        round(x, 3) for x in (outputs[0, AT_MARKER] + outputs[1:, AT_TOKENS].mean(0)).tolist()
    ]
    holdings = [
        Holding(*span, round(yes, 3), round(no, 3))
        for span, (_, yes, no) in zip(
            chunk.spans, softmax(outputs[1:, SPEAKER]).tolist(), strict=True
        )
        if yes + no >= _WORTH_KEEPING and span.end > span.start and logits[0] > -3
    ]
    return Judgment(logits[0], logits[1:], holdings)
