"""Finds the passages that answer a yes/no question, in documents already chosen."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from whosays.answers import confidence, positions
from whosays.answers.answer import Answer, to_answer
from whosays.answers.judging import Judged
from whosays.answers.segments import LEAD, joined
from whosays.models.scores import Regression
from whosays.sources.index import SourceIndex


def passages_in(
    judged: Judged,
    relevance: Mapping[str, float],
    source_index: SourceIndex,
    settings: Mapping[str, Any],
) -> tuple[list[Answer], bool]:
    """Answers, leads and near misses, and whether the question's subject is absent from them."""
    # A document that is read though it is not on the subject stands just at the threshold.
    known = defaultdict(lambda: settings["relevance"]["threshold"], relevance)
    found = unsettled(judged, known, source_index, settings)
    if any(p.is_counted for p in found) and confidence.is_absent(
        judged.candidates, known, settings
    ):
        return [replace(p, found_as=LEAD) if p.is_counted else p for p in found], True
    return positions.settled(found, position_model(settings)), False


def unsettled(
    judged: Judged,
    relevance: Mapping[str, float],
    source_index: SourceIndex,
    settings: Mapping[str, Any],
) -> list[Answer]:
    """The passages by their own confidence, before their sources' positions are weighed."""
    singles = confidence.segments(judged.candidates, relevance, source_index, settings)
    found = []
    for document in judged.documents:
        if own := singles.get(document.id):
            excerpts = judged.candidates[document.id].excerpts
            answering = {single.sentences[0] for single in own if not single.found_as}
            found += [
                to_answer(document, excerpts, segment, source_index, answering)
                for segment in joined(own, excerpts)
            ]
    return found


def position_model(settings: Mapping[str, Any]) -> Regression:
    return Regression.stored(settings["position"], positions.FEATURES)
