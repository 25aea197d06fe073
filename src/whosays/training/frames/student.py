"""Makes the frame model quicker: prunes it, and distils the whole model into what is left."""

import copy
import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from whosays.pipeline.frame_model import FrameModel
from whosays.pipeline.layout import WINDOW, Layout
from whosays.pipeline.outline import Outline
from whosays.training.documents.hostile_texts import MESSAGES, read_messages
from whosays.training.frames.beliefs import beliefs
from whosays.training.frames.data import GoldText, training_texts
from whosays.training.frames.network import FrameNetwork
from whosays.training.frames.pruning import prune
from whosays.training.loop import Recipe, fit
from whosays.training.stance.data import json_lines

log = logging.getLogger(__name__)
SHARE = 0.6  # of the encoder's running time
_RATE = 1.3e-4
_PROBES = 60
# The heads' answers say little about most words, so the states are targets too.
_STATE_WEIGHT = 0.25
_EXCERPT = 3000  # characters
_MESSAGES_A_TEXT = 6
Pool = tuple[list[str], float]  # texts, and their share of the steps


def pools(data: Path, labels: Path, own: Sequence[GoldText]) -> list[Pool]:
    """Unlabelled. Forum messages are for the sake of the bundled document model."""
    found = [([gold.text for gold in (*training_texts(data, labels), *own)], 0.4)]
    if (data / "news.jsonl.gz").exists():
        found.append(([row["text"][:_EXCERPT] for row in json_lines(data / "news.jsonl.gz")], 0.5))
    if (data / MESSAGES).exists():
        forum = [m.text[: _EXCERPT // _MESSAGES_A_TEXT] for m in read_messages(data) if m.fifth]
        starts = range(0, len(forum), _MESSAGES_A_TEXT)
        found.append((["\n\n".join(forum[at : at + _MESSAGES_A_TEXT]) for at in starts], 0.1))
    return found


def steps_after(recipe: Recipe) -> int:
    return math.ceil(0.9 * recipe.steps)


@dataclass(frozen=True)
class _TeacherOutput:
    layout: Layout
    inputs: dict[str, Tensor]
    states: Tensor


def shrunk(
    whole: FrameNetwork,
    exported: FrameModel,
    pools: Sequence[Pool],
    steps: int,
    checkpoint: Path,
) -> FrameNetwork:
    """`exported` is `whole` in int8, which reads quicker."""

    def teacher_outputs(number: int) -> Iterator[_TeacherOutput]:
        random = Random(number)
        [(texts, _)] = random.choices(pools, [share for _, share in pools])
        for encoding in exported.encodings(Outline.of(random.choice(texts))):
            inputs = exported.query(encoding)[0].inputs(encoding.layout)
            tensors = {name: torch.from_numpy(array) for name, array in inputs.items()}
            yield _TeacherOutput(encoding.layout, tensors, torch.from_numpy(encoding.states))

    def losses(step: int) -> Iterator[Tensor]:
        for teacher in teacher_outputs(step):
            with torch.no_grad():
                wanted = beliefs(whole, teacher.states, teacher.inputs)
            words = _words(student, teacher.layout)
            divergence = wanted.exp() @ (wanted - beliefs(student, words, teacher.inputs))
            yield (
                divergence + _STATE_WEIGHT * (words - teacher.states).square().mean(1).sum()
            ) / 50

    student = copy.deepcopy(whole.eval()).requires_grad_()
    student.encoder.set_dropout(0)
    student.links.dropout.p = 0
    log.info("pruning")
    torch.manual_seed(0)
    numbers = range(min(steps, _PROBES))
    # In training mode, for the encoder to mask padding.
    probes = (_probe(student.train(), one) for n in numbers for one in teacher_outputs(-1 - n))
    prune(student.encoder, probes, SHARE)
    student.head.requires_grad_(False)
    student.links.requires_grad_(False)
    fit(student, losses, Recipe("", steps, _RATE, frozen_layers=0), checkpoint)
    return student


def _words(network: FrameNetwork, layout: Layout) -> Tensor:
    """Encodes the words in one batch, of windows about as long as each other."""
    usual = layout.windows()
    token_budgets = range(WINDOW // 2, WINDOW + 1, 10)
    windows = next(
        found
        for token_budget in token_budgets
        if len(found := layout.windows(token_budget)) <= len(usual)
    )
    states = network.encode([window.ids for window in windows])
    return torch.cat([row[w.word_starts] for row, w in zip(states, windows, strict=True)])


def _probe(network: FrameNetwork, teacher: _TeacherOutput) -> Tensor:
    """A number whose gradient's square is, on average, the curvature of the student's loss."""
    words = _words(network, teacher.layout)
    found = beliefs(network, words, teacher.inputs)
    by_beliefs = (found.detach().exp().sqrt() * torch.randn_like(found)) @ found
    by_states = (torch.randn_like(words) * words).sum()
    probe: Tensor = by_beliefs + (2 * _STATE_WEIGHT / words.shape[1]) ** 0.5 * by_states
    return probe
