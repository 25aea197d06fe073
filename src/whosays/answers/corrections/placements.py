"""A user's word on a whole source, which also holds for passages that are found later."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from whosays.answers.answer import Answer
from whosays.answers.corrections.correction import Correction
from whosays.answers.segments import LEAD
from whosays.sources.resolution import Source

Placements = Mapping[Source, Correction]


def placements_of(passages: Sequence[Answer], corrections: Sequence[Correction]) -> Placements:
    """The latest for each source: by its id or, after a merge, by the corrected passage."""
    by_id = {c.source_id: c for c in corrections if c.position}
    found: dict[Source, Correction] = {}
    for passage in passages:
        options = by_id.get(passage.source.id), passage.correction, found.get(passage.source)
        if placing := [c for c in options if c and c.position]:
            found[passage.source] = max(placing, key=lambda correction: correction.number)
    return found


def overruled(passages: Sequence[Answer], placements: Placements) -> tuple[list[Answer], list[str]]:
    """Makes leads of the models' answers that go against a placement, with a note on whose."""
    against = {
        id(passage): passage.source.name
        for passage in passages
        if passage.is_counted
        and not passage.is_confirmed
        and (placement := placements.get(passage.source))
        and placement.position not in (passage.answer, "both")
    }
    note = (
        "Passages that go against a position set by hand are among the leads: "
        f"{len(against):,}, of {', '.join(sorted(set(against.values())))}."
    )
    kept = [replace(p, found_as=LEAD) if id(p) in against else p for p in passages]
    return kept, [note] if against else []
