"""`evaluate`."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from click.core import ParameterSource

import whosays
from whosays.cli import options
from whosays.cli.bench_options import print_result, reading
from whosays.cli.learning_view import show_layer_scores
from whosays.cli.second_reader import judge_options
from whosays.cli.terminal import heading, print_json, say, table
from whosays.core.plurals import counted
from whosays.core.scope import USUAL, Depth, Scope


@click.command()
@click.argument("key", type=Path, required=False, metavar="[KEY|DATA]")
@click.option(
    "--benchmark",
    metavar="NAME",
    help="Repeat our figures from the DATA folder: frames, answers, wordings, opqa or speakers.",
)
@click.option("--layer", metavar="LAYER", help="The layer to score.  [default: model]")
@click.option("--against", metavar="LAYER", help="The layer taken as right.  [default: manual]")
@click.option("--type", "types", multiple=True, metavar="TYPE", help="Only this type of --layer.")
@click.option(
    "--against-type",
    "against_types",
    multiple=True,
    metavar="TYPE",
    help="Only this type of --against.",
)
@options.count("--depth", USUAL, "How many documents to read: as `ask` does, or for layers all.")
@judge_options
@reading
def evaluate(
    collection: "whosays.Collection",
    key: Path | None,
    benchmark: str | None,
    scope: Scope,
    depth: Depth,
    as_json: bool,
    **layers: Any,
) -> None:
    """Score answers and clusters against a KEY of answer segments, or one layer against another."""
    given = {name: value for name, value in layers.items() if value}
    if benchmark:
        has_scope = replace(scope, documents=[]) != Scope(documents=[])
        if not key or given or has_scope or _was_given("depth"):
            raise click.UsageError(
                "--benchmark takes the DATA folder, and only --documents, --db, --model, --json "
                "and a judge."
            )
        _run_benchmark(collection, benchmark, key, scope, as_json)
        return
    if bool(key) == bool(given):
        raise click.UsageError("Give either a KEY, or --layer and --against, or --benchmark.")
    if key:
        _score_key(collection, key, scope, depth, as_json)
        return
    report = collection.learn.evaluate(
        scope=scope, depth=None if depth == USUAL else depth, **given
    )
    print_result(report, as_json, show_layer_scores)


def _was_given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is not ParameterSource.DEFAULT


def _run_benchmark(
    collection: "whosays.Collection", name: str, data: Path, scope: Scope, as_json: bool
) -> None:
    if not _was_given("db"):  # the user's own collection must not get the benchmark's documents
        folder = click.get_current_context().with_resource(TemporaryDirectory())
        collection = options.opened(
            Path(folder, "benchmark.db"),
            model=collection.model,
            second_reader=collection.second_reader,
        )
    scores = collection.benchmark(name, data, documents=scope.documents)
    if as_json:
        print_json(scores.to_dict())
        return
    if scores.questions:
        columns = next(iter(scores.questions.values()))
        rows = [(asked, *map(_points, own.values())) for asked, own in scores.questions.items()]
        table(["question", *columns], rows)
        say()
    table(["measure", "figure"], [(name, _points(value)) for name, value in scores.figures.items()])
    say((f"On {counted(scores.documents, 'document')}.", "dim"))


def _points(value: float | None) -> float | str:
    return "undefined" if value is None else round(value, 1)


def _score_key(
    collection: "whosays.Collection", key: Path, scope: Scope, depth: Depth, as_json: bool
) -> None:
    for report in collection.evaluate(key, scope, depth=depth):
        if as_json:
            print_json(report)
            continue
        heading(report["question"])
        seeded = {f"from examples, {name}": report["seeded"][name] for name in ("words", "whosays")}
        rows = [
            (name, *scores.values())
            for name, scores in {"ask": report["answers"], **seeded}.items()
        ]
        table(["task", "precision", "recall", "f1"], rows)
        _show_clusters(
            "Each document's best passage, by what the key says of it", report["best_passages"]
        )
        _show_clusters("The key's own segments", report["retrospective"])


def _show_clusters(title: str, methods: dict[str, Any]) -> None:
    say()
    say(title)
    rows = [
        (m, name, *counts.values())
        for m, clusters in methods.items()
        for name, counts in clusters.items()
    ]
    table(["method", "cluster", "both", "yes", "no", "neither"], rows)
