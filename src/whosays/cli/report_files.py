"""The options that write a reply to files."""

from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

import whosays
from whosays.cli import options
from whosays.cli.terminal import warn
from whosays.core.errors import InputError
from whosays.core.shown import Reportable


@dataclass(frozen=True)
class ReportFiles:
    collection: "whosays.Collection"
    html: Path | None
    csv: Path | None
    overwrite: bool

    def __post_init__(self) -> None:
        """A bad name is refused before the long work, and not after it."""
        if self.html and self.csv and self.html.resolve() == self.csv.resolve():
            raise InputError("--html and --csv name the same file; give two names")
        for path in filter(None, (self.html, self.csv)):
            self.collection.check_output(path, overwrite=self.overwrite)

    def write(self, result: Reportable) -> None:
        for path, content in ((self.html, result.to_html), (self.csv, result.to_csv)):
            if path:
                self.collection.write(path, content(), overwrite=self.overwrite)
                warn(f"Wrote {path}.")


def report_files(command: options.Command) -> options.Command:
    """Passes the command ReportFiles. It goes below `options.collection`."""

    @click.option("--html", type=Path, metavar="FILE", help="Write a report that stands alone.")
    @click.option("--csv", type=Path, metavar="FILE", help="Write the counted passages.")
    @options.overwrite
    @wraps(command)
    def with_files(html: Path | None, csv: Path | None, overwrite: bool, **others: Any) -> None:
        command(files=ReportFiles(others["collection"], html, csv, overwrite), **others)

    return with_files
