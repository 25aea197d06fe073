"""Trains the stance model."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

import torch
from tokenizers import Tokenizer
from torch import Tensor

from whosays.training.loop import Recipe, fit
from whosays.training.pretrained import load_pretrained
from whosays.training.stance import data as stance_data
from whosays.training.stance.examples import Examples
from whosays.training.stance.network import StanceNetwork

RECIPE = Recipe(
    "hf://MoritzLaurer/deberta-v3-xsmall-zeroshot-v1.1-all-33",
    steps=4000,
    rate=1.4e-4,
    frozen_layers=3,
)
_AT_ONCE = 4
# The side is the slowest thing to learn, so the first steps are mostly answers alone.
_OPENING_STEPS = 400


def train_stance(
    data: Path, labels: Path, recipe: Recipe, checkpoint: Path
) -> tuple[StanceNetwork, Tokenizer]:
    readings = stance_data.single_articles(data) + stance_data.article_groups(data, labels)
    unseen = re.compile("|".join((labels / "held-out-topics.txt").read_text().splitlines()), re.I)
    debates = [d for d in stance_data.debates(data) if not unseen.search(str(d))]
    encoder, tokenizer = load_pretrained(
        recipe.base, sorted({reading.text for reading in readings})
    )
    torch.manual_seed(0)
    network, examples = StanceNetwork(encoder), Examples(tokenizer, readings, debates)

    def losses(step: int) -> Iterator[Tensor]:
        random = Random(step)
        windows, answers = (4, 20) if step < _OPENING_STEPS else (8, 8)
        drawn = [examples.draw(random) for _ in range(windows)]
        drawn += [examples.draw_answer(random) for _ in range(answers)]
        drawn.sort(key=lambda example: len(example.window.ids))
        for start in range(0, len(drawn), _AT_ONCE):
            yield network.loss(drawn[start : start + _AT_ONCE])

    fit(network, losses, recipe, checkpoint)
    return network, tokenizer
