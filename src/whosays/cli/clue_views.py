"""Prints what the `clues` commands found."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from whosays.cli.terminal import heading, one_line, say, say_extent, table
from whosays.core.plurals import counted

if TYPE_CHECKING:
    from whosays.clues.evaluation import Evaluation
    from whosays.clues.learned import Learned

_LONGEST_TEXT = 60
_SAID = {"absent_seeds": "Seeds that do not occur", "rejected": "Rejected"}


def show_rows(rows: Sequence[Mapping[str, Any]], columns: Sequence[str] = ()) -> None:
    """Records as a table: by default, all the fields of the first."""
    columns = columns or list(rows[0])
    cells = ([_cell(name, row[name]) for name in columns] for row in rows)
    table([name.replace("_", " ") for name in columns], cells)


def _cell(name: str, value: object) -> object:
    if isinstance(value, float):
        return f"{value:+.3f}" if name == "gain" else f"{value:.3f}"
    if isinstance(value, dict):
        return _cell(name, value["text"])
    if isinstance(value, str):
        return one_line(value, _LONGEST_TEXT)
    return "–" if value is None else value


def _say_basis(result: "Learned | Evaluation") -> None:
    details = result.details
    say_extent(result.extent)
    if "baseline" in details:
        words = counted(details["words"], "word")
        say(
            f"Baseline {details['baseline']:.3f}: that share of {words} "
            f"is in subjective {details['against']}, by {details['labels']}."
        )
    for name, title in _SAID.items():
        if details.get(name):
            say(f"{title}: {one_line(', '.join(details[name]), 300)}.")


def show_learned(learned: "Learned", most: int | None) -> None:
    _say_basis(learned)
    if "sets" in learned.details:
        heading("Each test set, with the words that the other sets chose")
        show_rows(learned.details["sets"])
    kinds = defaultdict(list)
    for row in learned.to_dict()["clues"]:
        del row["type"]
        kinds["pattern" if "syntax" in row else "clue"].append(row)
    for kind, rows in kinds.items():
        part = f"{most:,} of " if most and most < len(rows) else ""
        heading(f"{part}{counted(len(rows), kind)} ({learned.learner})")
        show_rows(rows[:most])


def show_evaluation(evaluation: "Evaluation", most: int | None) -> None:
    _say_basis(evaluation)
    say()
    lists = evaluation.to_dict()["lists"]
    show_rows(lists, ["list", "clues", "frequency", "precision", "gain"])
    for one in lists:
        if parts := one.get("parts"):
            heading(f"{one['list']}: the {len(parts[:most]):,} most frequent of {len(parts):,}")
            show_rows(parts[:most])
