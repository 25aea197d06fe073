"""Chooses the documents that a question reads."""

import json
import math
from collections.abc import Sequence
from dataclasses import replace

from whosays.answers.corrections import DROPPED, Correction
from whosays.answers.request import Request
from whosays.core.scope import Extent, Scope
from whosays.sources.reading_room import ReadingRoom, checked
from whosays.store.full_text import matches

# Any shared word is a match, so most matches are on other subjects. A close one scores at least
# this share of the tenth best, which no single odd document can set.
_CLOSE, _YARDSTICK = 0.5, 10
_FAR_MORE = 2


def chosen_documents(
    room: ReadingRoom,
    request: Request,
    scope: Scope,
    phrases: Sequence[str],
    corrections: Sequence[Correction],
) -> tuple[list[str], Extent]:
    scores = dict(matches(room.database, phrases, scope))
    names, notes = room.readable(list(scores), scope, phrases)
    chosen, outside = names[: checked(request.depth)], []
    lowest = _CLOSE * scores[names[:_YARDSTICK][-1]] if names else 0
    close = names[: max(len(chosen), sum(scores[name] >= lowest for name in names))]
    if request.sample and len(chosen) < len(close):
        chosen = _spread(room, close, len(chosen))
        notes.append(
            f"This is a sample of the {len(close):,} close matches, spread over time and outlets."
        )
    else:
        if len(close) >= _FAR_MORE * len(chosen) > 0:
            notes.append(
                f"The counts rest on the best {len(chosen):,} of {len(close):,} close matches, "
                "and may not hold for the rest."
            )
        outside = _vouched_for(room, scope, corrections, set(chosen))
    if outside:
        notes.append(f"Also read, as they hold passages that you vouched for: {len(outside):,}.")
    matched = len({*names, *outside})
    return chosen + outside, Extent(matched, len(chosen) + len(outside), notes)


def _spread(room: ReadingRoom, names: list[str], size: int) -> list[str]:
    """Even steps through stretches of time, each in order of outlet."""
    dated = room.database.rows(
        "SELECT id, coalesce(outlet, '') FROM documents "
        "WHERE id IN (SELECT value FROM json_each(?)) ORDER BY date, id",
        [json.dumps(names)],
    )
    stretches = math.isqrt(size)
    order = sorted(range(len(dated)), key=lambda at: (at * stretches // len(dated), dated[at][1]))
    return [dated[order[(2 * step + 1) * len(order) // (2 * size)]][0] for step in range(size)]


def _vouched_for(
    room: ReadingRoom, scope: Scope, corrections: Sequence[Correction], chosen: set[str]
) -> list[str]:
    names = {c.document for c in corrections if c.action != DROPPED} - chosen
    if scope.documents:
        names &= set(scope.documents)
    return room.matching(replace(scope, documents=sorted(names)), None) if names else []
