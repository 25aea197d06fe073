"""The labelled groups as keys over a collection, and regressions fitted to them."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.linear_model import LogisticRegression

from whosays.core.document import Document
from whosays.store.database import Database
from whosays.store.documents import find_document, insert_documents
from whosays.training.stance.data import KeyedSegment, Reading


@dataclass(frozen=True)
class Key:
    """A question with its articles. One with no segment is a near miss."""

    question: str
    other_wordings: list[str]
    documents: dict[str, Document]
    segments: dict[str, list[KeyedSegment]]  # of the documents that have any
    # A question about another person of the same story may be answered after all.
    is_certain: bool = True


def keys_of(readings: Iterable[Reading]) -> list[Key]:
    by_question = defaultdict(list)
    for reading in readings:
        by_question[reading.wordings[0]].append(reading)
    return [
        Key(
            question,
            [*own[0].wordings[1:], *own[0].opposites],
            {_name(r): Document(_name(r), r.text, r.title or None) for r in own},
            {_name(r): r.segments for r in own if r.segments},
        )
        for question, own in by_question.items()
    ]


def _name(reading: Reading) -> str:
    return hashlib.sha256(reading.text.encode()).hexdigest()[:16]


@contextmanager
def collection_of(keys: Iterable[Key], path: Path) -> Iterator[Database]:
    documents = {name: document for key in keys for name, document in key.documents.items()}
    with closing(Database(path)) as database:
        with database.transaction():
            new = [d for name, d in documents.items() if not find_document(database, name)]
            insert_documents(database, new)
        yield database


def fitted(
    names: Sequence[str], rows: ArrayLike, right: Sequence[bool], C: float = 1
) -> dict[str, Any]:
    """A logistic regression, as `Regression.stored` reads it."""
    if len(set(right)) < 2:  # as after a trial run of a few steps
        return {"weights": dict.fromkeys(names, 0.0), "bias": 0.0}
    model = LogisticRegression(C=C, max_iter=1000).fit(np.asarray(rows, float), right)
    weights = dict(zip(names, model.coef_[0].round(4).tolist(), strict=True))
    return {"weights": weights, "bias": round(float(model.intercept_[0]), 4)}
