"""`evaluate`."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

import whosays
from whosays.cli import options
from whosays.cli.bench_options import print_result, reading
from whosays.cli.learning_view import show_layer_scores
from whosays.cli.terminal import heading, print_json, say, table
from whosays.core.scope import DEPTH, Scope


@click.command()
@click.argument("key", type=Path, required=False)
@click.option("--layer", metavar="LAYER", help="The layer to score.  [default: model]")
@click.option("--against", metavar="LAYER", help="The layer taken as right.  [default: manual]")
@click.option("--type", "types", multiple=True, metavar="TYPE", help="Only this type of --layer.")
@click.option(
    "--against-type", "against_types", multiple=True, metavar="TYPE", help="The same for --against."
)
@options.count("--depth", DEPTH, "How many documents to read; for layers, all unless given.")
@reading
def evaluate(
    collection: "whosays.Collection",
    key: Path | None,
    scope: Scope,
    depth: int | None,
    as_json: bool,
    **layers: Any,
) -> None:
    """Score answers and clusters against a KEY of answer segments, or one layer against another."""
    given = {name: value for name, value in layers.items() if value}
    if bool(key) == bool(given):
        raise click.UsageError("Give either a KEY, or --layer and --against.")
    if key:
        _score_key(collection, key, scope, depth, as_json)
        return
    if click.get_current_context().get_parameter_source("depth") is ParameterSource.DEFAULT:
        depth = None
    report = collection.learn.evaluate(scope=scope, depth=depth, **given)
    print_result(report, as_json, show_layer_scores)


def _score_key(
    collection: "whosays.Collection", key: Path, scope: Scope, depth: int | None, as_json: bool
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
