"""Chooses the documents that a question reads."""

import math
from collections.abc import Sequence
from dataclasses import replace
from heapq import nlargest

from whosays.answers.corrections import Correction
from whosays.answers.request import Request
from whosays.core.scope import Extent, Scope
from whosays.corpus.corpus import Corpus, checked
from whosays.store.database import LISTED, listed
from whosays.store.full_text import ranked
from whosays.store.selection import even_steps, keys_of

# Any shared word is a match, so most matches are on other subjects. A close one scores at least
# this share of the tenth best, which no single odd document can set.
_CLOSE, _YARDSTICK = 0.5, 10
_FAR_MORE = 2


def chosen_documents(
    corpus: Corpus,
    request: Request,
    scope: Scope,
    phrases: Sequence[str],
    corrections: Sequence[Correction],
) -> tuple[list[str], Extent]:
    """They are analyzed by the end, so that the notes can count those that could not be."""
    scores, notes = corpus.scores(scope, phrases)
    if request.documents is not None:
        return corpus.analyzed(request.documents, Extent(len(scores), 0, notes))
    chosen, outside = list(ranked(corpus.database, scores, checked(request.depth))), []
    lowest = _CLOSE * min(nlargest(_YARDSTICK, scores.values()), default=0)
    close = [key for key, score in scores.items() if score >= lowest]
    if request.sample and len(chosen) < len(close):
        chosen = _spread(corpus, close, len(chosen))
        notes.append(
            f"This is a sample of the {len(close):,} close matches, spread over time and outlets."
        )
    else:
        if len(close) >= _FAR_MORE * len(chosen) > 0:
            notes.append(
                f"The counts rest on the best {len(chosen):,} of {len(close):,} close matches, "
                "and may not hold for the rest."
            )
        outside = _vouched_for(corpus, scope, corrections, set(chosen))
    if outside:
        notes.append(f"Also read, as they hold passages that you vouched for: {len(outside):,}.")
    matched = len(scores) + sum(key not in scores for key in keys_of(corpus.database, outside))
    return corpus.analyzed(chosen + outside, Extent(matched, len(chosen) + len(outside), notes))


def _spread(corpus: Corpus, keys: list[int], size: int) -> list[str]:
    """Even steps through stretches of time, each in order of outlet."""
    dated = corpus.database.rows(
        f"SELECT id, coalesce(outlet, '') FROM documents WHERE key IN {LISTED} ORDER BY date, id",
        [listed(keys)],
    )
    stretches = math.isqrt(size)
    order = sorted(range(len(dated)), key=lambda at: (at * stretches // len(dated), dated[at][1]))
    return [dated[at][0] for at in even_steps(order, size)]


def _vouched_for(
    corpus: Corpus, scope: Scope, corrections: Sequence[Correction], chosen: set[str]
) -> list[str]:
    names = {c.document for c in corrections if c.needs_reading} - chosen
    if scope.documents:
        names &= set(scope.documents)
    return corpus.matching(replace(scope, documents=sorted(names)), None) if names else []
