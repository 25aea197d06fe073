"""A learning task: an instance generator, the layer that labels it, and further features."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from whosays.annotation.overlap import overlapping_pairs
from whosays.core.document import Annotation
from whosays.core.errors import InputError
from whosays.core.span import Span
from whosays.experiments.learning.candidates import NONE, OTHER, RECIPES, CandidateRecipe
from whosays.experiments.learning.features import VALUE, WordList
from whosays.experiments.learning.instances import Instance
from whosays.experiments.learning.own_functions import (
    Generator,
    checked_features,
    checked_span,
    checked_value,
    checking,
    loaded,
    name_of,
    yielded,
)
from whosays.experiments.learning.pages import GOLD, LayerReader, ParsedPage
from whosays.formats.annotated.arff import CLASS


@dataclass(frozen=True)
class Task:
    name: str
    source: CandidateRecipe | Generator
    gold: str | None  # None where a generator gives its own labels, or there are none
    lists: tuple[WordList, ...]
    layers: tuple[str, ...]

    @property
    def recipe(self) -> CandidateRecipe | None:
        return self.source if isinstance(self.source, CandidateRecipe) else None

    @property
    def negative(self) -> str:
        """The label of what is not to be marked."""
        return self.recipe.negative if self.recipe else OTHER

    def with_labels(self) -> Self:
        if self.recipe and not self.gold:
            raise InputError(
                "there is no one manual layer to take labels from; add annotated documents, or "
                "name a layer with --gold (`model` for the frame model's)"
            )
        return self

    def labelled(self, layer_reader: LayerReader, identifiers: Sequence[str]) -> list[str]:
        """The documents, without those that are known to have no labels."""
        return [name for name in identifiers if not self.gold or layer_reader.has(name, self.gold)]

    def by_document(
        self, layer_reader: LayerReader, identifiers: Sequence[str]
    ) -> Iterator[tuple[ParsedPage, list[Instance]]]:
        read = [*self.layers, *filter(None, [self.gold])]
        for page in layer_reader.pages(identifiers, "Making instances", read):
            yield page, self._instances(page)

    def _instances(self, page: ParsedPage) -> list[Instance]:
        if isinstance(self.source, CandidateRecipe):
            rows = _by_recipe(self.source, page, self.gold)
        else:
            rows = _by_function(self.source, page)
        spans = [row.span for row in rows]
        further = [(words.__name__, list_values(words, page)) for words in self.lists]
        further += [(layer, map(_value, page.layer(layer))) for layer in self.layers]
        for name, values in further:
            for row, value in zip(rows, values_over(spans, values), strict=True):
                if name in row.features or name == CLASS:
                    raise InputError(f"two features are called {name!r}; rename or drop one")
                row.features[name] = value
        return rows


def task_of(
    layer_reader: LayerReader,
    generator: Generator | str,
    gold: str | None,
    lists: Sequence[str | Path] | None,
    layers: Sequence[str],
) -> Task:
    further = tuple(dict.fromkeys(map(layer_reader.full_name, layers)))
    if isinstance(generator, str) and (recipe := RECIPES.get(generator)):
        words = WordList.all(recipe.lists if lists is None else lists)
        gold = layer_reader.full_name(gold) if gold else _usual_gold(layer_reader)
        if gold in further:
            raise InputError(f"{gold} gives the labels, and cannot be a feature too; drop it")
        return Task(generator, recipe, gold, tuple(words), further)
    if gold:
        raise InputError("your own generator gives its own labels; leave out --gold")
    function = loaded(generator, RECIPES) if isinstance(generator, str) else generator
    return Task(name_of(function), function, None, tuple(WordList.all(lists or ())), further)


def _usual_gold(layer_reader: LayerReader) -> str | None:
    with suppress(InputError):
        return layer_reader.full_name(GOLD)
    return None


def list_values(words: WordList, page: ParsedPage) -> Iterator[tuple[Span, str]]:
    return ((Span(start, end), features[VALUE]) for start, end, _, features in words(page))


def _value(annotation: Annotation) -> tuple[Span, str]:
    return annotation.span, str(annotation.features.get(VALUE, annotation.kind))


def values_over(spans: Sequence[Span], values: Iterable[tuple[Span, str]]) -> list[str]:
    """For each span, the values of all that overlaps it, as one."""
    given, found = list(values), defaultdict(set)
    for index, other in overlapping_pairs(spans, [span for span, _ in given]):
        found[index].add(given[other][1])
    return ["+".join(sorted(found[i])) if i in found else NONE for i in range(len(spans))]


def labels_by(
    recipe: CandidateRecipe, page: ParsedPage, layer: str, spans: list[Span]
) -> list[str]:
    positives = recipe.positives(spans, page.spans(layer, recipe.kind))
    return [recipe.positive if i in positives else recipe.negative for i in range(len(spans))]


def _by_recipe(recipe: CandidateRecipe, page: ParsedPage, gold: str | None) -> list[Instance]:
    rows = [Instance(page.document.id, *found, None) for found in recipe.candidates(page)]
    if gold is None or not page.has(gold) or not page.marks(gold).is_about(recipe.kind):
        return rows
    labels = labels_by(recipe, page, gold, [row.span for row in rows])
    return [row._replace(label=label) for row, label in zip(rows, labels, strict=True)]


def _by_function(generator: Generator, page: ParsedPage) -> list[Instance]:
    items, rows = yielded(generator, page), []
    truths = {"true": name_of(generator), "false": OTHER}
    with checking(generator, page, "(start, end, features, label)"):
        for item in items:
            span, features = checked_span(item, (4,), page.text), checked_features(item[2])
            if CLASS in features or "" in features:
                raise ValueError(f"a feature needs a name, other than {CLASS!r}")
            label = None if item[3] is None else str(checked_value(item[3]))
            if label == "":
                raise ValueError("a label is empty, where an unknown one is None")
            rows.append(
                Instance(page.document.id, span, features, label and truths.get(label, label))
            )
    return rows
