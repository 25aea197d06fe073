"""Options that the `clues` commands share."""

from collections import defaultdict
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from whosays.cli import options
from whosays.cli.clue_views import show_learned
from whosays.cli.options import Command
from whosays.cli.terminal import print_json, warn
from whosays.clues.defaults import DEPTH, UNITS
from whosays.core.plurals import counted

if TYPE_CHECKING:
    from whosays.clues.learned import Learned

Decorator = Callable[[Command], Command]
SHARE, POSITIVE = click.FloatRange(0, 1), click.IntRange(1)


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


corpus = together(
    options.collection, options.scope(), options.depth(DEPTH), options.spacy_model, options.as_json
)


def labels(unit: str) -> Decorator:
    """Passes the command Labels. `unit` is the default that its help names."""

    def decorate(command: Command) -> Command:
        @click.option(
            "--against", type=click.Choice(UNITS), help=f"What is subjective.  [default: {unit}]"
        )
        @click.option(
            "--layer",
            metavar="NAME",
            help="Only this layer's labels.  [default: manual ones, or else the frame model's]",
        )
        @click.option(
            "--positive",
            multiple=True,
            metavar="FIELD=VALUE",
            help="Label whole documents by a field, such as genre=opinion.",
        )
        @wraps(command)
        def with_labels(
            against: str | None, layer: str | None, positive: list[str], **given: Any
        ) -> None:
            from whosays.clues.labels import Labels

            values = defaultdict(list)
            for name, equals, value in (condition.partition("=") for condition in positive):
                if not equals:
                    raise click.UsageError("--positive takes FIELD=VALUE, such as genre=opinion.")
                values[name.strip()].append(value.strip())
            command(labels=Labels(against, layer, dict(values)), **given)

        return with_labels

    return decorate


def learner(learn: Callable[..., "Learned"]) -> Command:
    """Makes a command of a function that learns: its result is written, and shown."""

    @corpus
    @click.option("--output", type=Path, metavar="FILE", help="Write the clues here, as TFF.")
    @options.overwrite
    @options.count("--show", 30, "How many of each kind to print.")
    @wraps(learn)
    def command(
        output: Path | None, overwrite: bool, show: int | None, as_json: bool, **given: Any
    ) -> None:
        if output:
            given["collection"].check_output(output, overwrite=overwrite)
        learned = learn(**given)
        if output and learned.findings:
            learned.write(output, overwrite=overwrite)
        if as_json:
            print_json(learned.to_dict())
        else:
            show_learned(learned, show)
        if not learned.findings:
            warn("Nothing was learned, so nothing is written. Add documents, or lower the limits.")
        elif output:
            warn(f"Wrote {counted(len(learned.findings), 'clue')} to {output}.")
        elif not as_json:
            warn("Use --output FILE.tff to keep these clues.")

    return command
