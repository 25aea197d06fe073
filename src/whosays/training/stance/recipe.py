"""Trains the stance model: the judge, and then the screen that learns from it."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor

from whosays.core.errors import InputError
from whosays.models.stance_model import JUDGE, SCREEN
from whosays.training.export.folder import export
from whosays.training.loop import Recipe, fit
from whosays.training.pretrained import load_pretrained
from whosays.training.stance.data import article_groups, debates, single_articles
from whosays.training.stance.examples import Example, Examples
from whosays.training.stance.network import StanceNetwork

RECIPE = Recipe("hf://MoritzLaurer/deberta-v3-base-zeroshot-v2.0", 6000, rate=6e-5, frozen_layers=4)
SCREEN_RECIPE = Recipe(
    "hf://MoritzLaurer/deberta-v3-xsmall-zeroshot-v1.1-all-33", 3000, rate=1.4e-4, frozen_layers=3
)
SCREEN_THRESHOLD = -1.25  # the logit at which a sentence goes on to the judge
_WINDOWS, _ANSWERS, _AT_ONCE = 16, 4, 4


def train_stance(
    data: Path, labels: Path, recipe: Recipe, screen_recipe: Recipe, checkpoint: Path, folder: Path
) -> None:
    readings = single_articles(data) + article_groups(data, labels)
    unseen = re.compile("|".join((labels / "held-out-topics.txt").read_text().splitlines()), re.I)
    texts = sorted({reading.text for reading in readings})
    (large, tokenizer), (small, same) = (
        load_pretrained(one.base, texts) for one in (recipe, screen_recipe)
    )
    if tokenizer.get_vocab() != same.get_vocab():
        raise InputError(f"{recipe.base} and {screen_recipe.base} need the same tokenizer")
    torch.manual_seed(0)
    judge, screen = StanceNetwork(large), StanceNetwork(small)
    examples = Examples(
        tokenizer, readings, [d for d in debates(data) if not unseen.search(str(d))]
    )

    def batches(step: int, answers: int) -> Iterator[list[Example]]:
        random = Random(step)
        drawn = [examples.draw(random) for _ in range(_WINDOWS)]
        drawn += [examples.draw_answer(random) for _ in range(answers)]
        drawn.sort(key=lambda example: len(example.window.ids))
        return (drawn[start : start + _AT_ONCE] for start in range(0, len(drawn), _AT_ONCE))

    def imitation(step: int) -> Iterator[Tensor]:
        for batch in batches(recipe.steps + step, 0):  # windows that the judge has not learned
            with torch.no_grad():
                taught, _ = judge.judge(batch)
            yield screen.imitation_loss(batch, taught)

    fit(judge, lambda step: map(judge.loss, batches(step, _ANSWERS)), recipe, checkpoint)
    fit(screen, imitation, screen_recipe, screen_checkpoint(checkpoint))
    write(judge, screen, tokenizer, {JUDGE: vars(recipe), SCREEN: vars(screen_recipe)}, folder)


def screen_checkpoint(checkpoint: Path) -> Path:
    return checkpoint.with_stem(SCREEN)


def write(
    judge: StanceNetwork,
    screen: StanceNetwork,
    tokenizer: Tokenizer,
    recipes: Mapping[str, Any],
    folder: Path,
) -> None:
    """The settings carry a digest of each file, so that asking a question need not read them."""
    export(judge, tokenizer, {}, folder, JUDGE)
    export(screen, tokenizer, {}, folder, SCREEN)
    digests = {
        path.name: hashlib.sha256(path.read_bytes()).hexdigest()[:16]
        for path in sorted(folder.iterdir())
        if path.name != "settings.json"
    }
    settings = {"recipes": recipes, "digests": digests, SCREEN: {"threshold": SCREEN_THRESHOLD}}
    (folder / "settings.json").write_text(json.dumps(settings, indent=2) + "\n")
