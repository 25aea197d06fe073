"""Reads a table of labelled names, and joins it to the articles whose offsets it holds."""

import csv
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from whosays.core.span import Span
from whosays.pipeline.name_tagger import FIELDS, STATES
from whosays.pipeline.name_tokens import NameTokens, Tags

COLUMNS = ("name", "role", "affiliation", "party", "place")
_HELD_OUT = 5  # one article in so many


class LabelledName(NamedTuple):
    tokens: NameTokens
    anchor: int
    tags: Tags
    type: str  # empty where the words around the name do not tell
    country: str  # empty if unknown, and "none" for an international body and its people
    is_held_out: bool

    def states(self) -> list[int]:
        found = []
        for at in self.tokens.window(self.anchor):
            own = "".join(
                f for f, runs in zip(FIELDS, self.tags, strict=True) if any(at in r for r in runs)
            )
            while own not in STATES:
                own = own[:-1]
            found.append(STATES.index(own))
        return found


def read_examples(labels: Path, texts: Mapping[str, str]) -> list[LabelledName]:
    """Those of an article that is not among `texts` are left out."""
    with labels.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["document"] in texts]
    read = {name: NameTokens(texts[name]) for name in {row["document"] for row in rows}}
    examples = []
    for row in rows:
        tokens, anchor = read[row["document"]], int(row["anchor"])
        runs = [
            [tokens.within(Span(*map(int, span.split("-")))) for span in row[column].split()]
            for column in COLUMNS
        ]
        is_held_out = zlib.crc32(row["document"].encode()) % _HELD_OUT == 0
        at = tokens.within(Span(anchor, anchor + 1)).start
        examples.append(
            LabelledName(tokens, at, Tags(*runs), row["type"], row["country"], is_held_out)
        )
    return examples
