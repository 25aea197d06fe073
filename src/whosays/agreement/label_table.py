"""A table of the labels that raters gave to items, wide or long."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from whosays.agreement.comparison import MOST_RATERS_IN_PAIRS, compare
from whosays.agreement.dawid_skene import dawid_skene
from whosays.agreement.label_columns import MISSING, Columns, settled, text_column
from whosays.agreement.ratings import Ratings
from whosays.agreement.reports import BiasCorrection, Disagreement, Disagreements, Labelled, Tag
from whosays.agreement.sheet import count_in, label_key, read_sheet
from whosays.core.errors import InputError

_UNNAMED = Columns()


@dataclass
class Item:
    text: str = ""
    count: int = 1
    labels: list[tuple[str, str]] = field(default_factory=list)  # rater and label


@dataclass(frozen=True)
class LabelTable:
    items: dict[str, Item]
    ratings: Ratings
    notes: list[str]

    def agreement(self) -> Labelled:
        repeats = len(self.ratings.item) - len(self.ratings.without_repeats().item)
        found, notes = compare(self.ratings), list(self.notes)
        if repeats:
            notes.append(f"Repeated ratings left out, after each rater's first: {repeats:,}.")
        if lone := int(self.ratings.weights.sum()) - found.items:
            notes.append(f"Items left out, since fewer than two rated them: {lone:,}.")
        if not found.pairs:
            notes.append(f"Pairs are left out, since there are over {MOST_RATERS_IN_PAIRS} raters.")
        return Labelled(found, notes)

    def correct(self) -> BiasCorrection:
        consensus = dawid_skene(self.ratings)
        tags = [
            Tag({"item": name}, *tag)
            for name, tag in zip(self.items, consensus.tags, strict=True)
            if tag
        ]
        return BiasCorrection(
            consensus.priors, consensus.raters, tags, self.notes + consensus.notes
        )

    def disagreements(self) -> Disagreements:
        found = []
        for name, item in self.items.items():
            if item.count and len({label for _, label in item.labels}) > 1:
                given: dict[str, list[str]] = defaultdict(list)
                for rater, label in item.labels:
                    given[rater].append(label)
                labels = {rater: ", ".join(own) for rater, own in given.items()}
                found.append(Disagreement({"item": name}, "", item.text, "", {**labels}))
        return Disagreements(found, self.notes)


def read_labels(path: str | Path, columns: Columns = _UNNAMED) -> LabelTable:
    """Columns that are not named are found by their usual names."""
    path = Path(path)
    lines, table = _by_column(path)
    columns, text = settled(columns, table, str(path)), text_column(table)
    items: dict[str, Item] = defaultdict(Item)
    spellings: dict[str, str] = {}
    raters = dict.fromkeys(columns.raters)
    for row, line in enumerate(lines):
        place = f"{path}, line {line}"
        name = table[columns.item][row] if columns.item else f"line {line}"
        if not name or (columns.rater and not table[columns.rater][row]):
            raise InputError(f"{place}: the item or the rater is blank; fill it in")
        if name in items and not columns.rater:
            raise InputError(
                f"{place}: the item {name!r} has a second row; name a column of ids with --item, "
                "or for a long table, its other columns with --rater and --label"
            )
        item = items[name]
        item.text = table[text][row] if text else ""
        item.count = count_in(table[columns.count][row], place) if columns.count else 1
        for rater, cell in _judgments(table, row, columns):
            raters.setdefault(rater)
            if (key := label_key(cell)) not in MISSING:
                item.labels.append((rater, spellings.setdefault(key, cell)))
    if len(raters) < 2:
        raise InputError(f"{path} has fewer than two raters; name their columns with --raters")
    ratings = Ratings.of(
        list(raters),
        (item.labels for item in items.values()),
        weights=[item.count for item in items.values()],
    )
    return LabelTable(dict(items), ratings, _how_read(columns, table))


def _by_column(path: Path) -> tuple[list[int], dict[str, list[str]]]:
    (_, header), *rows = read_sheet(path)
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise InputError(
                f"{path}, line {line}: there are more cells than the header has names; "
                "name every column, and put a cell that holds the delimiter in quotation marks"
            )
    table: dict[str, list[str]] = {}
    for index, name in enumerate(header):
        cells = [row.cells[index] if index < len(row.cells) else "" for row in rows]
        if name in table:
            raise InputError(
                f"{path}: two columns are called {name!r}; rename one, or give repeated "
                "ratings as a long table of item, rater and label"
            )
        if name or any(cells):
            table[name] = cells
    return [row.line for row in rows], table


def _judgments(table: dict[str, list[str]], row: int, at: Columns) -> Iterator[tuple[str, str]]:
    if at.rater and at.label:
        yield table[at.rater][row], table[at.label][row]
    for rater in at.raters:
        yield rater, table[rater][row]


def _how_read(columns: Columns, table: dict[str, list[str]]) -> list[str]:
    used: Sequence[object] = [*vars(columns).values(), *columns.raters, text_column(table)]
    unused = ", ".join(name or "one with no name" for name in table if name not in used)
    notes = [f"Each row stands for as many items as {columns.count!r} says."]
    return (notes if columns.count else []) + ([f"Columns left out: {unused}."] if unused else [])
