"""From a question to a reply."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path

from whosays.answers import corrections, facets, yes_no
from whosays.answers.answer import LEAD, NEAR_MISS, Answer, best_first, to_answer
from whosays.answers.arguments import grouped
from whosays.answers.attribution import Attribution
from whosays.answers.confidence import probabilities
from whosays.answers.corrections.applying import corrected
from whosays.answers.corroboration import corroborated
from whosays.answers.known_sources import read_question
from whosays.answers.open_ended import open_segments, or_nearest
from whosays.answers.question import YES_NO, Question
from whosays.answers.regrouping import regrouped
from whosays.answers.reply import Reply
from whosays.answers.request import Request
from whosays.answers.sampling import chosen_documents
from whosays.answers.segments import Segment, joined, single_sentences
from whosays.core.analysis import AnalyzedDocument
from whosays.core.errors import InputError
from whosays.core.terms import search_phrases
from whosays.corpus.corpus import Corpus
from whosays.models.reranker import Reranker
from whosays.models.stance_model import StanceModel
from whosays.sources import edits
from whosays.sources.index import SourceIndex
from whosays.sources.matching import named_sources, sources_meant
from whosays.sources.resolution import Source
from whosays.store.selection import check_field

_FEW_MATCHES = 30  # with no more, the seconds that skimming saves are not worth a missed answer


@cache
def _reranker(name: str | Path) -> Reranker:
    """It remembers its scores, since each correction asks the question again."""
    reranker = Reranker(name)
    reranker.score = lru_cache(10_000)(reranker.score)  # type: ignore[method-assign]
    return reranker


@dataclass
class Asker:
    corpus: Corpus
    stance: StanceModel
    reranker_name: str | Path

    def ask(self, request: Request) -> Reply:
        question = read_question(self.corpus.database, request.question)
        return or_nearest(question, lambda asked: self._reply(request, asked))

    def _reply(self, request: Request, question: Question) -> Reply:
        database = self.corpus.database
        self._check(question, request)
        where = dict(request.scope.where)
        named = where.pop("source", ())
        edited = edits.recorded(database)
        groups = (edit.value for edit in edited if edit.action == edits.GROUP)
        allowed = facets.checked(
            {f: where.pop(f) for f in facets.ANSWER_FACETS if f in where}, groups
        )
        phrases = search_phrases(" ".join([question.asked, question.source or "", *named]))
        made = corrections.recorded(database, question) if request.corrected else []
        scope = replace(request.scope, where=where)
        chosen, extent = chosen_documents(self.corpus, request, scope, phrases, made)
        reads = self.corpus.read(chosen)
        skim = request.depth is not None and extent.documents_matched > _FEW_MATCHES
        found, source_index = self._found(question, reads, skim)
        mended = corrected(found, made, reads, source_index) if made else found
        only = named_sources(source_index, named) if named and reads else None
        passages, notes = _filtered(mended, allowed, only), [*question.notes, *extent.notes]
        notes += corrections.held_back(made, (passage.correction for passage in mended))
        wanted = sources_meant(source_index, question.source) if question.source else None
        if question.source:
            notes.append(
                f"Only the views of {question.source} are counted. Others are among the leads."
            )
            if reads and not wanted:
                notes.append(f"But {source_index.unknown(question.source)}.")
        weighed = _filtered(passages, {}, wanted)
        counted = [passage for passage in weighed if passage.is_counted]
        taken = set(map(id, counted))
        leads = [p for p in passages if p.is_shown and id(p) not in taken]
        dropped = [passage for passage in passages if passage.is_dropped]
        if request.confirmed:
            unconfirmed = sum(not passage.is_confirmed for passage in counted)
            notes.append(f"Only confirmed answers are counted. Not confirmed: {unconfirmed:,}.")
            counted, leads, dropped = [p for p in counted if p.is_confirmed], [], []
        uncorrected = _filtered(_filtered(found, allowed, only), {}, wanted)
        basis = counted if request.confirmed else [p for p in uncorrected if p.is_counted]
        answers, arguments = grouped(self.stance, question.asked, basis, request.examples)
        if made:
            answers, arguments = regrouped(counted, answers, arguments)
        seeded = {group.label for group in arguments if group.seeded}
        notes += [
            f"No answer is near the examples of {label!r}, so it has no group."
            for label in request.examples
            if label not in seeded
        ]
        documents = [read.document for read in reads]
        return Reply(
            request,
            question,
            extent.documents_matched,
            documents,
            answers,
            leads,
            dropped,
            weighed,
            arguments,
            self._models(question),
            notes,
            made,
            edited,
        )

    def _check(self, question: Question, request: Request) -> None:
        self.stance.asked(question.asked)
        if not all(text.strip() for texts in request.examples.values() for text in texts):
            raise InputError("an example passage is empty; give its text")
        for facet in (*request.by, *request.scope.where):
            check_field(self.corpus.database, facet, facets.ANSWER_FACETS)

    def _models(self, question: Question) -> dict[str, str]:
        judge = (
            {"stance": self.stance.folder.fingerprint}
            if question.kind == YES_NO
            else {"reranker": Path(self.reranker_name).name}
        )
        return {"whosays": version("whosays"), "frames": self.corpus.analyzer.layer, **judge}

    def _found(
        self, question: Question, reads: list[AnalyzedDocument], skim: bool
    ) -> tuple[list[Answer], SourceIndex]:
        """Answers, leads and near misses."""
        attributions = {read.document.id: Attribution(read.analysis) for read in reads}
        voices = {name: attribution.speakers for name, attribution in attributions.items()}
        singles: Mapping[str, list[Segment]] = {}
        segments: Mapping[str, list[Segment]] = {}
        if question.kind == YES_NO:
            singles = self._sentences_that_answer(question.asked, reads, attributions, skim)
        source_index = self.corpus.source_index(
            reads, {n: a.actors.values() for n, a in attributions.items()}
        )
        if question.kind == YES_NO:
            weighed = corroborated(singles, source_index, self.stance.folder.settings)
            segments = {name: joined(own, attributions[name]) for name, own in weighed.items()}
        elif reads:
            wanted = sources_meant(source_index, question.source) if question.source else None
            reranker = _reranker(self.reranker_name)
            segments = open_segments(
                question, reads, voices, source_index, wanted, reranker, self.corpus.progress
            )
        found: list[Answer] = []
        for read in reads:
            name = read.document.id
            own = segments.get(name, [])
            answering = {i for segment in own if not segment.is_lead for i in segment.sentences}
            kept = {(i, segment.chain) for segment in own for i in segment.sentences}
            missed = [s for s in singles.get(name, []) if (s.sentences[0], s.chain) not in kept]
            for segment in own:
                answer = to_answer(read, voices[name], segment, source_index, answering)
                found.append(replace(answer, found_as=LEAD) if segment.is_lead else answer)
            for segment in missed:
                answer = to_answer(read, voices[name], segment, source_index, answering)
                found.append(replace(answer, found_as=NEAR_MISS))
        return found, source_index

    def _sentences_that_answer(
        self,
        asked: str,
        reads: list[AnalyzedDocument],
        attributions: Mapping[str, Attribution],
        skim: bool,
    ) -> dict[str, list[Segment]]:
        corpus, weights = self.corpus, self.stance.folder.settings["weights"]
        judged = yes_no.judged(
            corpus.database, self.stance, corpus.analyzer.layer, asked, reads, corpus.progress, skim
        )
        return {
            d.id: single_sentences(
                attributions[d.id], judged[d.id], probabilities(asked, d, judged[d.id], weights)
            )
            for d, _ in reads
        }


def _filtered(
    answers: list[Answer], allowed: dict[str, set[str]], only: set[Source] | None
) -> list[Answer]:
    return [
        answer
        for answer in sorted(answers, key=best_first)
        if (only is None or answer.source in only)
        and all(
            facets.passes(facets.values_of(answer, facet), values)
            for facet, values in allowed.items()
        )
    ]
