"""Trains the head that tells a cue's speculative uses from its others."""

import csv
from pathlib import Path

import numpy as np

from whosays.models.scores import Scores
from whosays.pipeline.outline import Outline
from whosays.pipeline.speculation import Cue, cues
from whosays.training.documents.passages import PassageReader
from whosays.training.documents.regression import Trained, figures, regress
from whosays.training.stance.data import json_lines

_FOLDS = 5
_STATE_SCALE = 0.12  # the states are many, so they are regularized harder than the cues
Use = tuple[Cue, Scores, bool]


def labelled_uses(data: Path, labels: Path, reader: PassageReader) -> list[Use]:
    texts = {record["id"]: record["text"] for record in json_lines(data / "news.jsonl.gz")}
    with (labels / "speculation-cues.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    uses = []
    for row in rows:
        start, end = int(row["sentence_start"]), int(row["sentence_end"])
        layout, states = reader.encoded(Outline.of(texts[row["document"]][start:end]))
        uses += [
            (cue, states[cue.word].astype(np.float32), row["speculative"] == "1")
            for cue in cues(layout)
            if start + cue.span.start == int(row["start"])
        ]
    return uses


def train_speculation(uses: list[Use]) -> Trained:
    keys = np.unique(np.concatenate([cue.features for cue, _, _ in uses]))
    states, labels = np.array([use[1] for use in uses]), np.array([use[2] for use in uses])
    middle, scale = states.mean(0), _STATE_SCALE / states.std(0)
    named = np.array([np.isin(keys, cue.features) for cue, _, _ in uses])
    rows, folds = np.hstack([named, (states - middle) * scale]), np.arange(len(uses)) % _FOLDS
    held_out = np.zeros(len(uses), np.float32)
    for fold in range(_FOLDS):
        fitted = regress(rows[folds != fold], labels[folds != fold], 1.5)
        held_out[folds == fold] = rows[folds == fold] @ fitted[:-1] + fitted[-1]
    fitted = regress(rows, labels, 1.5)
    slopes = fitted[len(keys) : -1] * scale
    weights = {
        "speculation.keys": keys,
        "speculation.cues": fitted[: len(keys)],
        "speculation.state": np.r_[slopes, fitted[-1] - slopes @ middle],
    }
    return weights, {"speculation_cues": figures(labels, held_out)}
