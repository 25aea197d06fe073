"""Trains the document model: small heads on the states of the bundled frame encoder."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save

from whosays.pipeline.document_model import WEIGHTS_FILE
from whosays.training.documents import flames
from whosays.training.documents.hostile_texts import reported_insults
from whosays.training.documents.made_texts import made_reports
from whosays.training.documents.opinion_articles import GenreArticle, read_articles
from whosays.training.documents.opinion_pieces import opinion_examples, train_opinion_pieces
from whosays.training.documents.passages import Passage, PassageReader
from whosays.training.documents.regression import Trained
from whosays.training.documents.speculation import labelled_uses, train_speculation
from whosays.training.documents.word_network import WordExample


def train_documents(
    data: Path, labels: Path, steps: int | None, checkpoint: Path, folder: Path
) -> None:
    reader, articles, steps = PassageReader(checkpoint), read_articles(data), steps or flames.STEPS
    excerpts = opinion_examples(articles, reader)
    examples = flames.flame_examples(
        data, labels, news_examples(articles, excerpts, reader), reader
    )
    parts = [
        train_opinion_pieces(articles, excerpts),
        flames.train_flames(examples, steps),
        train_speculation(labelled_uses(data, labels, reader)),
    ]
    write_model(parts, steps, folder)


def news_examples(
    articles: list[GenreArticle], excerpts: Mapping[GenreArticle, Passage], reader: PassageReader
) -> list[WordExample]:
    """No article is a flame, but an opinion piece may hold flame elements."""
    reports = reader.passages(reported_insults(articles) + made_reports(), "reported insults")
    return [WordExample(passage, flame_weight=1, element_weight=1) for passage in reports] + [
        WordExample(passage, flame_weight=1, element_weight=float(not article.is_opinion))
        for article, passage in list(excerpts.items())[::2]
    ]


def _stored(values: NDArray[Any]) -> NDArray[Any]:
    """Large tables lose nothing that matters at half precision."""
    if values.dtype.kind != "f":
        return values
    return np.ascontiguousarray(values, np.float16 if values.size > 1000 else np.float32)


def write_model(parts: list[Trained], steps: int, folder: Path) -> None:
    arrays = {name: _stored(values) for weights, _ in parts for name, values in weights.items()}
    held_out = {task: found for _, figures in parts for task, found in figures.items()}
    folder.mkdir(exist_ok=True)
    (folder / WEIGHTS_FILE).write_bytes(save(arrays))
    settings = {"recipe": {"steps": steps}, "held_out": held_out}
    (folder / "settings.json").write_text(json.dumps(settings, indent=2) + "\n")
