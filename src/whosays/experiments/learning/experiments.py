"""Scores learners on a task: in folds by document, and on documents kept out of training."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from whosays.agreement.panel import notes_on_training
from whosays.annotation.overlap import touched
from whosays.core.errors import InputError
from whosays.core.scheme import MODEL
from whosays.core.scope import Scope
from whosays.experiments.learning.candidates import NONE, ONS, SENTENCES
from whosays.experiments.learning.classifiers import (
    MAJORITY,
    NAIVE_BAYES,
    NEIGHBOURS,
    Learner,
    method_name,
)
from whosays.experiments.learning.features import WordList
from whosays.experiments.learning.instances import Instance
from whosays.experiments.learning.measures import Measures, measures, share
from whosays.experiments.learning.pages import LayerReader, ParsedPage
from whosays.experiments.learning.tasks import Task, labels_by, list_values, values_over

BASELINE, FRAME_MODEL = "baseline", "frame-model"
_NO_MODEL = "To score the frame model too, list documents that it has not seen with --unseen."
# Table 2.10 of the workshop's report, and section 3 of the corpus study. Both used other corpora.
PUBLISHED: dict[str, dict[str, Measures]] = {
    ONS: {
        BASELINE: {"precision": 0.699, "recall": 0.477, "f1": 0.567},
        NAIVE_BAYES: {"precision": 0.467, "recall": 0.766, "f1": 0.58},
        NEIGHBOURS: {"precision": 0.696, "recall": 0.634, "f1": 0.664},
    },
    SENTENCES: {NAIVE_BAYES: {"accuracy": 0.7217}},
}


@dataclass(frozen=True)
class Trial:
    documents: int
    labels: dict[str, int]  # how many instances have each
    scores: dict[str, Measures]  # by method


@dataclass(frozen=True)
class Experiment:
    task: str
    gold: str | None
    folds: int
    cross_validation: Trial
    unseen: Trial | None
    published: dict[str, dict[str, float | None]]
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass
class Sample:
    """The instances of the documents that have labels, and what each method makes of them."""

    task: Task
    documents: list[str] = field(default_factory=list)
    instances: list[Instance] = field(default_factory=list)
    verdicts: dict[str, list[str]] = field(default_factory=dict)
    in_any_on: list[bool] = field(default_factory=list)

    @classmethod
    def of(
        cls,
        task: Task,
        layer_reader: LayerReader,
        identifiers: Sequence[str],
        baseline: WordList | None = None,
        with_model: bool = False,
    ) -> "Sample":
        sample = cls(task)
        identifiers = task.labelled(layer_reader, identifiers)
        if with_model:
            layer_reader.analyze(identifiers)
        for page, rows in task.by_document(layer_reader, identifiers):
            if any(row.label is not None for row in rows):
                sample._add(page, rows, baseline, with_model)
        return sample

    def _add(
        self, page: ParsedPage, rows: list[Instance], baseline: WordList | None, with_model: bool
    ) -> None:
        self.documents.append(page.document.id)
        self.instances += rows
        recipe, gold, spans = self.task.recipe, self.task.gold, [row.span for row in rows]
        if not recipe or not gold:
            return
        if baseline:
            listed = values_over(spans, list_values(baseline, page))
            verdicts = (recipe.negative if value == NONE else recipe.positive for value in listed)
            self.verdicts.setdefault(BASELINE, []).extend(verdicts)
        if with_model:
            self.verdicts.setdefault(FRAME_MODEL, []).extend(labels_by(recipe, page, MODEL, spans))
        if self.task.name == ONS:
            inside = touched(spans, page.spans(gold, recipe.kind))
            self.in_any_on += [index in inside for index in range(len(spans))]

    def folds(self, wanted: int) -> int:
        """The number of folds, at most `wanted`. Refuses a sample with nothing to learn from."""
        if wanted < 2:
            raise InputError(f"cross-validation needs 2 folds or more, not {wanted}; give more")
        if len(self.documents) < 2:
            raise InputError(
                f"learning needs labels in 2 documents or more, and has them in "
                f"{len(self.documents)}; widen the scope, or take them from another layer"
            )
        if len(labels := {row.label for row in self.instances} - {None}) < 2:
            raise InputError(
                f"every instance has the label {labels.pop()!r}; take the labels from a layer "
                "that marks what is to be learned"
            )
        return min(wanted, len(self.documents))

    def trial(self, learned: Mapping[str, list[str]]) -> Trial:
        labels = Counter(row.label for row in self.instances if row.label is not None)
        verdicts = {**self.verdicts, **learned}
        order = sorted(verdicts, key=lambda method: (method != BASELINE, method == FRAME_MODEL))
        scores = {method: self._scores(verdicts[method]) for method in order}
        return Trial(len(self.documents), dict(sorted(labels.items())), scores)

    def _scores(self, verdicts: list[str]) -> Measures:
        """Pooled over every label but the negative one."""
        negative = self.task.negative
        pairs = [(r.label, v) for r, v in zip(self.instances, verdicts, strict=True) if r.label]
        right = sum(label == verdict != negative for label, verdict in pairs)
        found = sum(verdict != negative for _, verdict in pairs)
        wanted = sum(label != negative for label, _ in pairs)
        scores = measures(right, found, right, wanted)
        scores["accuracy"] = share(sum(label == verdict for label, verdict in pairs), len(pairs))
        if self.in_any_on:
            near = (v != negative and on for v, on in zip(verdicts, self.in_any_on, strict=True))
            scores["overlap_precision"] = share(sum(near), found)
        return scores


def run_experiment(
    layer_reader: LayerReader,
    task: Task,
    scope: Scope,
    unseen: Sequence[str],
    algorithms: Iterable[Any],
    baseline: WordList | None,
    folds: int,
) -> Experiment:
    kept_out = set(unseen)
    training = [name for name in layer_reader.in_scope(scope) if name not in kept_out]
    sample = Sample.of(task, layer_reader, training, baseline)
    folds = sample.folds(folds)
    with_model = task.gold is not None and not layer_reader.is_model(task.gold)
    apart = Sample.of(task, layer_reader, unseen, baseline, with_model)
    if unseen and not apart.documents:
        raise InputError("none of the unseen documents has labels; list some that have")
    in_folds: dict[str, list[str]] = {}
    on_unseen = {}
    for algorithm in algorithms if baseline else (MAJORITY, *algorithms):
        name, learner = method_name(algorithm), Learner(algorithm, sample.instances)
        if name in in_folds:
            name = f"{name}-{len(in_folds) + 1}"
        in_folds[name] = learner.out_of_fold(folds, layer_reader.corpus.progress)
        on_unseen[name] = learner.labels(apart.instances)
    unlabelled = len(training) + len(unseen) - len(sample.documents) - len(apart.documents)
    notes = [f"Documents left out for having no labels: {unlabelled:,}."] if unlabelled else []
    notes += layer_reader.corpus.readable([], scope, None)[1]
    if with_model:
        notes += notes_on_training([task.gold]) if unseen else [_NO_MODEL]
    return Experiment(
        task.name,
        task.gold,
        folds,
        sample.trial(in_folds),
        apart.trial(on_unseen) if unseen else None,
        PUBLISHED[task.name] if task.recipe else {},
        notes,
    )
