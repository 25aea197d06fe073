"""Tags the name, role, affiliation, party and home place around one word of a name.

It is a linear-chain model. A token may have several fields: "Iran" in "Iran's Foreign Ministry
spokesman" is part of a role and of an affiliation, and is the home place.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from math import exp
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from whosays.pipeline.name_features import NameFeatures
from whosays.pipeline.name_tokens import NameTokens, Tags

BUNDLED = Path(__file__).parent.parent / "weights" / "names"
FIELDS = "NRAPH"  # name, role, affiliation, party, home place
STATES = ("", "N", "R", "A", "P", "H", "RA", "RP", "RH", "AP", "AH", "RAP", "RAH")
HAS_FIELD = np.array([[field in state for state in STATES] for field in FIELDS], np.float32)
TYPES = ("government", "organization", "individual")
Array = NDArray[Any]


def _tags(states: Sequence[int], window: range, anchor: int) -> Tags:
    runs: dict[str, list[range]] = {field: [] for field in FIELDS}
    for at, state in zip(window, states, strict=True):
        for own in map(runs.__getitem__, STATES[state]):
            own.append(range(own.pop().start if own and own[-1].stop == at else at, at + 1))
    names, *rest = runs.values()
    return Tags([run for run in names if anchor in run], *rest)


def viterbi(scores: Array, transitions: Array) -> list[int]:
    totals = np.empty_like(scores)
    totals[0] = scores[0]
    for at in range(1, len(scores)):
        totals[at] = (totals[at - 1][:, None] + transitions).max(0) + scores[at]
    path = [int(totals[-1].argmax())]
    for total in totals[-2::-1]:
        path.append(int((total + transitions[:, path[-1]]).argmax()))
    return path[::-1]


class NameTagger:
    def __init__(self, folder: Path) -> None:
        settings = json.loads((folder / "settings.json").read_bytes())
        usages = {word: usage for usage, own in settings["usages"].items() for word in own.split()}
        self.features = NameFeatures(usages)
        self._weights = load_file(folder / "tagger.safetensors")
        self._rows = {name: row for row, name in enumerate(settings["features"], 1)}
        self._types: dict[str, list[float]] = settings["types"]
        self._countries: dict[str, list[float]] = settings["countries"]

    def tags(self, tokens: NameTokens, anchor: int) -> Tags:
        known = self._rows.get
        rows = np.array(
            [[known(name, 0) for name in own] for own in self.features.of(tokens, anchor)]
        )
        scores = self._weights["fields"][rows].sum(1) @ HAS_FIELD
        return _tags(viterbi(scores, self._weights["transitions"]), tokens.window(anchor), anchor)

    def types(self, features: Iterable[str]) -> dict[str, float]:
        """The probability of each type of source."""
        rows = [self._types[name] for name in features if name in self._types]
        odds = [exp(sum(row[column] for row in rows)) for column in range(len(TYPES))]
        return {kind: own / sum(odds) for kind, own in zip(TYPES, odds, strict=True)}

    def belonging(self, features: Iterable[str]) -> float:
        """The probability that someone belongs to the country that has these features."""
        score = sum(self._countries[name][0] for name in features if name in self._countries)
        return 1 / (1 + exp(-score))


@cache
def name_tagger() -> NameTagger:
    return NameTagger(BUNDLED)
