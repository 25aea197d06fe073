"""`add`."""

from pathlib import Path

import click

import whosays
from whosays.cli import options
from whosays.cli.terminal import counted, print_json, say, warn

_SKIPS_NAMED = 10


@click.command()
@click.argument("paths", nargs=-1, required=True, type=Path)
@options.collection
@options.as_json
def add(collection: "whosays.Collection", paths: list[Path], as_json: bool) -> None:
    """Add text files, JSON Lines, folders or an MPQA database."""
    report = collection.add(*paths)
    for path in report.skipped[:_SKIPS_NAMED]:
        warn(f"Skipped {path}: neither plain text nor JSON Lines.")
    if len(report.skipped) > _SKIPS_NAMED:
        warn(f"Skipped {len(report.skipped) - _SKIPS_NAMED:,} more; --json lists them all.")
    for note, number in report.notes.items():
        warn(f"{note.capitalize()}: {number:,}")
    if as_json:
        print_json(report.to_dict())
        return
    layers = f" and {counted(report.layers, 'annotation layer')}" if report.layers else ""
    say(
        f"Added {counted(report.added, 'document')}{layers}; "
        f"{report.already_there:,} already there, "
        f"{counted(len(report.skipped), 'file')} skipped."
    )
