"""Finds the sentences that answer an open question."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from whosays.answers.question import Question
from whosays.answers.segments import Segment
from whosays.answers.term_weights import bm25
from whosays.core.analysis import AnalyzedDocument
from whosays.core.progress import Progress, watched
from whosays.core.terms import stems
from whosays.models.reranker import Reranker
from whosays.models.scores import sigmoid
from whosays.pipeline.speakers import Speakers
from whosays.sources.index import SourceIndex
from whosays.sources.resolution import Source

_SHORTLIST = 120
_SHORTEST = 6  # words; less is a heading or a byline
_ANSWER_LOGIT, _LEAD_LOGIT = -2.0, -6.0
_OPINION_BONUS = 2.0


class _Candidate(NamedTuple):
    document: str
    sentence: int
    chain: tuple[str, ...]
    text: str  # with its speaker's name, which "he said" and a running quotation lack
    speaker: str
    subjective: bool
    wanted: bool


def open_segments(
    question: Question,
    reads: Sequence[AnalyzedDocument],
    speakers: Mapping[str, Speakers],
    source_index: SourceIndex,
    wanted: set[Source] | None,
    reranker: Reranker,
    progress: Progress,
) -> dict[str, list[Segment]]:
    candidates = [
        c
        for read in reads
        for c in _candidates(read, speakers[read.document.id], source_index, wanted)
    ]
    words = bm25(question.asked, [candidate.text for candidate in candidates])
    ranked = [
        c
        for score, c in sorted(zip(words, candidates, strict=True), key=lambda pair: -pair[0])
        if score > 0
    ]
    shortlist = dict.fromkeys(
        [*ranked[: _SHORTLIST // 3], *[c for c in ranked if c.wanted][:_SHORTLIST]]
    )
    found = defaultdict(list)
    for candidate in watched(shortlist, "Reading", len(shortlist), progress):
        logit = reranker.score(_put_to(question, candidate), candidate.text)
        logit += _OPINION_BONUS * (question.seeks_opinion and candidate.subjective)
        if logit >= _LEAD_LOGIT:
            sentences, confidence = (
                range(candidate.sentence, candidate.sentence + 1),
                sigmoid((logit - _ANSWER_LOGIT) / 3),
            )
            found[candidate.document].append(
                Segment(sentences, candidate.chain, None, confidence, logit < _ANSWER_LOGIT)
            )
    return found


def _put_to(question: Question, candidate: _Candidate) -> str:
    """The reranker does not know that France is among "EU countries", so it is asked of France."""
    if (
        question.source
        and candidate.wanted
        and set(stems(question.source)).isdisjoint(stems(candidate.text))
    ):
        return question.asked.replace(question.source, candidate.speaker, 1)
    return question.asked


def _candidates(
    read: AnalyzedDocument,
    speakers: Speakers,
    source_index: SourceIndex,
    wanted: set[Source] | None,
) -> list[_Candidate]:
    name, found = read.document.id, []
    for index, sentence in enumerate(read.analysis.sentences):
        text = sentence.span.words(speakers.text)
        if len(text.split()) < _SHORTEST:
            continue
        chains = [speakers.main(index)]
        chains += [
            v.chain
            for v in speakers.in_sentence(index)
            if v.is_named and all(map(speakers.is_held, v.frames))
        ]
        fitting = [
            c for c in chains if wanted is None or source_index.source(name, c[-1]) in wanted
        ]
        chain = (fitting or chains)[0]
        speaker = source_index.source(name, chain[-1]).name
        if len(chain) > 1 and speaker.split()[-1] not in text:
            text = f"{speaker}: {text}"
        found.append(
            _Candidate(name, index, chain, text, speaker, sentence.subjective, bool(fitting))
        )
    return found
