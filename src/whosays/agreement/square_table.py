"""Two raters' square table of counts, from a file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

import numpy as np

from whosays.agreement.comparison import Pair, compare
from whosays.agreement.ratings import MOST_CATEGORIES, Ratings
from whosays.agreement.sheet import Row, count_in, label_key, read_sheet
from whosays.agreement.significance import Floats
from whosays.core.errors import InputError

_Cell = tuple[str, str]  # what is written, and where
_TOTALS = ("total", "totals", "sum", "sums")
_MAYBE_TOTALS = ("", "all", "σ", "∑", "margin", "overall")  # in lower case. N may be no.


@dataclass(frozen=True)
class TableAgreement:
    pair: Pair
    notes: list[str]

    @property
    def kappa(self) -> float | None:
        """Cohen's."""
        return self.pair.cohen_kappa.value

    def to_dict(self) -> dict[str, Any]:
        return {"kappa": self.kappa, **self.pair.to_dict(), "notes": self.notes}


def agree_table(path: str | Path) -> TableAgreement:
    """The first row holds one rater's categories, and the first column the other's."""
    path = Path(path)
    down, across, cells = _cells(read_sheet(path), path)
    counts = np.array([[count_in(*cell) for cell in row] for row in cells], float)
    notes = []
    if _ends_in_totals(down, counts, f"{path}: the last row"):
        down, counts = down[:-1], counts[:-1]
        notes.append("The last row holds totals, and is left out.")
    if _ends_in_totals(across, counts.T, f"{path}: the last column"):
        across, counts = across[:-1], counts[:, :-1]
        notes.append("The last column holds totals, and is left out.")
    if not notes and _is_sum(counts) and _is_sum(counts.T) and len(down) > 2:
        raise InputError(
            f"{path}: the last row and column, {down[-1]!r}, are the sums of the others; "
            "call them Total, or if that is a category, move its row up"
        )
    if blank := sum(not cell for row in cells[: len(down)] for cell, _ in row[: len(across)]):
        notes.append(f"Blank cells, read as 0: {blank}.")
    counts = counts[:, _column_order(down, across, path)]
    items = [[("rows", one), ("columns", other)] for one in down for other in down]
    ratings = Ratings.of(["rows", "columns"], items, categories=down, weights=list(counts.flat))
    return TableAgreement(compare(ratings).pairs[0], notes)


def _cells(sheet: list[Row], path: Path) -> tuple[list[str], list[str], list[list[_Cell]]]:
    (_, header), *rows = sheet
    width = len(rows[0].cells)
    for line, cells in rows:
        if len(cells) < width or any(cells[width:]):
            raise InputError(
                f"{path}, line {line}: there are {len(cells)} cells, and {width} in the first "
                "row of counts; give each row a label and a count for every category"
            )
    if len(header) == width - 1 and header[0] and any(row.cells[-1] for row in rows):
        header = ["", *header]  # R leaves out the corner
    header = [*header, *[""] * width][: max(width, len(header))]
    if any(header[width:]):
        raise InputError(
            f"{path}: the first row has more labels than line {rows[0].line} has counts; "
            "start each row with its label, and give a count for every category"
        )
    first, *others = (i for i in range(width) if header[i] or any(row.cells[i] for row in rows))
    if max(len(rows), len(others)) > MOST_CATEGORIES + 1:
        raise InputError(
            f"{path} is larger than a square table of {MOST_CATEGORIES} categories; "
            "for a table of items by raters, use `whosays agree labels`"
        )
    body = [[(cells[i], f"{path}, line {line}") for i in others] for line, cells in rows]
    return [row.cells[first] for row in rows], [header[i] for i in others], body


def _is_sum(counts: Floats) -> bool:
    return bool(len(counts) > 1 and counts.any() and (counts[:-1].sum(0) == counts[-1]).all())


def _ends_in_totals(labels: Sequence[str], counts: Floats, place: str) -> bool:
    if len(labels) < 2:
        return False
    name = label_key(labels[-1]).rstrip(":.")
    # The corner of a row and a column of totals is often blank.
    adds_up = _is_sum(counts) or (not counts[-1, -1] and _is_sum(counts[:, :-1]))
    if set(name.split()) & set(_TOTALS) and adds_up:
        return True
    if name in _TOTALS and counts.any():
        raise InputError(
            f"{place} is called {labels[-1]!r}, but is not the sum of the others; "
            "correct it or remove it"
        )
    return name in _TOTALS or (name in _MAYBE_TOTALS and adds_up)


def _column_order(down: Sequence[str], across: Sequence[str], path: Path) -> list[int]:
    rows, columns = ([label_key(label) for label in labels] for labels in (down, across))
    for side, keys in (("row", rows), ("column", columns)):
        if "" in keys:
            raise InputError(f"{path}: a {side} has no label; give each {side} its category")
        if twice := [key for key, times in Counter(keys).items() if times > 1]:
            raise InputError(
                f"{path}: more than one {side} is called {twice[0]!r}; give each category one, "
                "or for a table of items by raters, use `whosays agree labels`"
            )
    if set(rows).isdisjoint(columns):
        rows, columns = _without_raters_name(rows), _without_raters_name(columns)
    if set(rows) != set(columns):
        raise InputError(
            f"{path} is not square: its rows are {_some(down)} and its columns {_some(across)}; "
            "put the same labels in the first row and column, with zeros for one that is unused"
        )
    return [columns.index(key) for key in rows]


def _without_raters_name(keys: list[str]) -> list[str]:
    """Makes "ana: yes" and "ben: yes" one category."""
    start, end = _shared_start(keys), _shared_start([key[::-1] for key in keys])
    bare = [key[start : len(key) - end] for key in keys]
    return bare if len(set(bare)) == len(keys) else keys


def _shared_start(keys: list[str]) -> int:
    letters = zip(*keys, strict=False)
    return sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, letters))


def _some(labels: Sequence[str]) -> str:
    return ", ".join(label[:30] for label in labels[:8]) + ", …" * (len(labels) > 8)
