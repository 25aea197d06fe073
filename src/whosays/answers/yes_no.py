"""Finds the passages that answer a yes/no question, in documents already chosen."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from whosays.answers import confidence, positions
from whosays.answers.answer import Answer, to_answer, with_partners
from whosays.answers.judging import Judged
from whosays.answers.second_reader.reading import SecondReading, Segments
from whosays.answers.second_reader.report import SecondOpinion
from whosays.answers.segments import LEAD, joined
from whosays.models.scores import Regression
from whosays.sources.index import SourceIndex


class Passages(NamedTuple):
    found: list[Answer]  # answers, leads and near misses
    is_absent: bool  # the question's subject, from the documents
    second_opinion: SecondOpinion | None


def passages_in(
    judged: Judged,
    relevance: Mapping[str, float],
    source_index: SourceIndex,
    settings: Mapping[str, Any],
    second_reading: SecondReading | None = None,
) -> Passages:
    """A second reader's verdicts replace ours before the sources' positions are weighed."""
    # A document that is read though it is not on the subject stands just at the threshold.
    known = defaultdict(lambda: settings["relevance"]["threshold"], relevance)
    singles: Segments = confidence.segments(judged.candidates, known, source_index, settings)
    opinion = None
    if second_reading:
        singles, opinion = second_reading.revised(judged, singles, source_index)
    found = _joined(judged, singles, source_index)
    is_absent = any(p.is_counted for p in found) and confidence.is_absent(
        judged.candidates, known, settings
    )
    if is_absent:
        is_overruled = bool(opinion and opinion.finds_the_subject)
        found = [
            replace(p, found_as=LEAD) if p.is_counted and not (is_overruled and p.read_by) else p
            for p in found
        ]
        is_absent = not is_overruled
    return Passages(positions.settled(found, position_model(settings)), is_absent, opinion)


def unsettled(
    judged: Judged,
    relevance: Mapping[str, float],
    source_index: SourceIndex,
    settings: Mapping[str, Any],
) -> list[Answer]:
    """The passages by their own confidence, before their sources' positions are weighed."""
    singles = confidence.segments(judged.candidates, relevance, source_index, settings)
    return _joined(judged, singles, source_index)


def _joined(judged: Judged, singles: Segments, source_index: SourceIndex) -> list[Answer]:
    found = []
    for document in judged.documents:
        if own := singles.get(document.id):
            excerpts = judged.candidates[document.id].excerpts
            answering = {single.sentences[0] for single in own if not single.found_as}
            found += [
                answer
                for segment in joined(own, excerpts)
                for answer in with_partners(
                    to_answer(document, excerpts, segment, source_index, answering),
                    source_index.partners(document.id, segment.chain[-1]),
                )
            ]
    return found


def position_model(settings: Mapping[str, Any]) -> Regression:
    return Regression.stored(settings["position"], positions.FEATURES)
