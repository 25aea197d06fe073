"""The encoder as ONNX Runtime runs it quickest: int8 products and fused attention."""

from dataclasses import dataclass
from functools import cached_property

import torch
from onnx import TensorProto
from torch import Tensor, nn

from whosays.models.tokens import LONGEST_INPUT
from whosays.training.encoder import HEAD_WIDTH, SCALE, Encoder, Layer
from whosays.training.export.graph import Graph

# A head's scores for the relative positions lie nearly all in a dozen directions of its 64. The
# rest are left out, up to this root mean square error in the attention's logits.
_POSITION_ERROR = 0.018


@dataclass(frozen=True)
class _Sizes:
    """Values of the graph that depend on the input's length, and that all layers share."""

    length: str
    first_position: str
    end_position: str
    skewed: str  # a shape, in which 0 keeps the number of heads


def sampled_inputs(encoder: Encoder, windows: Tensor) -> dict[nn.Module, Tensor]:
    """The rows that each linear map of the encoder is given, for a batch of token ids."""
    seen: dict[nn.Module, Tensor] = {}

    def keep(linear: nn.Module, given: tuple[Tensor, ...]) -> None:
        if given[0].dim() == 3:  # and not the table of positions
            seen[linear] = given[0].flatten(0, 1)

    linears = (module for module in encoder.modules() if isinstance(module, nn.Linear))
    hooks = [linear.register_forward_pre_hook(keep) for linear in linears]
    encoder(windows)
    for hook in hooks:
        hook.remove()
    return seen


def _main_directions(sample: Tensor, table: Tensor) -> Tensor:
    """For each head, the few rows that nearly span the products of the sample and the table."""
    spread = torch.linalg.qr(sample, mode="r").R
    _, sizes, directions = torch.linalg.svd(spread @ table.mT, full_matrices=False)
    shares = sizes.square().mean(0) / (sample.shape[1] * table.shape[1])
    left_out = int((shares.flip(0).cumsum(0).sqrt() <= _POSITION_ERROR).sum())
    kept: Tensor = directions[:, : max(1, HEAD_WIDTH - left_out)]
    return kept


@dataclass(frozen=True)
class EncoderGraph:
    graph: Graph
    encoder: Encoder
    samples: dict[nn.Module, Tensor]  # rounding is fitted to the values that really pass through

    def tokens(self, ids: str) -> str:
        node, (steps, scales) = self.graph, self._table
        rows = node("Cast", node("Gather", steps, ids), to=TensorProto.FLOAT)
        return node("Mul", rows, node("Gather", scales, ids))

    @cached_property
    def _table(self) -> tuple[str, str]:
        """The embeddings in int8, with a scale for each row."""
        scales = self.encoder.tokens.abs().amax(1, keepdim=True) / 127
        steps = (self.encoder.tokens / scales).round().to(torch.int8)
        return self.graph.named(steps), self.graph.named(scales)

    def layers(self, states: str) -> list[str]:
        """The states after each."""
        node, found = self.graph, []
        length = node("Shape", states, end=1)
        sizes = _Sizes(
            length,
            node("Sub", [LONGEST_INPUT], length),
            node("Add", [LONGEST_INPUT], length),
            node("Concat", [1, 0], length, [-1], axis=0),
        )
        for layer in self.encoder.layers:
            assert isinstance(layer, Layer)
            attended = self._product(self._attention(states, layer, sizes), layer.attention_output)
            states = self._normed(states, attended, layer.attention_norm)
            wide = node("Gelu", self._evened_product(states, layer.intermediate))
            states = self._normed(states, self._evened_product(wide, layer.output), layer.norm)
            found.append(states)
        return found

    def head(self, states: str, head: nn.Module) -> str:
        """A linear map, or several with GELU between them."""
        for step in head if isinstance(head, nn.Sequential) else [head]:
            if isinstance(step, nn.Linear):
                states = self.graph.linear(states, step)
            else:
                states = self.graph("Gelu", states)
        return states

    def _attention(self, states: str, layer: Layer, sizes: _Sizes) -> str:
        node, width = self.graph, layer.query.out_features
        query, key, value = (
            node("Reshape", self._product(states, linear), [1, -1, width])
            for linear in (layer.query, layer.key, layer.value)
        )
        for_keys, for_queries = (
            self.encoder.positions[rows] for rows in self.encoder.position_rows(LONGEST_INPUT)
        )
        forward = self._position_scores(query, layer.query, layer.key(for_keys), sizes)
        backward = self._position_scores(key, layer.key, layer.query(for_queries), sizes)
        bias = node("Add", forward, node("Transpose", backward, perm=[0, 1, 3, 2]))
        settings = {"num_heads": width // HEAD_WIDTH, "scale": SCALE}
        attended = node("MultiHeadAttention", query, key, value, None, None, bias, **settings)
        return node("Reshape", attended, [-1, width])

    def _position_scores(
        self, contents: str, made_by: nn.Linear, positions: Tensor, sizes: _Sizes
    ) -> str:
        """[0, head, i, j] is the product of content i and the position j - i."""
        node, heads = self.graph, made_by.out_features // HEAD_WIDTH
        sample, table = (
            rows.reshape(-1, heads, HEAD_WIDTH).transpose(0, 1)
            for rows in (made_by(self.samples[made_by]), positions * SCALE)
        )
        directions = _main_directions(sample, table)
        into, out_of = node.halved((directions @ table).mT), node.halved(directions)
        by_head = node("Reshape", contents, [-1, heads, HEAD_WIDTH])
        scores = node(
            "MatMul",
            node("FusedMatMul", by_head, into, transBatchA=1),
            node("Slice", out_of, sizes.first_position, sizes.end_position, [2]),
        )
        # The same reshaping as in the network's own `_skewed`.
        flat = node("Slice", node("Reshape", scores, [1, heads, -1]), sizes.length, [2**31], [2])
        return node("Slice", node("Reshape", flat, sizes.skewed), [0], sizes.length, [3])

    def _normed(self, states: str, change: str, norm: nn.LayerNorm) -> str:
        total = self.graph("Add", states, change)
        return self.graph("LayerNormalization", total, norm.weight, norm.bias, epsilon=norm.eps)

    def _evened_product(self, values: str, linear: nn.Linear) -> str:
        """A few huge channels would leave the rest no precision, so their size moves to the
        weights (SmoothQuant, Xiao et al. 2023)."""
        reach = self.samples[linear].abs().amax(0)
        shrink = reach.clamp(min=reach.median()).rsqrt()
        return self._product(self.graph("Mul", values, shrink), linear, shrink)

    def _product(self, values: str, linear: nn.Linear, shrink: Tensor | float = 1.0) -> str:
        usual = self.samples[linear].mean(0) * shrink
        return self.graph.rounded(values, linear.weight / shrink, linear.bias, usual)
