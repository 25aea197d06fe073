"""`statements`."""

from itertools import islice
from pathlib import Path

import click

import whosays
from whosays.cli import options
from whosays.cli.sources import at_least, speaker_scope
from whosays.cli.terminal import one_line, print_json, say, say_extent, table, warn
from whosays.core.plurals import counted
from whosays.core.scope import Scope


@click.command()
@options.collection
@click.option("--source", "names", multiple=True, metavar="NAME", help="Only this source's.")
@speaker_scope
@at_least
@options.count("--show", 30, "How many statements to print. JSON and CSV have them all.")
@click.option("--csv", type=Path, metavar="FILE", help="Write them as a table.")
@options.overwrite
@options.model
@options.as_json
def statements(
    collection: "whosays.Collection",
    names: list[str],
    scope: Scope,
    depth: int | None,
    show: int | None,
    csv: Path | None,
    overwrite: bool,
    as_json: bool,
) -> None:
    """List who said what, in order of date."""
    if csv and as_json:
        raise click.UsageError("Give --json or --csv, and not both.")
    if csv:
        collection.check_output(csv, overwrite=overwrite)
    found = collection.statements(names, scope, depth=depth)
    if csv or as_json:
        for note in found.extent.notes:
            warn(note)
    if csv:
        found.write_csv(csv, overwrite=overwrite)
        warn(f"Wrote {counted(len(found), 'statement')} to {csv}.")
    elif as_json:
        for statement in found:
            print_json(statement.to_dict())
    else:
        say_extent(found.extent)
        rows = [
            (
                one.document.date or "",
                one.document.id,
                one.source.name,
                one.basis,
                one_line(one.text),
            )
            for one in islice(found, show)
        ]
        table(["date", "document", "source", "basis", "statement"], rows)
        if more := len(found) - len(rows):
            say((f"And {counted(more, 'more statement')}; use --show all, or --csv.", "dim"))
