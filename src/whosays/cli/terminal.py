"""Writes results to standard output, and progress and warnings to standard error."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from rich import box, progress
from rich.console import Console
from rich.table import Table
from rich.text import Text

from whosays.core.plurals import counted
from whosays.core.scope import Extent

# An escape sequence in an article must not reach the terminal.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
STYLES = {"yes": "green", "no": "red", "both": "yellow", "positive": "green", "negative": "red"}
Part = str | tuple[str, str]


def harmless(text: str) -> str:
    return _CONTROL.sub(" ", text)


def one_line(text: str, longest: int | None = None) -> str:
    line = " ".join(text.split())
    return (
        line if longest is None or len(line) <= longest else line[:longest].rsplit(" ", 1)[0] + " …"
    )


def styled(*parts: Part) -> Text:
    """Each part is text, or text and a style. None of it is read as markup."""
    return Text.assemble(
        *(harmless(p) if isinstance(p, str) else (harmless(p[0]), p[1]) for p in parts)
    )


def say(*parts: Part, indent: int = 0) -> None:
    console = Console()
    for line in styled(*parts).wrap(console, max(20, console.width - indent)):
        line.rstrip()
        console.print(Text(" " * indent) + line)


def heading(title: str, style: str = "") -> None:
    say()
    say((title, f"bold {style}"))


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    cells = [list(row) for row in rows]
    for index, column in enumerate(columns):
        is_number = all(isinstance(row[index], int | float) for row in cells)
        grid.add_column(styled(column), justify="right" if is_number else "left", overflow="fold")
    for row in cells:
        grid.add_row(*(styled(str(cell)) for cell in row))
    Console().print(grid)


def print_json(value: Any) -> None:
    print(json.dumps(value))


def warn(message: str) -> None:
    Console(stderr=True, soft_wrap=True).print(styled(message))


def say_extent(extent: Extent) -> None:
    matched, read = extent.documents_matched, extent.documents_read
    more = " Use --depth to read more." if read < matched else ""
    say((f"Read {read:,} of {counted(matched, 'matching document')}.{more}", "dim"))
    for note in extent.notes:
        say((note, "dim"))


class ProgressBar:
    """A bar on a terminal, and one line a task in a log."""

    def __init__(self) -> None:
        self._bar: progress.Progress | None = None

    def __call__(self, task: str, done: int, total: int) -> None:
        console = Console(stderr=True)
        if done == 0 and not console.is_terminal:
            warn(f"{task}: {total:,} …")
        elif done == 0:
            columns = (
                task,
                progress.BarColumn(),
                progress.MofNCompleteColumn(),
                progress.TimeRemainingColumn(),
            )
            self._bar = progress.Progress(*columns, console=console, transient=True)
            self._bar.add_task(task, total=total)
            self._bar.start()
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done)
        if done == total:
            self.close()

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None
