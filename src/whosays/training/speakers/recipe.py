"""Fits the speaker model: a conditional logit over each choice's candidates."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from whosays.core.analysis import IMPLICIT
from whosays.core.span import Span
from whosays.pipeline.framing import framed
from whosays.pipeline.names import Name
from whosays.pipeline.speaker_model import ANAPHOR, QUOTATION, Contender, Features, SpeakerModel
from whosays.pipeline.speakers import Speakers
from whosays.pipeline.speech_tags import SpeechTags
from whosays.pipeline.statements import statements_in
from whosays.training.speakers.data import LabelledArticle, is_called, labelled_articles

Weights = dict[str, dict[str, float]]
C = 3.0  # a larger one is less regularization


class _Example(NamedTuple):
    task: str
    rows: list[Features]
    right: list[bool]


class _Teacher(SpeakerModel):
    """Notes each choice that the labels decide, and makes it as they do."""

    def __init__(self, article: LabelledArticle) -> None:
        self.examples: list[_Example] = []
        self._article = article
        tags = SpeechTags(article.outline, article.findings)
        # The label names the anaphor only if no one else speaks in its sentence.
        saying = Counter(map(tags.sentence, tags.saying))
        holding = Counter(map(tags.sentence, tags.holding))
        self._decided = {
            *(span for span in tags.saying if saying[tags.sentence(span)] == 1),
            *(span for span in tags.holding if holding[tags.sentence(span)] == 1),
        }

    def choose(self, task: str, span: Span, candidates: list[Contender]) -> Contender | None:
        names = self._article.names_at(span)
        if not names or (task == ANAPHOR and span not in self._decided):
            return next((one for one in candidates if one.features.get("first choice")), None)
        right = [
            bool(one.cluster and is_called(one.cluster.agent("").name, names)) for one in candidates
        ]
        right[0] = not any(right)
        # A pronoun does stand for someone, even if the frame model missed their name.
        is_pronoun = task == ANAPHOR and Name.of(span.of(self._article.outline.text)).pronoun
        if not (right[0] and is_pronoun):
            self.examples.append(_Example(task, [one.features for one in candidates], right))
        chosen = [one for one, is_right in zip(candidates, right, strict=True) if is_right]
        return (
            None if right[0] else max(chosen, key=lambda one: one.features.get("first choice", 0))
        )


def fitted(articles: Sequence[LabelledArticle]) -> Weights:
    examples = []
    for article in articles:
        teacher = _Teacher(article)
        framed(article.outline, article.findings, teacher, "")
        examples += teacher.examples
    return {
        task: _regressed([example for example in examples if example.task == task])
        for task in (ANAPHOR, QUOTATION)
    }


def _regressed(examples: list[_Example]) -> dict[str, float]:
    """Maximizes the probability of all the right candidates together."""
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform([row for example in examples for row in example.rows])
    right = np.concatenate([example.right for example in examples])
    owners = np.repeat(np.arange(len(examples)), [len(example.rows) for example in examples])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(rows @ weights)
        total, wanted = np.bincount(owners, odds), np.bincount(owners, odds * right)
        slopes = rows.T @ (odds / total[owners] - odds * right / wanted[owners])
        return np.log(total / wanted).sum() + weights @ weights / (2 * C), slopes + weights / C

    found = minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x
    return dict(zip(vectorizer.feature_names_, found.round(3).tolist(), strict=True))


def outcomes(articles: Sequence[LabelledArticle], weights: Weights) -> Counter[str]:
    """How many labelled sentences go to the right source, to a wrong one, and to nobody."""
    found: Counter[str] = Counter()
    for article in articles:
        analysis = framed(article.outline, article.findings, SpeakerModel(weights), "")
        statements = statements_in(Speakers(analysis))
        for sentence, names in article.speakers.items():
            shared = [statement.span.shared(sentence) for statement in statements]
            name = analysis.names(statements[shared.index(max(shared))].chain)[-1]
            is_nobody = name == IMPLICIT or Name.of(name).pronoun
            found["right" if is_called(name, names) else "nobody" if is_nobody else "wrong"] += 1
    return found


def train_speakers(data: Path, labels: Path, folder: Path) -> None:
    """The figures are of a model that never saw the held-out articles. The last one sees all."""
    articles = list(labelled_articles(data, labels))
    held_out = [article for article in articles if article.is_held_out]
    figures = outcomes(held_out, fitted([one for one in articles if not one.is_held_out]))
    settings = {"held_out_sentences": dict(sorted(figures.items())), "weights": fitted(articles)}
    (folder / "settings.json").write_text(json.dumps(settings, indent=1) + "\n", "utf-8")
