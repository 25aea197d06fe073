"""Weighs each answering sentence by what else its source says on the question.

A reason with no verdict is hard to judge alone, and easier once its speaker's side is known.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from whosays.answers.segments import Segment
from whosays.models.scores import sigmoid
from whosays.sources.index import SourceIndex

SUPPORT = ("alone", "same_article", "other_stories", "other_side", "bias")
_STRONGEST = 40  # of a source's sentences; the rest would not change a maximum


def support(
    singles: Mapping[str, list[Segment]], source_index: SourceIndex
) -> Iterator[tuple[str, Segment, list[float]]]:
    """Each sentence with its document and a row of SUPPORT."""
    by_source = defaultdict(list)
    for name, segments in singles.items():
        for segment in segments:
            by_source[source_index.source(name, segment.chain[-1])].append((name, segment))
    for said in by_source.values():
        strongest = sorted(said, key=lambda pair: -pair[1].confidence)[:_STRONGEST]
        for name, segment in said:
            nearby = elsewhere = opposed = 0.0
            for other_name, other in strongest:
                if other.answer != segment.answer:
                    opposed = max(opposed, other.confidence)
                elif source_index.stories[other_name] != source_index.stories[name]:
                    elsewhere = max(elsewhere, other.confidence)
                elif other_name == name and other is not segment:
                    nearby = max(nearby, other.confidence)
            alone = math.log(segment.confidence / max(1e-6, 1 - segment.confidence))
            yield name, segment, [alone, nearby, elsewhere, opposed, 1]


def corroborated(
    singles: Mapping[str, list[Segment]], source_index: SourceIndex, settings: Mapping[str, Any]
) -> dict[str, list[Segment]]:
    """With their final confidence, as answers or leads. What is less than a lead is left out."""
    weights, thresholds = [settings["support"][name] for name in SUPPORT], settings["cuts"]
    found = defaultdict(list)
    for name, segment, row in support(singles, source_index):
        confidence = sigmoid(sum(w * x for w, x in zip(weights, row, strict=True)))
        if confidence >= thresholds["lead"]:
            is_lead = segment.is_lead or confidence < thresholds["answer"]
            found[name].append(replace(segment, confidence=confidence, is_lead=is_lead))
    return found
