"""Precision, recall and F that stay undefined where there is nothing to count."""

from whosays.core.scores import scores

Measures = dict[str, float | None]


def share(part: int, whole: int) -> float | None:
    return round(part / whole, 3) if whole else None


def measures(right: int, found: int, recalled: int, wanted: int) -> Measures:
    f1 = scores(right, found, recalled, wanted)["f1"] if found or wanted else None
    return {"precision": share(right, found), "recall": share(recalled, wanted), "f1": f1}
