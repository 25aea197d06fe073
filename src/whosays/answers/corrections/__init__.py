"""A user's corrections to a reply: making them, keeping them, and laying them over the answers."""

from whosays.answers.corrections.correction import DROPPED, Correction, question_key
from whosays.answers.corrections.history import recorded

__all__ = ["DROPPED", "Correction", "question_key", "recorded"]
