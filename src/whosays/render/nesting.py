"""A summary as the report draws it: each source inside the one that reports it."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Box:
    name: str
    subjective: int = 0
    sentences: int = 0
    aimed: list[dict[str, Any]] = field(default_factory=list)
    unaimed: int = 0  # expressions of opinion with no clear target
    inner: dict[str, "Box"] = field(default_factory=dict)


def boxes(summary: dict[str, Any]) -> list[Box]:
    outside = Box("")

    def box(chain: list[str]) -> Box:
        found = outside
        for name in chain:
            found = found.inner.setdefault(name, Box(name))
        return found

    for source in summary["sources"]:
        box(source["chain"]).subjective += source["subjective"]
        box(source["chain"]).sentences += source["sentences"]
    for opinion in summary["opinions"]:
        if opinion["target"]:
            box(opinion["chain"]).aimed.append(opinion)
        else:
            box(opinion["chain"]).unaimed += len(opinion["evidence"])
    return list(outside.inner.values())
