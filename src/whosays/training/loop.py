"""The optimization loop, with checkpoints."""

import logging
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

from whosays.training.encoder import Encoder

log = logging.getLogger(__name__)
_REPORT_EVERY = 100
_LAYER_DECAY = 0.93
_HEAD_RATE = 6


@dataclass(frozen=True)
class Recipe:
    base: str
    steps: int
    rate: float
    frozen_layers: int


class Network(nn.Module):
    """An encoder and the heads on top of it."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder

    def encode(self, inputs: list[list[int]]) -> Tensor:
        # Few distinct shapes, so that the matrix library can reuse its kernels.
        length = -(-max(map(len, inputs)) // 8) * 8
        padded = torch.tensor([ids + [0] * (length - len(ids)) for ids in inputs])
        states: Tensor = self.encoder(padded)
        return states.float()


def fit(
    network: Network, losses: Callable[[int], Iterable[Tensor]], recipe: Recipe, checkpoint: Path
) -> None:
    """Train in place. `losses(step)` yields that step's losses. A checkpoint there is resumed."""
    network.train()
    network.encoder.layers[: recipe.frozen_layers].requires_grad_(False)
    learning = {name: p for name, p in network.named_parameters() if p.requires_grad}
    # The encoder may compute in bfloat16, which is too coarse to add small updates to.
    exact = {name: p.detach().clone() for name, p in learning.items()}
    untouched = {k: v.clone() for k, v in network.state_dict().items() if k not in exact}
    if torch.ops.mkldnn._is_mkldnn_bf16_supported():
        network.encoder.bfloat16()
    depth = len(network.encoder.layers)
    groups = [{"params": [p], "peak": recipe.rate * _share(n, depth)} for n, p in exact.items()]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-6, fused=True)
    done, total = 0, 0.0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        done = saved["step"]
        optimizer.load_state_dict(saved["optimizer"])
        for name, value in exact.items():
            value.copy_(saved["weights"][name])
        log.info("resuming %s at step %d", checkpoint, done)
    for step in range(done, recipe.steps):
        network.load_state_dict(exact, strict=False)
        torch.manual_seed(step)
        for loss in losses(step):
            loss.backward()  # type: ignore[no-untyped-call]
            total += loss.item()
        for name, parameter in learning.items():
            exact[name].grad = None if parameter.grad is None else parameter.grad.float()
            parameter.grad = None
        nn.utils.clip_grad_norm_(exact.values(), 1.0)
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * _schedule(step, recipe.steps)
        optimizer.step()
        if (step + 1) % _REPORT_EVERY == 0:
            log.info("step %d of %d, loss %.3f", step + 1, recipe.steps, total / _REPORT_EVERY)
            total = 0.0
            partial = checkpoint.with_suffix(".partial")
            state = {"step": step + 1, "weights": exact, "optimizer": optimizer.state_dict()}
            torch.save(state, partial)
            partial.replace(checkpoint)
    network.float().eval().load_state_dict(untouched | exact)


def _share(name: str, depth: int) -> float:
    """New heads learn fastest, and the lowest layers slowest."""
    layer = re.match(r"encoder\.layers\.(\d+)", name)
    return _LAYER_DECAY ** (depth - 1 - int(layer[1])) if layer else _HEAD_RATE


def _schedule(step: int, steps: int) -> float:
    warm_up = min(100, steps / 10)
    return min((step + 1) / warm_up, 1, (steps - step) / (0.7 * steps))
