"""Fits the stance model's confidence, and its cuts, on questions that it has not seen."""

import json
import logging
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from whosays.answers.confidence import FEATURES, features
from whosays.answers.stance_input import SIDES
from whosays.answers.stance_model import StanceModel
from whosays.answers.term_weights import bm25
from whosays.core.document import Document
from whosays.core.progress import in_parallel
from whosays.extract.sentences import split_sentences
from whosays.training.stance_data import Reading, article_groups

log = logging.getLogger(__name__)
_LOOKALIKES = 2  # articles from other stories, as retrieval would bring them
_LEAD_SHARE = 0.5


def calibrate(models: Path, data: Path, labels: Path) -> None:
    model = StanceModel(models)
    readings = with_lookalikes(article_groups(data, labels, held_out=True))
    log.info("calibrating on %d readings", len(readings))
    judged = list(in_parallel(lambda reading: _rows(model, reading), readings))
    rows, answering, right = (np.concatenate(part) for part in zip(*judged, strict=True))
    # An answer on the wrong side is worse than none, so "right" is what confidence predicts.
    fitted = LogisticRegression(fit_intercept=False, max_iter=1000).fit(rows, right)
    chances = fitted.predict_proba(rows)[:, 1]
    f1 = {
        cut / 100: 2
        * right[chances >= cut / 100].sum()
        / ((chances >= cut / 100).sum() + answering.sum())
        for cut in range(20, 81)
    }
    # Tallies are printed as fact: of the cuts that are about as good, take the strictest.
    cut = max(cut for cut, score in f1.items() if score >= max(f1.values()) - 0.005)
    settings = model.folder.settings | {
        "weights": dict(zip(FEATURES, np.round(fitted.coef_[0], 4).tolist(), strict=True)),
        "cuts": {"answer": cut, "lead": round(cut * _LEAD_SHARE, 2)},
        "held_out_sentence_f1": round(float(f1[cut]), 3),
    }
    (model.folder.path / "settings.json").write_text(json.dumps(settings, indent=2) + "\n")


def with_lookalikes(readings: list[Reading]) -> list[Reading]:
    """Half of the questions, each also put to the articles of other groups that match it best."""
    by_question = defaultdict(list)
    for reading in readings:
        by_question[reading.wordings[0]].append(reading)
    articles = list({reading.text: reading for reading in readings}.values())
    found = []
    for place, (question, own) in enumerate(by_question.items()):
        if (place + place // 4) % 2 == 0:
            others = [a for a in articles if all(a.text != reading.text for reading in own)]
            order = np.argsort(bm25(question, [a.text for a in others]))[::-1][:_LOOKALIKES]
            found += own + [replace(others[i], wordings=[question], segments=[]) for i in order]
    return found


def _rows(
    model: StanceModel, reading: Reading
) -> tuple[NDArray[np.float64], list[bool], list[bool]]:
    question, sentences = reading.wordings[0], split_sentences(reading.text)
    judgments = model.judge(question, reading.title, reading.text, sentences)
    keyed = [{s.answer for s in reading.segments if s.span.overlaps(span)} for span in sentences]
    said = [SIDES[int(np.argmax(judgment.sides))] for judgment in judgments]
    right = [
        bool({side, "both"} & key) or len(key) > 1 for side, key in zip(said, keyed, strict=True)
    ]
    return (
        features(question, Document("", reading.text, reading.title), judgments),
        list(map(bool, keyed)),
        right,
    )
