"""The learning architecture of the workshop's report, as `Collection.learn`."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from whosays.core.errors import InputError
from whosays.core.scope import Scope, as_list
from whosays.corpus.corpus import Corpus
from whosays.corpus.syntax import Parser
from whosays.experiments.learning.candidates import ONS, RECIPES
from whosays.experiments.learning.features import GENERATORS, WordList, saying_words
from whosays.experiments.learning.generating import Generated, generate, layer_for
from whosays.experiments.learning.instances import Instance, Instances
from whosays.experiments.learning.layer_scores import LayerScores, compare_layers
from whosays.experiments.learning.own_functions import Generator, loaded, name_of
from whosays.experiments.learning.pages import LayerReader
from whosays.experiments.learning.tasks import Task, task_of
from whosays.formats.annotated import arff

if TYPE_CHECKING:
    from whosays.experiments.learning.cascades import Classified
    from whosays.experiments.learning.experiments import Experiment

log = logging.getLogger(__name__)
_EVERYTHING = Scope()
_FOLDS = 10
_NO_LABELS = (
    "%d of %d documents have no labels, so their class is unknown. `whosays learn instances "
    "--gold LAYER` takes them from another layer, such as `model`."
)
TaskLike = Task | Generator | str


class Learning:
    def __init__(self, corpus: Corpus, parser: Parser) -> None:
        self._layer_reader = LayerReader(corpus, parser)

    def features(
        self,
        *generators: Generator | str,
        lists: Sequence[str | Path] = (),
        scope: Scope = _EVERYTHING,
        name: str | None = None,
    ) -> Generated:
        """Runs each generator, and each word list, and keeps its output as `features/NAME`."""
        chosen = [
            (GENERATORS.get(given) or loaded(given, GENERATORS))
            if isinstance(given, str)
            else given
            for given in generators
        ]
        chosen += WordList.all(lists)
        if not chosen:
            raise InputError(
                f"name a generator ({', '.join(GENERATORS)}, FILE.py:FUNCTION) or a --list"
            )
        named = {layer_for(name or name_of(generator)): generator for generator in chosen}
        if len(named) < len(chosen):
            raise InputError("two generators would write one layer; run each with its own --name")
        return generate(self._layer_reader, named, self._layer_reader.in_scope(scope))

    def annotations(self, layer: str, scope: Scope = _EVERYTHING) -> Iterator[dict[str, Any]]:
        """A layer's annotations as they are stored, each with its document and its words."""
        covered = [
            name
            for name in self._layer_reader.in_scope(scope)
            if self._layer_reader.has(name, layer)
        ]
        return (
            {"document": page.document.id, **found.span._asdict(), "type": found.kind}
            | {"text": found.span.of(page.text), "features": found.features}
            for page in self._layer_reader.pages(covered, None, [layer])
            for found in page.layer(layer)
        )

    def task(
        self,
        generator: Generator | str = ONS,
        *,
        gold: str | None = None,
        lists: Sequence[str | Path] | None = None,
        layers: Sequence[str] = (),
    ) -> Task:
        """What to learn: "ons", "sentences" or a function's instances, and by which features."""
        return task_of(self._layer_reader, generator, gold, lists, as_list(layers))

    def _task(self, task: TaskLike) -> Task:
        return task if isinstance(task, Task) else self.task(task)

    def stream(self, task: TaskLike = ONS, scope: Scope = _EVERYTHING) -> Iterator[Instance]:
        """One document's instances after another's. Where no label is known, it is None."""
        return self._streamed(self._task(task), self._layer_reader.in_scope(scope))

    def _streamed(self, task: Task, identifiers: Sequence[str]) -> Iterator[Instance]:
        bare = 0
        for _, rows in task.by_document(self._layer_reader, identifiers):
            bare += any(row.label is None for row in rows)
            yield from rows
        if bare and task.recipe:
            log.warning(_NO_LABELS, bare, len(identifiers))

    def instances(self, task: TaskLike = ONS, scope: Scope = _EVERYTHING) -> Instances:
        """The task's instances that have a label, ready for scikit-learn."""
        task = self._task(task).with_labels()
        identifiers = task.labelled(self._layer_reader, self._layer_reader.in_scope(scope))
        rows = (row for _, own in task.by_document(self._layer_reader, identifiers) for row in own)
        if not (labelled := [row for row in rows if row.label is not None]):
            raise InputError("no instance in that scope has a label; widen it")
        return Instances(labelled)

    def write_arff(self, stream: IO[str], scope: Scope = _EVERYTHING, task: TaskLike = ONS) -> int:
        """Says how many instances it wrote."""
        task = self._task(task)
        rows = (arff.ArffRow(r.document, r.features, r.label) for r in self.stream(task, scope))
        classes = (task.recipe.negative, task.recipe.positive) if task.recipe else ()
        return arff.write_arff(stream, task.name, rows, classes)

    def experiment(
        self,
        task: TaskLike = ONS,
        scope: Scope = _EVERYTHING,
        *,
        algorithms: Sequence[Any] = (),
        baseline: str | Path | None = None,
        folds: int = _FOLDS,
        unseen: Sequence[str] = (),
    ) -> "Experiment":
        """Cross-validates by document. The unseen documents train nothing, and on them the
        frame model is scored too."""
        from whosays.experiments.learning.classifiers import (
            NAIVE_BAYES,
            NEIGHBOURS,
            checked_algorithm,
        )
        from whosays.experiments.learning.experiments import run_experiment

        task = self._task(task).with_labels()
        is_ons = task.recipe is RECIPES[ONS]
        if baseline and not task.recipe:
            raise InputError("a word list is a baseline for ons or sentences only; leave it out")
        words = WordList.read(baseline) if baseline else saying_words() if is_ons else None
        given = [algorithms] if isinstance(algorithms, str) else list(algorithms)
        usual = [NAIVE_BAYES, NEIGHBOURS] if is_ons or not task.recipe else [NAIVE_BAYES]
        chosen = [checked_algorithm(algorithm) for algorithm in given or usual]
        return run_experiment(
            self._layer_reader, task, scope, self._listed(unseen), chosen, words, folds
        )

    def classify(
        self,
        task: TaskLike = ONS,
        scope: Scope = _EVERYTHING,
        *,
        algorithm: Any = "naive-bayes",
        name: str | None = None,
        folds: int = _FOLDS,
        unseen: Sequence[str] = (),
    ) -> "Classified":
        """Learns from the documents that have labels, and marks them all in `features/NAME`."""
        from whosays.experiments.learning.cascades import classify
        from whosays.experiments.learning.classifiers import checked_algorithm, method_name

        task, algorithm = self._task(task).with_labels(), checked_algorithm(algorithm)
        layer = layer_for(name or f"{task.name}-{method_name(algorithm)}")
        if layer in task.layers or layer == task.gold:
            raise InputError(f"{layer} would replace a layer that it learns from; give a --name")
        identifiers, apart = self._layer_reader.in_scope(scope), self._listed(unseen)
        return classify(self._layer_reader, task, identifiers, apart, algorithm, layer, folds)

    def _listed(self, documents: Sequence[str]) -> list[str]:
        return self._layer_reader.in_scope(Scope(documents=documents)) if documents else []

    def evaluate(
        self,
        layer: str = "model",
        against: str = "manual",
        scope: Scope = _EVERYTHING,
        *,
        types: Sequence[str] = (),
        against_types: Sequence[str] = (),
        depth: int | None = None,
    ) -> LayerScores:
        """Scores one layer against another, on the documents that have both."""
        chosen = (as_list(types), as_list(against_types))
        layers = (self._layer_reader.full_name(layer), self._layer_reader.full_name(against))
        return compare_layers(self._layer_reader.corpus, layers, scope, chosen, depth)
