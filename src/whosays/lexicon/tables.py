"""Reads the tab-separated lists in this folder."""

import csv
from importlib.resources import files


def rows(name: str) -> list[dict[str, str]]:
    lines = files("whosays.lexicon").joinpath(f"{name}.tsv").read_text("utf-8").splitlines()
    content = (line for line in lines if not line.startswith("# "))
    return list(csv.DictReader(content, delimiter="\t", restval=""))


def items(cell: str) -> list[str]:
    return [item for item in cell.split("|") if item]
