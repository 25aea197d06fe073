"""The options that write a reply to files."""

from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, Protocol

import click

from whosays.cli.options import Command
from whosays.cli.terminal import warn
from whosays.core.errors import InputError

_SQLITE = b"SQLite format 3\0"


class Reportable(Protocol):
    def to_html(self) -> str: ...
    def to_csv(self) -> str: ...


@dataclass(frozen=True)
class ReportFiles:
    html: Path | None
    csv: Path | None

    def __post_init__(self) -> None:
        """A bad name is refused before the long work, and not after it."""
        if self.html and self.csv and self.html.resolve() == self.csv.resolve():
            raise InputError("--html and --csv name the same file; give two names")
        for path in filter(None, (self.html, self.csv)):
            if path.is_dir() or not path.parent.is_dir():
                raise InputError(f"cannot write {path}; name a file in a folder that exists")
            if path.is_file():
                with path.open("rb") as file:
                    if file.read(len(_SQLITE)) == _SQLITE:
                        raise InputError(f"{path} is a collection; name another file")

    def write(self, result: Reportable) -> None:
        for path, content in ((self.html, result.to_html), (self.csv, result.to_csv)):
            if path:
                try:
                    path.write_bytes(content().encode())
                except OSError as error:
                    raise InputError(f"cannot write {path}: {error.strerror}") from error
                warn(f"Wrote {path}.")


def report_files(command: Command) -> Command:
    @click.option("--html", type=Path, metavar="FILE", help="Write a report that stands alone.")
    @click.option("--csv", type=Path, metavar="FILE", help="Write the counted passages.")
    @wraps(command)
    def with_files(html: Path | None, csv: Path | None, **options: Any) -> None:
        command(files=ReportFiles(html, csv), **options)

    return with_files
