"""`evaluate`."""

from pathlib import Path
from typing import Any

import click

import whosays
from whosays.cli import options
from whosays.cli.terminal import heading, print_json, say, table
from whosays.core.scope import DEPTH, Scope


@click.command()
@click.argument("key", type=Path)
@options.collection
@options.scope()
@options.depth(DEPTH)
@options.model
@options.as_json
def evaluate(
    collection: "whosays.Collection", key: Path, scope: Scope, depth: int | None, as_json: bool
) -> None:
    """Score answers and clusters against a KEY of answer segments."""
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
