"""DeBERTa-v3 (He et al. 2021), written for training on a CPU."""

import math
from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from whosays.models.tokens import LONGEST_INPUT, PAD

HEAD_WIDTH = 64
SCALE = (3 * HEAD_WIDTH) ** -0.5
_EPSILON = 1e-7
_LAYER_PARTS = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "attention_output": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "intermediate": "intermediate.dense",
    "output": "output.dense",
    "norm": "output.LayerNorm",
}


def _bucket(distance: int) -> int:
    """The row of the position table: exact up to 128 tokens away, logarithmic beyond."""
    size = abs(distance)
    if size > 128:
        size = math.ceil(math.log(size / 128) / math.log(511 / 128) * 127) + 128
    return 256 + (size if distance > 0 else -size)


def _skewed(scores: Tensor) -> Tensor:
    """[..., i, j] from [..., i, length + j - i]. Reshaping is far quicker than a gather."""
    batch, heads, length, _ = scores.shape
    flat = scores.flatten(2)[:, :, length:]
    return flat.reshape(batch, heads, length, 2 * length - 1)[..., :length]


def _by_head(states: Tensor) -> Tensor:
    return states.reshape(states.shape[0], states.shape[1], -1, HEAD_WIDTH).transpose(1, 2)


class Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.query, self.key, self.value, self.attention_output = (
            nn.Linear(width, width) for _ in range(4)
        )
        self.intermediate, self.output = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.attention_norm, self.norm = (
            nn.LayerNorm(width, _EPSILON),
            nn.LayerNorm(width, _EPSILON),
        )
        self.dropout = nn.Dropout(0.0)

    def forward(self, states: Tensor, keys: Tensor, queries: Tensor, padding: Tensor) -> Tensor:
        """`keys` and `queries` are this layer's projections of the relative positions."""
        query, key = _by_head(self.query(states) * SCALE), _by_head(self.key(states))
        scores = (
            query @ key.transpose(2, 3)
            + _skewed(query @ _by_head(keys[None]).transpose(2, 3))
            + _skewed(key @ _by_head(queries[None] * SCALE).transpose(2, 3)).transpose(2, 3)
        )
        if self.training:
            scores = scores + padding
        attended = (scores.softmax(-1) @ _by_head(self.value(states))).transpose(1, 2).flatten(2)
        states = self.attention_norm(states + self.dropout(self.attention_output(attended)))
        change = self.output(functional.gelu(self.intermediate(states)))
        result: Tensor = self.norm(states + self.dropout(change))
        return result


class Encoder(nn.Module):
    """Padding is masked only in training: inference takes one input at a time."""

    rows: Tensor

    def __init__(self, weights: Mapping[str, Tensor], kept_tokens: list[int]) -> None:
        super().__init__()
        named = {k.removeprefix("deberta."): v.float() for k, v in weights.items()}
        table = named["embeddings.word_embeddings.weight"][kept_tokens]
        self.width = table.shape[1]

        def normed(values: Tensor, name: str) -> Tensor:
            scale, shift = named[f"{name}.LayerNorm.weight"], named[f"{name}.LayerNorm.bias"]
            return functional.layer_norm(values, (self.width,), scale, shift, _EPSILON)

        # Both tables stay frozen, so their normalization is applied once, here.
        self.tokens = nn.Buffer(normed(table, "embeddings"))
        self.positions = nn.Buffer(normed(named["encoder.rel_embeddings.weight"], "encoder"))
        distances = range(-LONGEST_INPUT, LONGEST_INPUT + 1)
        self.register_buffer("rows", torch.tensor([_bucket(d) for d in distances]))
        depth = sum(name.endswith("query_proj.weight") for name in named)
        self.layers = nn.ModuleList(Layer(self.width) for _ in range(depth))
        for index, layer in enumerate(self.layers):
            layer.load_state_dict(
                {
                    f"{ours}.{part}": named[f"encoder.layer.{index}.{theirs}.{part}"]
                    for ours, theirs in _LAYER_PARTS.items()
                    for part in ("weight", "bias")
                }
            )

    def set_dropout(self, share: float) -> None:
        for module in self.modules():
            if isinstance(module, nn.Dropout):
                module.p = share

    def position_rows(self, length: int) -> tuple[Tensor, Tensor]:
        """Rows for the keys and for the queries, in the order that `_skewed` reads them."""
        steps = torch.arange(2 * length)
        return self.rows[LONGEST_INPUT + length - steps], self.rows[LONGEST_INPUT - length + steps]

    def forward(self, ids: Tensor) -> Tensor:
        states = self.tokens[ids]
        padding = ((ids == PAD) * -1e4)[:, None, None, :].to(states.dtype)
        for_keys, for_queries = (self.positions[r] for r in self.position_rows(ids.shape[1]))
        for layer in self.layers:
            assert isinstance(layer, Layer)
            states = layer(states, layer.key(for_keys), layer.query(for_queries), padding)
        return states
