"""Trains the attitude model, and writes its folder."""

import hashlib
import json
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, islice
from pathlib import Path
from random import Random

import torch
from onnx import TensorProto
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from whosays.models.attitude_input import MarkedSentence, marked
from whosays.models.attitude_model import shared_embeddings
from whosays.models.hub import locate
from whosays.training.attitudes import data as corpora
from whosays.training.attitudes.data import Labelled
from whosays.training.encoder import Encoder
from whosays.training.export.encoder_graph import EncoderGraph, sampled_inputs
from whosays.training.export.graph import Graph
from whosays.training.loop import Network, Recipe, fit

RECIPE = Recipe(
    "hf://MoritzLaurer/deberta-v3-xsmall-zeroshot-v1.1-all-33", 450, rate=1.8e-4, frozen_layers=4
)
_LAYERS = 10  # the lowest, which fit in 20 MB
_BATCH, _SORTED_TOGETHER = 32, 16
_EARLY_STEPS = 0.55
# Of each batch. Our own examples come late, where a few weigh most.
_EARLY = {"newsmtsc": 0.7, "directed": 0.18, "undirected": 0.12}
_LATE = {"newsmtsc": 0.5, "directed": 0.08, "undirected": 0.05, "written": 0.2, "news": 0.17}
# A short second run, mostly on pairs as the frame model finds them, most of which hold no attitude.
_FINISH = {"newsmtsc": 0.16, "directed": 0.06, "undirected": 0.08, "written": 0.14, "news": 0.56}
_FINISH_STEPS, _FINISH_RATE = 0.24, 0.55  # of the first run's

Batch = list[tuple[MarkedSentence, int]]


class AttitudeNetwork(Network):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__(encoder)
        self.head = nn.Linear(encoder.width, 3)

    def loss(self, batch: Batch) -> Tensor:
        outputs = self.head(self.encode([sentence.ids for sentence, _ in batch]))
        logits = [row[one.target].mean(0) for row, (one, _) in zip(outputs, batch, strict=True)]
        signs = torch.tensor([sign + 1 for _, sign in batch])
        return functional.cross_entropy(torch.stack(logits), signs)


def train_attitudes(
    data: Path, labels: Path, recipe: Recipe, checkpoint: Path, folder: Path
) -> None:
    tokenizer, table = shared_embeddings()
    weights = load_file(locate(recipe.base, ["model.safetensors"]) / "model.safetensors")
    encoder = Encoder(weights, [0])
    encoder.tokens = nn.Buffer(torch.from_numpy(table))
    del encoder.layers[_LAYERS:]
    torch.manual_seed(0)
    network = AttitudeNetwork(encoder)
    finish = finishing(recipe)
    batches = _batches(data, labels, tokenizer, recipe.steps, finish.steps)
    fit(network, _losses(network, islice(batches, recipe.steps)), recipe, checkpoint)
    fit(network, _losses(network, batches), finish, second := checkpoint.with_stem("finish"))
    second.unlink(missing_ok=True)
    write(network, tokenizer, data, recipe, folder)


def finishing(recipe: Recipe) -> Recipe:
    steps = math.ceil(_FINISH_STEPS * recipe.steps)
    return replace(recipe, steps=steps, rate=_FINISH_RATE * recipe.rate)


def _losses(network: AttitudeNetwork, batches: Iterable[Batch]) -> Callable[[int], list[Tensor]]:
    """The batches are all drawn first, so that a resumed run gets those of its steps."""
    drawn = list(batches)
    return lambda step: [network.loss(drawn[step])]


def _batches(
    data: Path, labels: Path, tokenizer: Tokenizer, steps: int, finishing_steps: int
) -> Iterator[Batch]:
    random = Random(0)
    scored = (data / "newsmtsc/official_splits").glob("*/*.jsonl")
    unseen = {text for path in scored for text, _, _ in corpora.newsmtsc(path)}

    def stream(pool: Sequence[Labelled]) -> Iterator[Labelled]:
        kept = [one for one in pool if one[1].sentence.of(one[0]) not in unseen]
        return chain.from_iterable(random.sample(kept, len(kept)) for _ in count())

    def stage(shares: dict[str, float], length: int) -> Iterator[Batch]:
        for done in range(0, length, _SORTED_TOGETHER):
            size = min(_SORTED_TOGETHER, length - done) * _BATCH
            drawn = [
                (marked(tokenizer, text, pair), sign)
                for name, share in shares.items()
                for text, pair, sign in islice(streams[name], int(share * size) + 1)
            ][:size]
            drawn.sort(key=lambda one: len(one[0].ids))
            starts = random.sample(range(0, size, _BATCH), size // _BATCH)
            yield from (drawn[start : start + _BATCH] for start in starts)

    directed = corpora.directed_sentiment(data / "directed-sentiment/train.txt")
    streams = {
        "newsmtsc": stream(corpora.newsmtsc(data / "newsmtsc/train.jsonl")),
        "directed": stream([one for one in directed if one[2]]),
        "undirected": stream([one for one in directed if not one[2]]),
    }
    early = int(_EARLY_STEPS * steps)
    yield from stage(_EARLY, early)
    news, stated = (
        list(corpora.labelled_news(labels / "attitudes.jsonl", data / "news.jsonl.gz", split))
        for split in ("train", "finish")
    )
    streams["news"] = stream(news)
    streams["written"] = stream(corpora.written(labels / "attitude-sentences.tsv"))
    yield from stage(_LATE, steps - early)
    streams["news"] = stream(news + stated)
    yield from stage(_FINISH, finishing_steps)


@torch.no_grad()
def write(
    network: AttitudeNetwork, tokenizer: Tokenizer, data: Path, recipe: Recipe, folder: Path
) -> None:
    """The graph starts from vectors, since the frame model's file already holds their table."""
    pairs = corpora.directed_sentiment(data / "directed-sentiment/train.txt")[:240:3]
    ids = [token for text, pair, _ in pairs for token in marked(tokenizer, text, pair).ids]
    sample = torch.tensor(ids[: len(ids) // 64 * 64]).view(-1, 64)
    graph, encoder = Graph(), network.eval().encoder
    parts = EncoderGraph(graph, encoder, sampled_inputs(encoder, sample))
    states = parts.layers(graph.input("pieces", TensorProto.FLOAT, encoder.width))[-1]
    folder.mkdir(parents=True, exist_ok=True)
    graph.save({"outputs": parts.head(states, network.head)}, folder / "encoder.onnx")
    digest = hashlib.sha256((folder / "encoder.onnx").read_bytes()).hexdigest()[:12]
    settings = {"recipe": vars(recipe), "digest": digest}
    (folder / "settings.json").write_text(json.dumps(settings, indent=2) + "\n")
