"""Training texts as the bundled frame encoder reads them, kept on disk so that a run resumes."""

import hashlib
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from whosays.core.span import Span
from whosays.models.model_folder import ModelFolder
from whosays.pipeline.frame_model import FrameModel
from whosays.pipeline.layout import Layout
from whosays.pipeline.outline import Outline
from whosays.pipeline.own_voice import OwnVoice

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Passage:
    """`spans` and `states` are those of the writer's own words."""

    text: str
    terms: list[str]
    spans: list[Span]
    states: NDArray[np.float16]
    length: int  # in words, quoted ones too

    @property
    def words(self) -> list[str]:
        return [span.of(self.text) for span in self.spans]


class PassageReader:
    def __init__(self, checkpoint: Path) -> None:
        checkpoint.mkdir(exist_ok=True)
        folder = ModelFolder("frames")
        self._checkpoint, self._tokenizer = checkpoint, folder.tokenizer
        self._model = FrameModel(folder)

    def encoded(self, outline: Outline) -> tuple[Layout, NDArray[np.float16]]:
        path = self._checkpoint / f"{hashlib.sha256(outline.text.encode()).hexdigest()[:20]}.npy"
        if not path.exists():
            states = [encoding.middle for encoding in self._model.encodings(outline)]
            partial = self._checkpoint / "partial.npy"
            np.save(partial, np.concatenate(states or [np.zeros(0, np.float32)]).astype(np.float16))
            partial.replace(path)
        return Layout(outline, self._tokenizer), np.load(path)

    def passage(self, text: str) -> Passage:
        outline = Outline.of(text)
        (layout, states), voice = self.encoded(outline), OwnVoice(outline)
        own = voice.says(layout.words)
        spans = [layout.words[index] for index in np.flatnonzero(own)]
        return Passage(text, voice.terms(), spans, states[own], len(own))

    def passages(self, texts: Sequence[str], what: str) -> list[Passage]:
        log.info("reading %d %s", len(texts), what)
        return [self.passage(text) for text in texts]
