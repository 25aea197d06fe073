"""The frame model's heads and loss."""

from itertools import accumulate

import torch
from torch import Tensor, nn
from torch.nn import functional

from whosays.pipeline.candidates import FEATURE_VALUES, PAIR_FEATURES
from whosays.pipeline.heads import COLUMNS, SPAN_OUTPUTS, TAGGED
from whosays.pipeline.layout import FrameWindow
from whosays.training.encoder import Encoder
from whosays.training.frames.examples import FrameExample
from whosays.training.loop import Network

_WIDTH, _PAIR_WIDTH = 320, 160
_WEIGHTS = {"subjective": 1.5, "direct": 1.0, "attitudes": 0.4, "insubstantial": 0.3}
_OTHER_WEIGHT = 0.6


class Links(nn.Module):
    """Everything that is asked about spans, once the spans are known."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.span, self.role = nn.Linear(3 * width, _WIDTH), nn.Embedding(4, _WIDTH)
        self.describe = nn.Linear(_WIDTH, SPAN_OUTPUTS)
        self.pointing, self.pointed = (nn.Linear(_WIDTH, 2 * _PAIR_WIDTH) for _ in range(2))
        self.feature = nn.Embedding(PAIR_FEATURES * FEATURE_VALUES, _PAIR_WIDTH)
        self.product = nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH)
        self.relate = nn.Linear(_PAIR_WIDTH, 3)
        self.aiming, self.aimed = (
            nn.Linear(_WIDTH, 2 * _PAIR_WIDTH),
            nn.Linear(width, 2 * _PAIR_WIDTH),
        )
        self.distance = nn.Embedding(FEATURE_VALUES, _PAIR_WIDTH)
        self.bound = nn.Linear(2 * _PAIR_WIDTH, 2)
        self.dropout = nn.Dropout(0.1)
        for table in (self.role, self.feature, self.distance):
            nn.init.normal_(table.weight, std=0.3)

    def forward(
        self, words: Tensor, spans: Tensor, pairs: Tensor, aims: Tensor
    ) -> tuple[Tensor, ...]:
        first, last, half = spans[:, 0], spans[:, 1], _PAIR_WIDTH
        sums = words.cumsum(0)
        mean = (sums[last] - sums[first] + words[first]) / (last - first + 1)[:, None]
        ends = torch.cat([words[first], words[last], mean], 1)
        vectors = functional.gelu(self.span(ends) + self.role(spans[:, 2]))
        vectors = self.dropout(vectors)
        one, other = self.pointing(vectors)[pairs[:, 0]], self.pointed(vectors)[pairs[:, 1]]
        features = self.feature(pairs[:, 2:] + torch.arange(PAIR_FEATURES) * FEATURE_VALUES).sum(1)
        joint = one[:, :half] + other[:, :half] + self.product(one[:, half:] * other[:, half:])
        frame, word = self.aiming(vectors)[aims[:, 0]], self.aimed(words)[aims[:, 1]]
        placed = functional.gelu(frame[:, :half] + word[:, :half] + self.distance(aims[:, 2]))
        bounds = self.bound(torch.cat([placed, frame[:, half:] * word[:, half:]], 1))
        return self.describe(vectors), self.relate(functional.gelu(joint + features)), bounds


class FrameNetwork(Network):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__(encoder)
        self.head = nn.Linear(encoder.width, 3 * len(TAGGED))
        self.links = Links(encoder.width)

    def loss(self, example: FrameExample, windows: list[FrameWindow]) -> Tensor:
        states = [self.encode([window.ids])[0, window.word_starts] for window in windows]
        words = functional.dropout(torch.cat(states), 0.1, self.training)
        inputs = {name: torch.from_numpy(array) for name, array in example.inputs.items()}
        described, related, bounds = self.links(words, **inputs)
        tags = self.head(words).reshape(-1, 3)
        right_tags = torch.tensor(example.labels.tags).T.flatten()
        total = (
            0.7 * functional.cross_entropy(tags, right_tags, reduction="sum")
            + _description_loss(example, described)
            + _OTHER_WEIGHT * _choice_loss(example, described, related)
            + _OTHER_WEIGHT * _target_loss(example, described, bounds)
        )
        return total / 500


def _description_loss(example: FrameExample, described: Tensor) -> Tensor:
    total = torch.zeros(())
    for head, classes in example.labels.classes.items():
        logits, right = described[list(classes), COLUMNS[head]], torch.tensor([*classes.values()])
        total = total + _OTHER_WEIGHT * functional.cross_entropy(logits, right, reduction="sum")
    for head, flags in example.labels.flags.items():
        logits, right = described[list(flags), COLUMNS[head]], torch.tensor([*flags.values()])
        loss = functional.binary_cross_entropy_with_logits(logits, right.float(), reduction="sum")
        total = total + _WEIGHTS[head] * loss
    return total


def _any_of(logits: Tensor, right: list[int]) -> Tensor:
    return logits.logsumexp(0) - logits[right].logsumexp(0)


def _choice_loss(example: FrameExample, described: Tensor, related: Tensor) -> Tensor:
    rows = torch.split(related[:-1], [len(options) for options in example.query.options])
    spans = described.unbind()
    total = torch.zeros(())
    for choice in example.labels.choices:
        rivals = spans[choice.span][COLUMNS[choice.rivals]]
        logits = torch.cat([rivals, rows[choice.span][:, choice.relation]])
        total = total + _any_of(logits, choice.right)
    return total


def _target_loss(example: FrameExample, described: Tensor, bounds: Tensor) -> Tensor:
    starts = [0, *accumulate(map(len, example.query.reach))]
    total = torch.zeros(())
    for span, targets in example.labels.targets.items():
        reach, rows = example.query.reach[span], bounds[starts[span] : starts[span + 1]]
        for edge in (0, 1):
            logits = torch.cat([described[span, COLUMNS["no_target"]], rows[:, edge]])
            right = sorted({1 + target[edge] - reach.start for target in targets})
            total = total + _any_of(logits, right or [0])
    return total
