"""Fits the small regressions around the stance model: relevance, confidence and positions."""

import json
import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from whosays.answers import confidence, holding, positions, yes_no
from whosays.answers.answer import Answer
from whosays.answers.attribution import Attribution
from whosays.answers.candidates import WORTH_A_LOOK, Candidate, by_sentence
from whosays.answers.judging import Judged, Judging
from whosays.answers.segments import LEAD
from whosays.answers.subject import subject_of
from whosays.core.analysis import WRITER, Agent
from whosays.core.progress import silent
from whosays.core.scores import scores
from whosays.core.span import Span
from whosays.core.terms import content_words
from whosays.corpus.corpus import Corpus
from whosays.models.scores import Regression
from whosays.models.stance_model import StanceModel
from whosays.pipeline.analyzer import Analyzer
from whosays.sources.index import SourceIndex
from whosays.sources.resolution import Source
from whosays.training.stance import relevance
from whosays.training.stance.data import KeyedSegment, article_groups
from whosays.training.stance.keys import Key, collection_of, fitted, keys_of

log = logging.getLogger(__name__)
_THRESHOLDS = np.arange(-1.5, 0.8, 0.1).round(1).tolist()
_PRESENT = 0.0  # the logit below which a subject is taken to be absent
_PLACED = -0.5  # the logit of a position's confidence that puts a source in the table
_EVERY = 2  # of the held-out questions, so many-th is used. The others are left to score on.


@dataclass(frozen=True)
class JudgedKey:
    """One question, judged on those of its articles that would be read."""

    key: Key
    judged: Judged
    relevance: dict[str, float]
    source_index: SourceIndex

    def keyed(self, document: str, span: Span) -> list[KeyedSegment]:
        return [s for s in self.key.segments.get(document, ()) if s.span.overlaps(span)]

    def is_right(self, document: str, span: Span, answer: str | None) -> bool:
        return any(segment.answer in (answer, "both") for segment in self.keyed(document, span))

    def finds(self, document: str, candidate: Candidate) -> bool:
        span = self.judged.candidates[document].excerpts.sentences[candidate.sentence].span
        return self.is_right(document, span, candidate.answer)

    def holds(self, source: Source, side: str, passages: Sequence[Answer]) -> bool:
        """Whether the key has this source on this side, in these passages or by name."""
        near = [s for p in passages for s in self.keyed(p.document.id, p.span)]
        everywhere = [segment for own in self.key.segments.values() for segment in own]
        if source.kind == WRITER:
            own = [segment for segment in near if segment.source == "writer"]
        else:
            words = _name_words(source.name)
            own = [s for s in everywhere if words & _name_words(s.source)] or near * (
                not source.is_named
            )
        sides = {segment.answer for segment in own}
        return side in sides or (side == "both" and len(sides) > 1)


def _name_words(name: str) -> set[str]:
    return {
        word[:5] for word in content_words(re.sub(r"(?i)\b(?:president|government)\b", "", name))
    }


def calibrate(models: Path, data: Path, labels: Path, scratch: Path) -> None:
    """`scratch` is a collection that keeps the judgments, so that a second run is quick."""
    model = StanceModel(models)
    trained, held_out = (keys_of(article_groups(data, labels, held)) for held in (False, True))
    with collection_of([*trained, *held_out], scratch) as database:
        settings = model.settings
        settings["presence"] = relevance.presence(model, trained)
        settings["relevance"] = relevance.fit(database, model, trained)
        corpus = Corpus(database, Analyzer(), silent)
        settings["holder"] = fitted_holders(corpus, model, held_out[::_EVERY])
        found = trials(corpus, model, held_out[::_EVERY])
    settings |= fitted_confidence(found, settings)
    (model.folder.path / "settings.json").write_text(json.dumps(settings, indent=2) + "\n")


def fitted_holders(corpus: Corpus, model: StanceModel, keys: Sequence[Key]) -> dict[str, Any]:
    """Of those whose view an answering sentence may give, which is the key's source."""
    rows, right = [], []
    for key in keys:
        log.info("judging: %s", key.question)
        judging = Judging(corpus, model, key.question, subject_of(key.question, model))
        judged = {document.id: own for document, own in judging.judgments(list(key.segments))}
        for document, analysis in corpus.each(list(judged)):
            attribution = Attribution(analysis)
            sentences = attribution.speakers.sentences
            for index, judgment in by_sentence(sentences, judged[document.id]).items():
                own = [s for s in key.segments[document.id] if s.span.overlaps(judgment.span)]
                if own and judgment.answering >= WORTH_A_LOOK:
                    for option in attribution.options(index, judgment):
                        agent = (analysis.agents_by_id | attribution.actors).get(option.chain[-1])
                        rows.append(option.features)
                        right.append(any(_is_called(agent, document.text, s.source) for s in own))
    return fitted(holding.FEATURES, rows, right)


def _is_called(agent: Agent | None, text: str, name: str) -> bool:
    if agent is None or name == "writer":
        return agent is None and name == "writer"
    written = " ".join([agent.name, *(mention.of(text) for mention in agent.mentions)])
    return bool(_name_words(written) & _name_words(name))


def trials(corpus: Corpus, model: StanceModel, keys: Sequence[Key]) -> list[JudgedKey]:
    found = []
    for key in relevance.with_swapped_names(keys, model):
        logits = relevance.articles_read(corpus.database, model, key)
        subject = subject_of(key.question, model)
        judged = Judging(corpus, model, key.question, subject).read(list(logits))
        found.append(JudgedKey(key, judged, logits, judged.source_index(corpus)))
    return found


def fitted_confidence(asked: Sequence[JudgedKey], settings: dict[str, Any]) -> dict[str, Any]:
    """An answer on the wrong side is worse than none, so confidence predicts a right one."""
    found = [trial for trial in asked if trial.key.is_certain]
    alone = [confidence.alone(t.judged.candidates, t.relevance) for t in found]
    first = _fitted_to(found, alone, confidence.ALONE)
    model = Regression.stored(first, confidence.ALONE)
    supported = [
        list(confidence.supported(own, model, trial.source_index))
        for trial, own in zip(found, alone, strict=True)
    ]
    fit = {"alone": first, "supported": _fitted_to(found, supported, confidence.SUPPORTED)}

    weighed = [
        (t, own) for t in asked if (own := confidence.alone(t.judged.candidates, t.relevance))
    ]
    signs = [confidence.of_the_subject(t.judged.candidates, own, model) for t, own in weighed]
    present = fitted(
        confidence.OF_THE_SUBJECT, signs, [bool(t.key.segments) for t, _ in weighed], C=5
    )
    fit["subject"] = present | {"threshold": _PRESENT}

    def passages(trial: JudgedKey, threshold: float) -> list[Answer]:
        tried = settings | fit | {"supported": fit["supported"] | {"threshold": threshold}}
        return yes_no.unsettled(trial.judged, trial.relevance, trial.source_index, tried)

    merits = [scored((t, passages(t, logit)) for t in found)["f1"] for logit in _THRESHOLDS]
    # The curve is flat on top, so its very highest point is mostly noise.
    good = [t for t, merit in zip(_THRESHOLDS, merits, strict=True) if merit >= max(merits) - 0.005]
    threshold = fit["supported"]["threshold"] = good[len(good) // 2]
    rows = [row for trial in found for row in _position_rows(trial, passages(trial, threshold))]
    position = fitted(positions.FEATURES, [row for row, _ in rows], [right for _, right in rows])
    return fit | {"position": position | {"threshold": _PLACED}}


def scored(replies: Iterable[tuple[JudgedKey, Sequence[Answer]]]) -> dict[str, float]:
    """Precision, recall and F1 of the counted passages, over all the questions together."""
    right = counted = recalled = wanted = 0
    for trial, passages in replies:
        answers = [passage for passage in passages if passage.is_counted]
        counted += len(answers)
        right += sum(trial.is_right(a.document.id, a.span, a.answer) for a in answers)
        wanted += sum(map(len, trial.key.segments.values()))
        recalled += len(
            {
                (a.document.id, segment)
                for a in answers
                for segment in trial.keyed(a.document.id, a.span)
                if segment.answer in (a.answer, "both")
            }
        )
    return scores(right, counted, recalled, wanted)


def _fitted_to(
    found: Sequence[JudgedKey], weighed: Sequence[list[confidence.Weighed]], names: Sequence[str]
) -> dict[str, Any]:
    pairs = [(trial, one) for trial, own in zip(found, weighed, strict=True) for one in own]
    right = [trial.finds(one.document, one.candidate) for trial, one in pairs]
    return fitted(names, [one.features for _, one in pairs], right)


def _position_rows(trial: JudgedKey, passages: list[Answer]) -> list[tuple[list[float], bool]]:
    leads = positions.by_source(passage for passage in passages if passage.found_as == LEAD)
    return [
        (positions.features(side, own, leads[source]), trial.holds(source, side, own))
        for source, own in positions.by_source(p for p in passages if p.is_counted).items()
        for side in [positions.side_of(own)]
    ]
