"""What a learner found, best first."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from whosays.core.scope import Extent
from whosays.corpus.outputs import Output
from whosays.lexicon.tff import Clue, to_tff


class Finding(NamedTuple):
    clue: Clue
    figures: Mapping[str, float]  # "score" is what it is ranked by

    @property
    def rounded(self) -> dict[str, float]:
        return {name: round(value, 3) for name, value in self.figures.items()}


def ranked(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda found: (-found.figures["score"], found.clue.words))


@dataclass(frozen=True)
class Learned:
    collection: Path  # that it was learned from
    learner: str
    findings: list[Finding]
    extent: Extent
    details: Mapping[str, Any] = field(default_factory=dict)

    @property
    def clues(self) -> list[Clue]:
        """The learned clues, with their figures as attributes."""
        clues = []
        for found in self.findings:
            figures = {name: str(value) for name, value in found.rounded.items()}
            clues.append(replace(found.clue, attributes={**found.clue.attributes, **figures}))
        return clues

    def of_type(self, kind: str) -> "Learned":
        return replace(self, findings=[found for found in self.findings if found.clue.type == kind])

    def top(self, most: int | None) -> "Learned":
        if most is None or len(self.findings) <= most:
            return self
        note = f"Kept the best {most:,} of {len(self.findings):,} clues. Use --top for more."
        extent = replace(self.extent, notes=[*self.extent.notes, note])
        return replace(self, findings=self.findings[:most], extent=extent)

    def to_dict(self) -> dict[str, Any]:
        clues = [
            {"clue": str(f.clue), "type": f.clue.type, **f.clue.attributes, **f.rounded}
            for f in self.findings
        ]
        return {"learner": self.learner, **vars(self.extent), **self.details, "clues": clues}

    def to_tff(self) -> str:
        about = [f"Learned by whosays: {self.learner}.", f"documents: {self.extent.documents_read}"]
        for name, value in self.details.items():
            if value and name != "sets":
                about.append(f"{name}: {' '.join(value) if isinstance(value, list) else value}")
        return to_tff(self.clues, "\n".join(about))

    def write(self, path: str | Path, *, overwrite: bool = False) -> None:
        Output(Path(path), self.collection, overwrite).write(self.to_tff())
