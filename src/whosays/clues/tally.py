"""How often something occurs, and how often in subjective text."""

from dataclasses import dataclass

from whosays.core.scores import wilson_interval


@dataclass
class ClueTally:
    frequency: int = 0
    subjective: int = 0

    def add(self, subjective: int, frequency: int = 1) -> None:
        self.frequency += frequency
        self.subjective += subjective

    @property
    def precision(self) -> float:
        return self.subjective / max(1, self.frequency)

    @property
    def lowest_precision(self) -> float:
        """The lower end of Wilson's 95% interval, by which 90 of 100 beat 2 of 2."""
        return wilson_interval(self.subjective, self.frequency)[0]

    def figures(self, score: float) -> dict[str, float]:
        return {"score": score, "frequency": self.frequency, "precision": self.precision}

    def against(self, baseline: float) -> dict[str, float | None]:
        """What never occurs has no precision."""
        return {
            "frequency": self.frequency,
            "precision": round(self.precision, 3) if self.frequency else None,
            "gain": round(self.precision - baseline, 3) if self.frequency else None,
        }
