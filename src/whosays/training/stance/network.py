"""The stance model's heads and loss."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from whosays.models.stance_input import AT_MARKER, AT_TOKENS, OUTPUTS, SPEAKER
from whosays.training.encoder import Encoder
from whosays.training.loop import Network
from whosays.training.stance.examples import Example

_SIDE_WEIGHT = 1.0
_SPEAKER_WEIGHT = 0.1
_SCREEN_SIDE_WEIGHT = 0.2
_LABEL_SHARE = 0.3


class StanceNetwork(Network):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__(encoder)
        width = encoder.width
        self.head = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Linear(width, OUTPUTS))

    def judge(self, examples: list[Example]) -> tuple[Tensor, Tensor]:
        """Logits for every run, and for every token as a speaker."""
        outputs = self.head(self.encode([example.window.ids for example in examples]))
        sentences, speakers = [], []
        for row, example in zip(outputs, examples, strict=True):
            markers, length = example.window.markers, len(example.window.ids)
            for start, end in zip(markers, [*markers[1:], length - 1], strict=True):
                sentences.append(row[start, AT_MARKER] + row[start + 1 : end, AT_TOKENS].mean(0))
            speakers.append(row[:length, SPEAKER])
        return torch.stack(sentences), torch.cat(speakers)

    def imitation_loss(self, examples: list[Example], teacher: Tensor) -> Tensor:
        """For a screen. `teacher` has the judge's logits for each chunk; the labels count too."""
        sentences, _ = self.judge(examples)
        labelled = torch.tensor([float(side >= 0) for e in examples for side in e.sides])
        answers = torch.lerp(teacher[:, 0].sigmoid(), labelled, _LABEL_SHARE)
        answering = functional.binary_cross_entropy_with_logits(
            sentences[:, 0], answers, reduction="sum"
        )
        sides = functional.cross_entropy(
            sentences[:, 1:], teacher[:, 1:].softmax(1), reduction="none"
        )
        return (answering + _SCREEN_SIDE_WEIGHT * sides @ answers) / 32

    def loss(self, examples: list[Example]) -> Tensor:
        sentences, speakers = self.judge(examples)
        sides = torch.tensor([side for example in examples for side in example.sides])
        named = torch.tensor([side for example in examples for side in example.speakers])
        counted = torch.tensor([float(not e.side_only) for e in examples for _ in e.sides])
        answering = functional.binary_cross_entropy_with_logits(
            sentences[:, 0], (sides >= 0).float(), counted, reduction="sum"
        )
        side = functional.cross_entropy(sentences[:, 1:], sides, reduction="sum")
        speaker = functional.cross_entropy(speakers, named, reduction="sum")
        return (answering + _SIDE_WEIGHT * side + _SPEAKER_WEIGHT * speaker) / 32
