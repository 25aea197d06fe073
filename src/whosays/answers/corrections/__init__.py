"""A user's corrections to a reply: making them, keeping them, and laying them over the answers."""

from whosays.answers.corrections.correction import DROPPED, Correction, question_key
from whosays.answers.corrections.history import recorded
from whosays.answers.corrections.rewordings import held_back

__all__ = ["DROPPED", "Correction", "held_back", "question_key", "recorded"]
