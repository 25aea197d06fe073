"""Whether a document is an opinion piece or a flame, as fields to filter and count by."""

from collections.abc import Mapping, Sequence

from whosays.core.analysis import Analysis
from whosays.core.errors import InputError
from whosays.core.scope import UNKNOWN

# The prefix keeps them apart from a user's own column called "flame".
LABELS = ("is-opinion-piece", "is-flame")
_SPELLINGS = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}


def labels_of(analysis: Analysis) -> dict[str, str]:
    probabilities = (analysis.opinion_piece, analysis.flame)
    return {
        label: UNKNOWN if probability is None else "yes" if probability >= 0.5 else "no"
        for label, probability in zip(LABELS, probabilities, strict=True)
    }


def wanted_labels(where: Mapping[str, Sequence[str]]) -> dict[str, set[str]]:
    try:
        return {
            label: {_SPELLINGS[value.casefold()] for value in where[label]}
            for label in LABELS
            if label in where
        }
    except KeyError as error:
        raise InputError(f"an opinion piece or a flame is yes or no, not {error}") from error
