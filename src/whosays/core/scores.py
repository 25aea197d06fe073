"""Precision, recall and F1, and the interval of a proportion."""

from math import sqrt

Z_95 = 1.959963984540054  # the normal quantile for a 95% interval


def f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def scores(right: int, found: int, recalled: int, wanted: int) -> dict[str, float]:
    """With matching by overlap, those found that are right need not equal those recalled."""
    precision, recall = right / max(1, found), recalled / max(1, wanted)
    exact = {"precision": precision, "recall": recall, "f1": f1(precision, recall)}
    return {name: round(value, 3) for name, value in exact.items()}


def wilson_interval(part: float, whole: float) -> tuple[float, float]:
    """The 95% interval of a proportion. With nothing counted, it is from 0 to 1."""
    variance = part * (whole - part) / whole if whole else 0
    centre, reach = part + Z_95**2 / 2, Z_95 * sqrt(variance + Z_95**2 / 4)
    scale = whole + Z_95**2
    return max(0.0, (centre - reach) / scale), min(1.0, (centre + reach) / scale)
