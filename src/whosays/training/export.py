"""Writes a trained network as the int8 ONNX files that whosays runs."""

import json
import logging
import tempfile
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.quantization.matmul_nbits_quantizer import (
    DefaultWeightOnlyQuantConfig,
    MatMulNBitsQuantizer,
)
from tokenizers import Tokenizer
from torch import Tensor, nn

from whosays.extract.candidates import PAIR_FEATURES
from whosays.extract.pieces import LONGEST_INPUT
from whosays.training.encoder import Encoder, Layer
from whosays.training.frame_network import FrameNetwork
from whosays.training.stance_network import StanceNetwork


class _Table(nn.Module):
    """Rows in int8, each with a scale of its own."""

    def __init__(self, values: Tensor) -> None:
        super().__init__()
        self.scales = nn.Buffer(values.abs().amax(1, keepdim=True) / 127)
        self.steps = nn.Buffer((values / self.scales).round().to(torch.int8))

    def forward(self, rows: Tensor) -> Tensor:
        return self.steps[rows].float() * self.scales[rows]


class _Shipped(nn.Module):
    """The encoder with its position projections worked out ahead, and a head on each piece."""

    def __init__(self, encoder: Encoder, head: nn.Module) -> None:
        super().__init__()
        self.encoder, self.head, self.pieces = encoder, head, _Table(encoder.pieces)
        self.lowest = int(encoder.rows[0])
        used = encoder.positions[self.lowest : int(encoder.rows[-1]) + 1]
        self.layers = [layer for layer in encoder.layers if isinstance(layer, Layer)]
        self.keys = nn.ModuleList(_Table(layer.key(used)) for layer in self.layers)
        self.queries = nn.ModuleList(_Table(layer.query(used)) for layer in self.layers)

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        pieces = self.pieces(ids)
        states = pieces[None]
        for_keys, for_queries = (r - self.lowest for r in self.encoder.position_rows(ids.shape[0]))
        for layer, keys, queries in zip(self.layers, self.keys, self.queries, strict=True):
            states = layer(states, keys(for_keys), queries(for_queries), None)
        return states[0], self.head(states[0]), pieces


@torch.no_grad()
def export(
    network: FrameNetwork | StanceNetwork,
    tokenizer: Tokenizer,
    settings: Mapping[str, Any],
    folder: Path,
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    quantize = _by_tensor if isinstance(network, FrameNetwork) else _by_block
    ids = {"ids": torch.ones(LONGEST_INPUT // 4, dtype=torch.int64)}
    _write(
        _Shipped(network.encoder, network.head),
        ids,
        ["states", "outputs", "pieces"],
        folder / "encoder.onnx",
        quantize,
    )
    if isinstance(network, FrameNetwork):
        inputs = {
            "words": torch.zeros(5, network.encoder.width),
            "spans": torch.zeros(2, 3, dtype=torch.int64),
            "pairs": torch.zeros(3, 2 + PAIR_FEATURES, dtype=torch.int64),
            "aims": torch.zeros(4, 3, dtype=torch.int64),
        }
        _write(
            network.links,
            inputs,
            ["described", "related", "bounds"],
            folder / "links.onnx",
            quantize,
        )
    description = json.loads(tokenizer.to_str(), parse_float=lambda score: round(float(score), 3))
    (folder / "tokenizer.json").write_text(json.dumps(description, separators=(",", ":")))
    (folder / "settings.json").write_text(json.dumps(settings, indent=2) + "\n")


def _write(
    module: nn.Module,
    inputs: dict[str, Tensor],
    outputs: list[str],
    path: Path,
    quantize: Callable[[Path, Path], None],
) -> None:
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        exact = Path(scratch, "exact.onnx")
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            exact,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: {0: f"{name}_count"} for name in [*inputs, *outputs]},
            opset_version=17,
            dynamo=False,
        )
        quantize(exact, path)
    model = onnx.load(path)
    model.graph.ClearField("value_info")
    # The exporter's long names for nodes and their results would take a quarter of a megabyte.
    results = (name for node in model.graph.node for name in node.output if name not in outputs)
    short = {name: f"t{number}" for number, name in enumerate(results)}
    for node in model.graph.node:
        node.input[:] = [short.get(name, name) for name in node.input]
        node.output[:] = [short.get(name, name) for name in node.output]
        node.ClearField("name")
        node.ClearField("doc_string")
    onnx.save(model, path)


def _by_tensor(exact: Path, path: Path) -> None:
    """The quickest. Without reduce_range, signed weights saturate on AVX2 without VNNI."""
    quantize_dynamic(
        exact,
        path,
        op_types_to_quantize=["MatMul"],
        per_channel=True,
        reduce_range=True,
        weight_type=QuantType.QInt8,
    )


def _by_block(exact: Path, path: Path) -> None:
    """A scale for every 128 weights and activations: a third of the error, a fifth slower."""
    config = DefaultWeightOnlyQuantConfig(
        block_size=128, is_symmetric=True, accuracy_level=4, bits=8
    )
    logging.getLogger(MatMulNBitsQuantizer.__module__).setLevel(logging.WARNING)
    quantizer = MatMulNBitsQuantizer(onnx.load(exact), algo_config=config)
    quantizer.process()
    onnx.save(quantizer.model.model, path)
