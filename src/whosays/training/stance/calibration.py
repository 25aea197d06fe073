"""Fits the stance model's skimming, confidence and cuts, on questions that it has not seen."""

import json
import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median_low
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from whosays.answers.attribution import Attribution
from whosays.answers.confidence import FEATURES, features, probabilities
from whosays.answers.corroboration import SUPPORT, support
from whosays.answers.segments import single_sentences
from whosays.answers.skimming import PARTLY_READ, UNSEEN, Stretches, partly_read, signs, skimmed
from whosays.answers.term_weights import bm25
from whosays.core.analysis import AnalyzedDocument
from whosays.core.document import Document
from whosays.core.progress import in_parallel
from whosays.models.stance_input import SIDES
from whosays.models.stance_model import UNREAD, Judgment, Reader, StanceModel
from whosays.pipeline.analyzer import Analyzer
from whosays.sources.index import SourceIndex
from whosays.training.stance.data import Reading, article_groups

log = logging.getLogger(__name__)
_LOOKALIKES = 2  # articles from other stories, as retrieval would bring them
_LEAD_SHARE = 0.5
_PRICE = 0.001  # answers for a piece read, which trades F1 for speed


@dataclass(frozen=True)
class _Trial:
    reading: Reading
    read: AnalyzedDocument
    reader: Reader
    judgments: list[Judgment]

    def keyed(self, sentence: int) -> set[str]:
        span = self.read.analysis.sentences[sentence].span
        return {segment.answer for segment in self.reading.segments if segment.span.overlaps(span)}

    def is_right(self, sentence: int, answer: str | None) -> bool:
        return bool({answer, "both"} & self.keyed(sentence))


def calibrate(models: Path, data: Path, labels: Path) -> None:
    model = StanceModel(models)
    questions = _with_lookalikes(article_groups(data, labels, held_out=True))
    log.info("calibrating on %d questions", len(questions))
    whole = _trials(model, questions)
    settings = model.folder.settings | {"skimming": _skimming(whole)}

    def again(trial: _Trial) -> _Trial:
        question, reader = trial.reading.wordings[0], _reader(model, trial.reading, trial.read)
        return replace(trial, judgments=skimmed(question, trial.read, reader, settings))

    settings |= _confidence({q: list(in_parallel(again, own)) for q, own in whole.items()})
    (model.folder.path / "settings.json").write_text(json.dumps(settings, indent=2) + "\n")


def _skimming(trials: dict[str, list[_Trial]]) -> dict[str, Any]:
    """From documents read whole, as if just one stretch were read, and as if half were."""
    everyone = [(signs(q, t.read), t) for q, own in trials.items() for t in own]
    keyed = [[bool(t.keyed(i)) for i in range(len(t.judgments))] for _, t in everyone]
    rows = np.concatenate([found.unseen for found, _ in everyone])
    weights, _ = _fitted(UNSEEN, rows, [flag for own in keyed for flag in own])
    later, answering = [], []
    for ((unseen, speakers), trial), own in zip(everyone, keyed, strict=True):
        priors = unseen @ list(weights.values())
        first, _ = Stretches(trial.reader.sizes, trial.reader.token_budget, _PRICE).best(priors, {})
        for read in ([*first], [*first, *np.flatnonzero(priors > np.median(priors)).tolist()]):
            logits = {index: trial.judgments[index].answering for index in read}
            later.append(np.delete(partly_read(priors, speakers, logits), read, axis=0))
            answering += np.delete(own, read).tolist()
    later_weights, _ = _fitted(PARTLY_READ, np.concatenate(later), answering)
    return {"unseen": weights, "partly_read": later_weights, "price": _PRICE}


def _confidence(trials: dict[str, list[_Trial]]) -> dict[str, Any]:
    """An answer on the wrong side is worse than none, so confidence predicts a right one."""
    everyone = [(question, trial) for question, own in trials.items() for trial in own]
    rows = np.concatenate([features(q, t.read.document, t.judgments) for q, t in everyone])
    was_read = [judgment != UNREAD for _, t in everyone for judgment in t.judgments]
    right = [
        t.is_right(i, SIDES[int(np.argmax(j.sides))])
        for _, t in everyone
        for i, j in enumerate(t.judgments)
        if j != UNREAD
    ]
    weights, _ = _fitted(FEATURES, rows[was_read], right)
    supported = [pair for q, own in trials.items() for pair in _supported(q, own, weights)]
    is_right = np.array([verdict for _, verdict in supported])
    support_weights, confidence = _fitted(
        SUPPORT, np.array([row for row, _ in supported]), list(is_right)
    )
    wanted = sum(bool(t.keyed(i)) for _, t in everyone for i in range(len(t.judgments)))
    f1 = {
        threshold: 2
        * is_right[confidence >= threshold].sum()
        / ((confidence >= threshold).sum() + wanted)
        for threshold in (hundredths / 100 for hundredths in range(20, 81))
    }
    # The curve is flat on top, so its very highest point is mostly noise.
    threshold = median_low(
        threshold for threshold, score in f1.items() if score >= max(f1.values()) - 0.01
    )
    return {
        "weights": weights,
        "support": support_weights,
        "cuts": {"answer": threshold, "lead": round(threshold * _LEAD_SHARE, 2)},
        "held_out_sentence_f1": round(float(f1[threshold]), 3),
    }


def _with_lookalikes(readings: list[Reading]) -> dict[str, list[Reading]]:
    """Half of the questions, each also put to the articles of other groups that match it best."""
    by_question = defaultdict(list)
    for reading in readings:
        by_question[reading.wordings[0]].append(reading)
    articles = list({reading.text: reading for reading in readings}.values())
    found = {}
    for place, (question, own) in enumerate(by_question.items()):
        if (place + place // 4) % 2 == 0:
            others = [a for a in articles if all(a.text != reading.text for reading in own)]
            order = np.argsort(bm25(question, [a.text for a in others]))[::-1][:_LOOKALIKES]
            found[question] = own + [
                replace(others[i], wordings=[question], segments=[]) for i in order
            ]
    return found


def _trials(model: StanceModel, questions: dict[str, list[Reading]]) -> dict[str, list[_Trial]]:
    """Speakers come from the bundled frame model."""
    analyzer = Analyzer()
    titles = {reading.text: reading.title for own in questions.values() for reading in own}
    documents = [Document(str(n), text, title) for n, (text, title) in enumerate(titles.items())]
    reads = {
        r.document.text: r
        for r in in_parallel(
            lambda d: AnalyzedDocument(d, analyzer.analyze(d.text, d.id)), documents
        )
    }

    def trial(reading: Reading) -> _Trial:
        read = reads[reading.text]
        reader = _reader(model, reading, read)
        return _Trial(reading, read, reader, reader.judge_all())

    return {question: list(in_parallel(trial, own)) for question, own in questions.items()}


def _reader(model: StanceModel, reading: Reading, read: AnalyzedDocument) -> Reader:
    spans = [sentence.span for sentence in read.analysis.sentences]
    return model.reader(reading.wordings[0], reading.title, reading.text, spans)


def _supported(
    question: str, trials: list[_Trial], weights: dict[str, float]
) -> list[tuple[list[float], bool]]:
    by_name = {trial.read.document.id: trial for trial in trials}
    attributions = {name: Attribution(trial.read.analysis) for name, trial in by_name.items()}
    singles = {
        name: single_sentences(
            attributions[name],
            t.judgments,
            probabilities(question, t.read.document, t.judgments, weights),
        )
        for name, t in by_name.items()
    }
    actors = {name: attribution.actors.values() for name, attribution in attributions.items()}
    return [
        (row, by_name[name].is_right(segment.sentences.start, segment.answer))
        for name, segment, row in support(
            singles, SourceIndex([t.read for t in trials], (), actors)
        )
    ]


def _fitted(
    names: Sequence[str], rows: NDArray[np.float64], right: list[bool]
) -> tuple[dict[str, float], NDArray[np.float64]]:
    fitted = LogisticRegression(fit_intercept=False, max_iter=1000).fit(rows, right)
    weights = dict(zip(names, np.round(fitted.coef_[0], 4).tolist(), strict=True))
    return weights, fitted.predict_proba(rows)[:, 1]
