"""Reads the lists in this folder."""

import csv
from importlib.resources import files


def lines(file: str) -> list[str]:
    """A word list's lines, without the comment that says how it was made."""
    content = files("whosays.lexicon").joinpath(file).read_text("utf-8")
    return [line for line in content.splitlines() if not line.startswith("# ")]


def rows(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(lines(f"{name}.tsv"), delimiter="\t", restval=""))


def items(cell: str) -> list[str]:
    return [item for item in cell.split("|") if item]
