"""Judges the attitude of a holder toward a target, in one sentence."""

from functools import cache, cached_property
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from whosays.core.pair import TargetPair
from whosays.models.attitude_input import marked
from whosays.models.model_folder import ModelFolder
from whosays.models.scores import Scores, softmax


@cache
def shared_embeddings() -> tuple[Tokenizer, Scores]:
    """The bundled frame model's tokens and their vectors, which the attitude model shares."""
    folder = ModelFolder("frames")
    every_token = np.arange(folder.tokenizer.get_vocab_size(), dtype=np.int64)
    given = {"ids": every_token[:1], "looked_up": every_token}
    return folder.tokenizer, folder.session("encoder").run(["pieces"], given)[0]


class AttitudeModel:
    """Its files are opened when the first pair is judged."""

    def __init__(self, name: str | Path | None = None) -> None:
        self._folder = ModelFolder("attitudes", name)

    @property
    def digest(self) -> str:
        """Changes with the weights, so that kept verdicts are those of this model."""
        return str(self._folder.settings["digest"])

    @cached_property
    def _encoder(self) -> onnxruntime.InferenceSession:
        return self._folder.session("encoder")

    def probabilities(self, text: str, pair: TargetPair) -> Scores:
        """Of a negative attitude, of none, and of a positive one."""
        tokenizer, table = shared_embeddings()
        ids, target = marked(tokenizer, text, pair)
        [outputs] = self._encoder.run(None, {"pieces": table[ids]})
        return softmax(outputs[target].mean(0))
