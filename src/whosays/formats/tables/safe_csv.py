"""CSV that is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from typing import IO

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def write_csv(stream: IO[str], rows: Iterable[Sequence[object]]) -> None:
    """The header is a row like any other. Open a file for it with newline=""."""
    csv.writer(stream).writerows(map(_kept_as_text, row) for row in rows)


def _kept_as_text(cell: object) -> object:
    """An apostrophe goes before text that starts like a formula. Numbers stay numbers."""
    if isinstance(cell, str) and (
        cell.startswith(("\t", "\r")) or cell.lstrip().startswith(_FORMULA_SIGNS)
    ):
        return f"'{cell}"
    return cell
