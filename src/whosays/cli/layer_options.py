"""The options that `agree` and `study` share."""

import click

from whosays.cli import options


def reading(command: options.Command) -> options.Command:
    """Adds --db, the scope, --model and --json."""
    return options.collection(options.scope()(options.model(options.as_json(command))))


def on_layers(command: options.Command) -> options.Command:
    return click.argument("layers", nargs=-1)(reading(command))
