"""The small network that scores each word for flames and flame elements."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from whosays.models.scores import Scores
from whosays.pipeline.hostility import (
    ATTACK,
    FULL_LENGTH,
    INSULT,
    OUTPUTS,
    SETTING,
    SPELLINGS,
    TONE,
)
from whosays.pipeline.wording import spelling_keys
from whosays.training.documents.passages import Passage

_HIDDEN = 96
_RATE, _SPELLING_RATE = 2e-3, 6e-3
_ELEMENT_WEIGHT = 0.25


@dataclass(frozen=True)
class WordExample:
    """A weight of 0 means that the label is not known."""

    passage: Passage
    flame: bool = False
    flame_weight: float = 0.0
    toxic: frozenset[int] = frozenset()
    element_weight: float = 0.0

    @cached_property
    def marks(self) -> Tensor:
        return torch.tensor([float(span.start in self.toxic) for span in self.passage.spans])

    @cached_property
    def spellings(self) -> tuple[Tensor, Tensor]:
        """The table rows of all the words, and how many each word has."""
        found = [spelling_keys(word) for word in self.passage.words]
        rows = np.concatenate(found).astype(np.int64) % SPELLINGS
        return torch.from_numpy(rows), torch.tensor([*map(len, found)])


def _sums(values: Tensor, sizes: Tensor) -> Tensor:
    return torch.zeros(len(sizes)).index_add(0, torch.repeat_interleave(sizes), values)


class WordNetwork(nn.Module):
    """Pools its words as `pipeline/hostility.py` does."""

    def __init__(self, sample: Scores) -> None:
        super().__init__()
        self.middle, self.spread = torch.tensor(sample.mean(0)), torch.tensor(sample.std(0))
        self.hidden, self.output = nn.Linear(sample.shape[1], _HIDDEN), nn.Linear(_HIDDEN, OUTPUTS)
        self.spelling = nn.Parameter(torch.zeros(SPELLINGS))
        self.scale = torch.tensor([1, 0.3, 1, 1])  # a tone adds up over many words
        with torch.no_grad():
            self.output.bias[[ATTACK, INSULT]] = -3.0

    def _folded(self) -> tuple[Tensor, Tensor]:
        """The hidden layer with the standardizing of its input built in."""
        weight = self.hidden.weight / self.spread
        return weight, self.hidden.bias - weight @ self.middle

    def loss(self, examples: Sequence[WordExample]) -> Tensor:
        states = torch.cat(
            [torch.from_numpy(example.passage.states) for example in examples]
        ).float()
        hidden = functional.linear(states, *self._folded()).relu()
        scores = self.output(hidden * (torch.rand_like(hidden) > 0.2) / 0.8) * self.scale
        sizes = torch.tensor([len(example.marks) for example in examples])
        worst = (_sums(scores[:, ATTACK].exp(), sizes) / sizes.sqrt()).log()
        tone = _sums(scores[:, TONE], sizes) / sizes * sizes.clamp(max=FULL_LENGTH).sqrt()
        rows, counts = map(torch.cat, zip(*(x.spellings for x in examples), strict=True))
        insults = scores[:, INSULT] + _sums(self.spelling.index_select(0, rows), counts)
        insults = insults + (_sums(scores[:, SETTING], sizes) / sizes).repeat_interleave(sizes)
        flames = functional.binary_cross_entropy_with_logits(
            worst + tone,
            torch.tensor([float(example.flame) for example in examples]),
            torch.tensor([example.flame_weight for example in examples]),
        )
        # A long marked stretch would otherwise outweigh many single words.
        shares = [x.element_weight / (1 + x.marks * (x.marks.sum() - 1)).sqrt() for x in examples]
        elements = functional.binary_cross_entropy_with_logits(
            insults, torch.cat([x.marks for x in examples]), torch.cat(shares), reduction="sum"
        )
        return flames + _ELEMENT_WEIGHT * elements / len(examples)

    @torch.no_grad()
    def arrays(self) -> dict[str, Tensor]:
        weight, bias = self._folded()
        return {
            "hidden": weight.T,
            "hidden_bias": bias[None],
            "output": self.output.weight.T * self.scale,
            "output_bias": (self.output.bias * self.scale)[None],
            "spelling": self.spelling.detach(),
        }


def train_network(
    pools: Sequence[tuple[list[WordExample], int]], steps: int, seed: int
) -> WordNetwork:
    """Each step draws the stated number of examples from each pool."""
    torch.manual_seed(seed)
    random = Random(seed)
    sample = np.concatenate([x.passage.states for pool, _ in pools for x in pool[:100]])
    network = WordNetwork(sample.astype(np.float32))
    layers = [*network.hidden.parameters(), *network.output.parameters()]
    optimizer = torch.optim.AdamW(
        [{"params": layers}, {"params": [network.spelling]}], weight_decay=0.1, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, [_RATE, _SPELLING_RATE], steps + 1)
    orders = [random.sample(pool, len(pool)) for pool, _ in pools]
    for step in range(steps):
        examples = [
            order[place % len(order)]
            for order, (_, count) in zip(orders, pools, strict=True)
            for place in range(step * count, (step + 1) * count)
        ]
        optimizer.zero_grad()
        network.loss(examples).backward()  # type: ignore[no-untyped-call]
        optimizer.step()
        schedule.step()
    return network


def joined(networks: Sequence[WordNetwork]) -> dict[str, Scores]:
    """The weights for `hostility.word_scores`."""
    arrays = [network.arrays() for network in networks]
    found = {f"words.{name}": np.stack([a[name].numpy() for a in arrays]) for name in arrays[0]}
    return found | {"words.spelling": found["words.spelling"].mean(0)}
