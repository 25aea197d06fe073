"""Scores how well a count survives a rewording, and stays empty for a subject that is not there."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from whosays.experiments.keys import Json, passages_of, read_key_lines
from whosays.experiments.scorers.figures import Figures, average, percent


class Wordings(NamedTuple):
    question: str
    rewordings: list[str]
    opposite: str | None  # None where nothing answers the question


def read_wordings(path: Path) -> list[Wordings]:
    def parse(row: Json) -> Wordings:
        if row.get("unanswerable"):
            return Wordings(row["question"], [], None)
        return Wordings(row["question"], list(row["rewordings"]), str(row["opposite"]))

    needs = '"question", and either "rewordings" and "opposite", or "unanswerable"'
    return read_key_lines(path, parse, needs)


def score_wordings(items: Iterable[Wordings], ask: Callable[[str], Json]) -> Figures:
    def camps(question: str, yes: str = "yes") -> set[tuple[str, bool]]:
        """Each source with its sides, as True for the answer that means yes."""
        sided = (p for p in passages_of(ask(question)) if p.answer in ("yes", "no"))
        return {(passage.source, passage.answer == yes) for passage in sided}

    steady, same, silent = [], [], []
    for question, rewordings, opposite in items:
        if opposite is None:
            silent.append(len(ask(question)["answers"]) <= 1)
            continue
        first, others = camps(question), [*map(camps, rewordings), camps(opposite, yes="no")]
        shares = [percent(is_yes for _, is_yes in own) or 0 for own in (first, *others)]
        steady.append(100 - max(shares) + min(shares))
        same += [200 * len(first & own) / max(1, len(first) + len(own)) for own in others]
    return {"steady": average(steady), "same": average(same), "silent": percent(silent)}
