"""A classifier's verdicts as a layer, for the next classifier to learn from."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from whosays.core.document import Annotation
from whosays.experiments.learning.classifiers import Learner, method_name
from whosays.experiments.learning.experiments import Sample, Trial
from whosays.experiments.learning.generating import keep
from whosays.experiments.learning.instances import Instance
from whosays.experiments.learning.pages import LayerReader
from whosays.experiments.learning.tasks import Task


@dataclass(frozen=True)
class Classified:
    layer: str
    documents: int
    annotations: int
    folds: int
    cross_validation: Trial

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def classify(
    layer_reader: LayerReader,
    task: Task,
    identifiers: Sequence[str],
    unseen: Sequence[str],
    algorithm: Any,
    layer: str,
    folds: int,
) -> Classified:
    """A training document is marked by the fold that left it out. Otherwise the next
    classifier would find its own answers among its features."""
    kept_out = set(unseen)
    sample = Sample.of(task, layer_reader, [name for name in identifiers if name not in kept_out])
    folds = sample.folds(folds)
    learner = Learner(algorithm, sample.instances)
    verdicts = learner.out_of_fold(folds, layer_reader.corpus.progress)
    trained_on = defaultdict(list)
    for row, verdict in zip(sample.instances, verdicts, strict=True):
        trained_on[row.document].append((row, verdict))

    def kept(document: str, pairs: Iterable[tuple[Instance, str]]) -> int:
        annotations = _annotations(task, pairs)
        keep(layer_reader, document, layer, annotations)
        return len(annotations)

    count = sum(kept(document, pairs) for document, pairs in trained_on.items())
    others = [name for name in dict.fromkeys([*identifiers, *unseen]) if name not in trained_on]
    for page, rows in task.by_document(layer_reader, others):
        count += kept(page.document.id, zip(rows, learner.labels(rows), strict=True))
    trial = sample.trial({method_name(algorithm): verdicts})
    return Classified(layer, len(trained_on) + len(others), count, folds, trial)


def _annotations(task: Task, pairs: Iterable[tuple[Instance, str]]) -> list[Annotation]:
    marked = [(row.span, verdict) for row, verdict in pairs if verdict != task.negative]
    return [
        Annotation(str(number), task.recipe.kind if task.recipe else verdict, span)
        for number, (span, verdict) in enumerate(marked, 1)
    ]
