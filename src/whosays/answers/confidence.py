"""How likely a sentence is to answer a question, given the rest of its article."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whosays.core.document import Document
from whosays.core.terms import stems
from whosays.lexicon.places import places_in
from whosays.models.scores import sigmoids
from whosays.models.stance_model import Judgment

FEATURES = (
    "sentence",
    "neighbours",
    "article",
    "sure_of_side",
    "words_present",
    "names_present",
    "bias",
)
_SILENT = -5  # a sentence with a lower logit, or one not read, says nothing of those around it


def features(
    question: str, document: Document, judgments: Sequence[Judgment]
) -> NDArray[np.float64]:
    """A row of FEATURES for each sentence. None depends on any other document."""
    logits = np.array([judgment.answering for judgment in judgments])
    padded = np.concatenate([[_SILENT], np.maximum(logits, _SILENT), [_SILENT]])
    margins = np.array([abs(judgment.sides[0] - judgment.sides[1]) for judgment in judgments])
    return feature_rows(
        logits,
        np.maximum(padded[:-2], padded[2:]),
        np.sort(padded[1:-1])[-3:].mean(),
        np.minimum(margins, 6),
        *presence(question, document),
    )


def feature_rows(*columns: Any) -> NDArray[np.float64]:
    """A number stands for a whole column, and the last is the bias."""
    return np.stack(np.broadcast_arrays(*columns, 1.0), axis=1)


def presence(question: str, document: Document) -> tuple[float, float]:
    """The shares of the question's words, and of its names, that the article has."""
    text = f"{document.title or ''} {document.text}"
    present, countries = set(stems(text)), {place.code for _, place in places_in(text)}
    # "Britain" is there if "British" or "UK" is.
    present |= {
        s for m, place in places_in(question) if place.code in countries for s in stems(m[0])
    }
    words = stems(question)
    names = stems(" ".join(word for word in question.split()[1:] if word[0].isupper()))
    word_share, name_share = (
        sum(stem in present for stem in wanted) / len(wanted) if wanted else 1.0
        for wanted in (words, names)
    )
    return word_share, name_share


def probabilities(
    question: str, document: Document, judgments: Sequence[Judgment], weights: dict[str, float]
) -> list[float]:
    if not judgments:
        return []
    logits = features(question, document, judgments) @ [weights[name] for name in FEATURES]
    return list(sigmoids(logits).tolist())
