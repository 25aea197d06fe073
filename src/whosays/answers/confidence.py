"""How likely each candidate is to be a right answer: alone, then beside what else its source says.

A reason with no verdict is hard to judge alone, and easier once its speaker's side is known.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from whosays.answers import candidates
from whosays.answers.candidates import Candidate, Candidates
from whosays.answers.segments import LEAD, NEAR_MISS, Segment
from whosays.models.scores import Regression, sigmoid, sigmoids
from whosays.sources.index import SourceIndex

ALONE = (*candidates.FEATURES, "relevance")
SUPPORTED = ("alone", "same_article", "other_stories", "other_side", "level")
OF_THE_SUBJECT = ("best_sentence", "evidence", "other_country", "outweighed")
LEAD_SHARE = 0.5  # of the confidence that an answer needs
_STRONGEST = 40  # of a source's sentences; the rest would not change a maximum
_SURE = 2.0  # a logit past which the best candidate says no more
_AMPLE = 3.0  # evidence, as from 30 firm sentences. No near miss comes close to that.
_UNNAMED = 0.8  # as outweighed as a name that is mentioned in passing
_MOST_RELEVANT = 2.0  # a higher logit says no more about a sentence


class Weighed(NamedTuple):
    document: str
    candidate: Candidate
    features: list[float]


def alone(found: Mapping[str, Candidates], relevance: Mapping[str, float]) -> list[Weighed]:
    return [
        Weighed(name, candidate, [*candidate.features, min(_MOST_RELEVANT, relevance[name])])
        for name, own in found.items()
        for candidate in own.found
    ]


def supported(
    weighed: list[Weighed], model: Regression, source_index: SourceIndex
) -> Iterator[Weighed]:
    """The same candidates, with rows of SUPPORTED."""
    logits = model.logits([one.features for one in weighed]).tolist()
    # The models are timid on some questions and eager on others, so each has its own yardstick.
    weights = [sigmoid(logit) for logit in logits]
    level = sum(weight**2 for weight in weights) / (sum(weights) or 1)
    by_voice = defaultdict(list)
    for one, logit in zip(weighed, logits, strict=True):
        source = source_index.source(one.document, one.candidate.chain[-1])
        # The "critics" of one article are not those of the next.
        by_voice[source.id, source.is_named or one.document].append((one, logit, sigmoid(logit)))
    stories = source_index.stories
    for said in by_voice.values():
        strongest = sorted(said, key=lambda entry: -entry[1])[:_STRONGEST]
        for one, logit, _ in said:
            nearby = elsewhere = opposed = 0.0
            for other, _, probability in strongest:
                if other.candidate.answer != one.candidate.answer:
                    opposed = max(opposed, probability)
                elif stories[other.document] != stories[one.document]:
                    elsewhere = max(elsewhere, probability)
                elif other.document == one.document and other is not one:
                    nearby = max(nearby, probability)
            yield one._replace(features=[logit, nearby, elsewhere, opposed, level])


def of_the_subject(
    found: Mapping[str, Candidates], weighed: list[Weighed], model: Regression
) -> list[float]:
    """A row of OF_THE_SUBJECT: whether the documents are on the question's subject at all, as far
    as their likeliest candidates tell."""
    logits = model.logits([one.features for one in weighed])
    weights = sigmoids(logits) ** 2 + 1e-9
    other_country = [one.features[ALONE.index("other_country")] for one in weighed]
    outweighed = np.array([found[one.document].outweighed for one in weighed], float)
    named = ~np.isnan(outweighed)
    return [
        min(_SURE, float(logits.max())),
        float(np.log1p(weights.sum())),
        float(np.average(other_country, weights=weights)),
        float(np.average(outweighed[named], weights=weights[named])) if named.any() else _UNNAMED,
    ]


def is_absent(
    found: Mapping[str, Candidates], relevance: Mapping[str, float], settings: Mapping[str, Any]
) -> bool:
    """Whether the candidates are all about something else, such as another country's election."""
    weighed, first = alone(found, relevance), Regression.stored(settings["alone"], ALONE)
    model = Regression.stored(settings["subject"], OF_THE_SUBJECT)
    if not weighed:
        return False
    signs = of_the_subject(found, weighed, first)
    is_ample = signs[OF_THE_SUBJECT.index("evidence")] > _AMPLE
    return not is_ample and bool(model.logits(signs)[0] < model.threshold)


def segments(
    found: Mapping[str, Candidates],
    relevance: Mapping[str, float],
    source_index: SourceIndex,
    settings: Mapping[str, Any],
) -> dict[str, list[Segment]]:
    """Each candidate with its confidence, as an answer, a lead or a near miss."""
    first = Regression.stored(settings["alone"], ALONE)
    second = Regression.stored(settings["supported"], SUPPORTED)
    weighed = list(supported(alone(found, relevance), first, source_index))
    confidences = sigmoids(second.logits([one.features for one in weighed])).tolist()
    needed, by_document = sigmoid(second.threshold), defaultdict(list)
    for (name, candidate, _), confidence in zip(weighed, confidences, strict=True):
        is_answer = confidence >= needed and not candidate.is_doubtful
        found_as = None if is_answer else LEAD if confidence >= LEAD_SHARE * needed else NEAR_MISS
        sentences = range(candidate.sentence, candidate.sentence + 1)
        segment = Segment(
            sentences,
            candidate.chain,
            candidate.answer,
            confidence,
            found_as,
            candidate.holder_confidence,
        )
        by_document[name].append(segment)
    return by_document
