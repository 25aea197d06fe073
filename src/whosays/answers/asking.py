"""From a question to a reply."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from whosays.answers import facets, yes_no
from whosays.answers.answer import Answer, best_first, to_answer
from whosays.answers.arguments import grouped
from whosays.answers.attribution import Attribution
from whosays.answers.confidence import chances
from whosays.answers.corroboration import corroborated
from whosays.answers.open_ended import open_segments
from whosays.answers.question import YES_NO, Question, parse_question, search_phrases
from whosays.answers.reply import Reply
from whosays.answers.reranker import Reranker
from whosays.answers.segments import Segment, joined, single_sentences
from whosays.answers.stance_model import StanceModel
from whosays.core.errors import InputError
from whosays.core.scope import Scope
from whosays.extract.lazy import Read
from whosays.sources import edits
from whosays.sources.directory import Directory
from whosays.sources.matching import named_sources, sources_meant
from whosays.sources.reading_room import ReadingRoom
from whosays.sources.resolution import Source
from whosays.store.selection import check_field


@dataclass
class Asker:
    room: ReadingRoom
    stance: StanceModel
    reranker_name: str | Path

    @cached_property
    def _reranker(self) -> Reranker:
        return Reranker(self.reranker_name)

    def ask(
        self,
        typed: str,
        scope: Scope,
        depth: int | None,
        by: Sequence[str],
        seeds: Mapping[str, Sequence[str]],
    ) -> Reply:
        question = parse_question(typed)
        self.stance.asked(question.asked)
        if not all(example.strip() for examples in seeds.values() for example in examples):
            raise InputError("an example passage is empty; give its text")
        for facet in (*by, *scope.where):
            check_field(self.room.database, facet, facets.ANSWER_FACETS)
        where = dict(scope.where)
        named = where.pop("source", ())
        groups = (
            edit.value for edit in edits.recorded(self.room.database) if edit.action == edits.GROUP
        )
        allowed = facets.checked(
            {f: where.pop(f) for f in facets.ANSWER_FACETS if f in where}, groups
        )
        phrases = search_phrases(" ".join([question.asked, question.source or "", *named]))
        chosen, extent = self.room.best(replace(scope, where=where), phrases, depth)
        reads = self.room.read(chosen)
        answers, leads, directory = self._found(question, reads)
        notes = list(extent.notes)
        if question.source:
            wanted = sources_meant(directory, question.source)
            leads += [answer for answer in answers if answer.source not in wanted]
            answers = [answer for answer in answers if answer.source in wanted]
            notes.append(
                f"Only the views of {question.source} are counted. Others are among the leads."
            )
            if reads and not wanted:
                notes.append(f"But {directory.unknown(question.source)}.")
        only = named_sources(directory, named) if named and reads else None
        answers, leads = (_filtered(found, allowed, only) for found in (answers, leads))
        answers, arguments = grouped(self.stance, question.asked, answers, seeds)
        documents = [read.document for read in reads]
        return Reply(
            question, extent.documents_matched, documents, answers, leads, arguments, by, notes
        )

    def _found(
        self, question: Question, reads: list[Read]
    ) -> tuple[list[Answer], list[Answer], Directory]:
        attributions = {read.document.id: Attribution(read.analysis) for read in reads}
        voices = {name: attribution.voices for name, attribution in attributions.items()}
        segments: Mapping[str, list[Segment]] = {}
        if question.kind == YES_NO:
            segments = self._sentences_that_answer(question.asked, reads, attributions)
        directory = self.room.directory(
            reads, {n: a.actors.values() for n, a in attributions.items()}
        )
        if question.kind == YES_NO:
            weighed = corroborated(segments, directory, self.stance.folder.settings)
            segments = {name: joined(own, attributions[name]) for name, own in weighed.items()}
        elif reads:
            wanted = sources_meant(directory, question.source) if question.source else None
            segments = open_segments(
                question, reads, voices, directory, wanted, self._reranker, self.room.progress
            )
        answers: list[Answer] = []
        leads: list[Answer] = []
        for read in reads:
            own = segments.get(read.document.id, [])
            answering = {
                index for segment in own if not segment.is_lead for index in segment.sentences
            }
            for segment in own:
                answer = to_answer(read, voices[read.document.id], segment, directory, answering)
                (leads if segment.is_lead else answers).append(answer)
        return answers, leads, directory

    def _sentences_that_answer(
        self, asked: str, reads: list[Read], attributions: Mapping[str, Attribution]
    ) -> dict[str, list[Segment]]:
        room, weights = self.room, self.stance.folder.settings["weights"]
        judged = yes_no.judged(
            room.database, self.stance, room.analyzer.layer, asked, reads, room.progress
        )
        return {
            d.id: single_sentences(
                attributions[d.id], judged[d.id], chances(asked, d, judged[d.id], weights)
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
