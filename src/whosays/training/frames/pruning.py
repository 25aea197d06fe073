"""Removes the attention heads and neurons that an encoder misses least.

What a removed unit gave is predicted from those that stay, by least squares, and the error is
weighed by how much the outputs depend on it (Optimal Brain Surgeon, Hassibi and Stork 1993).
"""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

from whosays.training.encoder import HEAD_WIDTH, Encoder, Layer

_NEURONS = 64  # are removed at a time
_HEAD_TIME = 4.5  # in that of so many neurons
_RIDGE = 0.01


class _Block:
    """Units that the maps `into` compute and the map `out_of` reads."""

    def __init__(self, into: list[nn.Linear], out_of: nn.Linear, is_attention: bool) -> None:
        self._into, self._out_of, self._is_attention = into, out_of, is_attention
        self.step_time = _HEAD_TIME if is_attention else 1
        # A last unit that is always 1 stands for the bias.
        self._weight = torch.cat([out_of.weight, out_of.bias[:, None]], 1).detach().double()
        self._units = torch.zeros(out_of.in_features + 1, out_of.in_features + 1)
        self._dependence = torch.zeros(out_of.out_features, out_of.out_features)
        self._kept = torch.arange(out_of.in_features)
        self.hook = out_of.register_forward_hook(self._watch)

    @property
    def steps_left(self) -> int:
        return len(self._kept) // (HEAD_WIDTH if self._is_attention else _NEURONS)

    def _watch(self, _: nn.Module, given: tuple[Tensor, ...], result: Tensor) -> None:
        units = nn.functional.pad(given[0].detach().flatten(0, 1), (0, 1), value=1)

        def note(gradient: Tensor) -> None:
            rows = gradient.flatten(0, 1)
            self._units += units.T @ (units * rows.norm(dim=1, keepdim=True))
            self._dependence += rows.T @ rows

        result.register_hook(note)  # type: ignore[no-untyped-call]

    def settle(self) -> None:
        self.hook.remove()
        moments = self._units.double() / self._units[-1, -1]
        moments.diagonal()[:-1] += _RIDGE * moments.diagonal().median()
        self._inverse = torch.linalg.inv(moments)
        self._choose()

    def _choose(self) -> None:
        weight, inverse = self._weight[:, :-1], self._inverse
        weighed = self._dependence.double() @ weight

        def harm(group: Tensor) -> float:
            products = weight[:, group].T @ weighed[:, group]
            return float(torch.linalg.solve(inverse[group][:, group], products).trace())

        if self._is_attention:
            self._next = min(torch.arange(len(self._kept)).view(-1, HEAD_WIDTH), key=harm)
        else:
            self._next = ((weight * weighed).sum(0) / inverse.diagonal()[:-1]).argsort()[:_NEURONS]
        self.next_harm = harm(self._next)

    def remove_next(self) -> None:
        gone, inverse = self._next, self._inverse
        stays = ~torch.isin(torch.arange(len(inverse)), gone)
        refit = torch.linalg.solve(inverse[gone][:, gone], inverse[gone])
        self._weight = (self._weight - self._weight[:, gone] @ refit)[:, stays]
        self._inverse = (inverse - inverse[:, gone] @ refit)[stays][:, stays]
        self._kept = self._kept[stays[:-1]]
        self._choose()

    def apply(self) -> None:
        for linear in self._into:
            _replace(linear, linear.weight[self._kept], linear.bias[self._kept])
        _replace(self._out_of, self._weight[:, :-1], self._weight[:, -1])


def _replace(linear: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    linear.weight, linear.bias = (nn.Parameter(v.float().contiguous()) for v in (weight, bias))
    linear.out_features, linear.in_features = weight.shape


def prune(encoder: Encoder, probes: Iterable[Tensor], share: float) -> None:
    """Leaves this share of the running time. Each probe is a random mix of a text's outputs."""
    blocks = []
    for layer in encoder.layers:
        assert isinstance(layer, Layer)
        blocks.append(_Block([layer.query, layer.key, layer.value], layer.attention_output, True))
        blocks.append(_Block([layer.intermediate], layer.output, False))
    first = next(encoder.parameters())
    for probe in probes:
        torch.autograd.grad(probe, first)

    def time() -> float:
        return sum(block.steps_left * block.step_time for block in blocks)

    with torch.no_grad():
        for block in blocks:
            block.settle()
        wanted = share * time()
        while time() > wanted and (able := [block for block in blocks if block.steps_left > 1]):
            min(able, key=lambda block: block.next_harm / block.step_time).remove_next()
        for block in blocks:
            block.apply()
