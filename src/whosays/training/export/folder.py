"""Writes a trained network as the int8 ONNX files that whosays runs."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from onnx import TensorProto
from tokenizers import Tokenizer
from torch import Tensor

from whosays.models.tokens import CLS, SEP, token_ids
from whosays.training.export.encoder_graph import EncoderGraph, sampled_inputs
from whosays.training.export.graph import Graph
from whosays.training.export.links_graph import write_links
from whosays.training.frames.network import FrameNetwork
from whosays.training.stance.network import StanceNetwork

_SAMPLE = Path(__file__).parents[2] / "sample" / "articles.jsonl"
_SAMPLE_WINDOWS = 12


@torch.no_grad()
def export(
    network: FrameNetwork | StanceNetwork,
    tokenizer: Tokenizer,
    settings: Mapping[str, Any],
    folder: Path,
    graph: str = "encoder",
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    encoder = network.eval().encoder
    parts = EncoderGraph(Graph(), encoder, sampled_inputs(encoder, _sample_windows(tokenizer)))
    layers = parts.layers(parts.tokens(parts.graph.input("ids", TensorProto.INT64)))
    states = layers[-1]
    # An input of their own, so that looking up embeddings does not mean encoding them.
    tokens = parts.tokens(parts.graph.optional_ids("looked_up"))
    outputs = {"states": states, "outputs": parts.head(states, network.head), "pieces": tokens}
    if isinstance(network, FrameNetwork):
        # For the document model. The top layers have let go of much that frames do not need.
        outputs["middle"] = layers[len(layers) * 2 // 3 - 1]
        write_links(network.links, folder / "links.onnx")
    parts.graph.save(outputs, folder / f"{graph}.onnx")
    description = json.loads(tokenizer.to_str(), parse_float=lambda score: round(float(score), 3))
    (folder / "tokenizer.json").write_text(json.dumps(description, separators=(",", ":")))
    (folder / "settings.json").write_text(json.dumps(settings, indent=2) + "\n")


def _sample_windows(tokenizer: Tokenizer) -> Tensor:
    """Stretches of the bundled sample, with the markers that either model's input has."""
    articles = map(json.loads, _SAMPLE.read_bytes().splitlines())
    ids = token_ids(tokenizer, " ".join(article["text"] for article in articles))
    starts = range(0, len(ids), len(ids) // _SAMPLE_WINDOWS)[:_SAMPLE_WINDOWS]
    return torch.tensor(
        [[CLS, *ids[at : at + 12], SEP, CLS, *ids[at + 12 : at + 188], SEP] for at in starts]
    )
