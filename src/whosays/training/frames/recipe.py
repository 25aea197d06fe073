"""Trains the frame model."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import torch
from tokenizers import Tokenizer
from torch import Tensor

from whosays.models.tokens import SEP, UNKNOWN
from whosays.pipeline.layout import WINDOW, FrameWindow
from whosays.training.frames.data import GoldText, training_texts
from whosays.training.frames.examples import FrameExample
from whosays.training.frames.network import FrameNetwork
from whosays.training.loop import Recipe, fit
from whosays.training.pretrained import load_pretrained
from whosays.training.stance.data import single_articles

RECIPE = Recipe(
    "hf://cross-encoder/nli-deberta-v3-xsmall", steps=2000, rate=1.6e-4, frozen_layers=1
)
# Added to the log-odds of each decision. Chosen on the dev documents.
EAGERNESS = {"on": 0.0, "expressive": 0.5, "agent": 0.0, "direct": 0.0}
_TEXTS_A_STEP = 2
_MASKED_TOKENS = 0.03


def train_frames(
    data: Path | None, labels: Path, own: Sequence[GoldText], recipe: Recipe, checkpoint: Path
) -> tuple[FrameNetwork, Tokenizer]:
    texts = [*(training_texts(data, labels) if data else ()), *own]
    recent_news = sorted({reading.text for reading in single_articles(data)}) if data else []
    encoder, tokenizer = load_pretrained(recipe.base, [gold.text for gold in texts] + recent_news)
    encoder.set_dropout(0.1)
    torch.manual_seed(0)
    network = FrameNetwork(encoder)
    examples = [FrameExample(gold, tokenizer) for gold in texts]

    def losses(step: int) -> Iterator[Tensor]:
        random = Random(step)
        for drawn in range(step * _TEXTS_A_STEP, (step + 1) * _TEXTS_A_STEP):
            epoch, place = divmod(drawn, len(examples))
            example = Random(epoch).sample(examples, len(examples))[place]
            windows = example.layout.windows(random.randint(WINDOW * 3 // 4, WINDOW))
            yield network.loss(example, [_with_gaps(window, random) for window in windows])

    fit(network, losses, recipe, checkpoint)
    return network, tokenizer


def _with_gaps(window: FrameWindow, random: Random) -> FrameWindow:
    """Masks a few tokens, so that the model leans on context and not on words it has seen."""
    ids = [UNKNOWN if i > SEP and random.random() < _MASKED_TOKENS else i for i in window.ids]
    return window._replace(ids=ids)
