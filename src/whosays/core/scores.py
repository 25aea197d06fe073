"""Precision, recall and F1."""


def scores(right: int, found: int, recalled: int, wanted: int) -> dict[str, float]:
    """With matching by overlap, those found that are right need not equal those recalled."""
    precision, recall = right / max(1, found), recalled / max(1, wanted)
    f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
    return {"precision": round(precision, 3), "recall": round(recall, 3), "f1": round(f1, 3)}
