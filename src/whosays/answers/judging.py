"""Has the stance model judge a collection's documents against a question, and keeps its work."""

import logging
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from whosays.answers import candidates, holding
from whosays.answers.candidates import Candidates, candidates_in, has_candidate
from whosays.answers.subject import Subject
from whosays.core.document import Document
from whosays.core.progress import in_parallel, watched
from whosays.corpus.cluster.tasks import DocumentTask
from whosays.corpus.corpus import Corpus
from whosays.corpus.outcomes import described
from whosays.models.scores import Regression
from whosays.models.stance_model import Judgment, StanceModel
from whosays.pipeline.outline import Outline
from whosays.sources.index import SourceIndex
from whosays.store.documents import get_documents
from whosays.store.judgments import count_judged, get_judgment, put_judgment

log = logging.getLogger(__name__)


def judge_document(model: StanceModel, question: str, document: Document) -> list[Judgment]:
    """Only what is said in it: no label, signature, teaser or hover text."""
    prose = Outline.of_prose(document.text)
    return model.judge(question, document.title, prose.text, prose.sentences)


class JudgingOutcome(NamedTuple):
    document: str
    judgments: list[Judgment] | None
    error: str = ""


@dataclass(frozen=True)
class JudgingTask(DocumentTask[StanceModel, JudgingOutcome]):
    question: str

    @staticmethod
    def open_model(name: str | None) -> StanceModel:
        return StanceModel(name)

    @staticmethod
    def fingerprint(model: StanceModel) -> str:
        return f"stance/{model.weights_fingerprint}"

    @staticmethod
    def warm_up(model: StanceModel) -> None:
        model.side_of("Is it good?", "She said that it was good.")

    def attempt(self, model: StanceModel, document: Document) -> JudgingOutcome:
        """Runs in a thread other than the main one, so it never catches a Ctrl-C."""
        try:
            return JudgingOutcome(document.id, judge_document(model, self.question, document))
        except BaseException as error:  # a panic in the tokenizer is no Exception
            self.warm_up(model)
            return self.failure(document.id, described(error))

    def failure(self, document: str, error: str) -> JudgingOutcome:
        return JudgingOutcome(document, None, error)


@dataclass(frozen=True)
class Judged:
    documents: list[Document]  # all that could be read
    candidates: dict[str, Candidates]

    def source_index(self, corpus: Corpus, also: Collection[str] = ()) -> SourceIndex:
        """Of the documents with candidates, and other analyzed ones that are named."""
        actors = {name: own.actors for name, own in self.candidates.items()}
        wanted = [d for d in self.documents if d.id in actors or d.id in also]
        return corpus.indexed_sources(wanted, actors)


@dataclass(frozen=True)
class Judging:
    """Each document is committed as it is done, so an interrupted run loses nothing."""

    corpus: Corpus
    model: StanceModel
    question: str
    subject: Subject

    def read(self, identifiers: Sequence[str]) -> Judged:
        """Only a document with a candidate is analyzed."""
        database, layer = self.corpus.database, self.corpus.analyzer.layer
        kind = f"{layer}/{candidates.RULES}/{self.model.fingerprint}/"
        documents, found, left = {}, {}, []
        for document in get_documents(database, identifiers):
            stored = get_judgment(database, *self._key(document, kind))
            if stored is None:
                left.append(document.id)
            elif stored:
                found[document.id] = Candidates.restored(stored)
            documents[document.id] = document
        promising, barren, failed = [], [], set(left)
        for document, judgments in self.judgments(left):
            failed.discard(document.id)
            if has_candidate(judgments):
                promising.append(document.id)
            else:
                barren.append(self._key(document, kind))
        with database.cache_transaction():
            for key in barren:
                put_judgment(database, *key, [])
        holders = Regression.stored(self.model.settings["holder"], holding.FEATURES)
        for read in self.corpus.each(promising):
            judgments = self._stored(read.document) or []
            own = candidates_in(read, self.subject, judgments, holders)
            found[read.document.id] = own
        with database.cache_transaction():
            for name in found.keys() & promising:
                put_judgment(database, *self._key(documents[name], kind), found[name].stored())
        failed |= set(promising) - found.keys()
        kept = [document for name, document in documents.items() if name not in failed]
        return Judged(kept, {d.id: found[d.id] for d in kept if d.id in found})

    def unjudged(self, identifiers: Sequence[str]) -> int:
        """How many of the documents the stance model has yet to read."""
        model = f"{self.model.weights_fingerprint}/"
        return len(identifiers) - count_judged(
            self.corpus.database, model, self.question, identifiers
        )

    def judgments(self, identifiers: list[str]) -> Iterator[tuple[Document, list[Judgment]]]:
        """Yields those that are kept, then the others as they are made. It skips failures."""
        database, lengths = self.corpus.database, {}
        for document in get_documents(database, identifiers):
            if (judgments := self._stored(document)) is None:
                lengths[document.id] = len(document.text)
            else:
                yield document, judgments
        if not lengths:
            return
        # The longest first, or one core would be left with it at the end.
        left = sorted(lengths, key=lambda name: -lengths[name])
        outcomes = watched(self._outcomes(left), "Reading", len(left), self.corpus.progress)
        for name, judgments, error in outcomes:
            if judgments is None:
                log.warning("Could not read the document %r (%s).", name, error)
                continue
            [document] = get_documents(database, [name])
            with database.cache_transaction():
                put_judgment(database, *self._key(document), judgments)
            yield document, judgments

    def _outcomes(self, identifiers: Sequence[str]) -> Iterator[JudgingOutcome]:
        task, documents = (
            JudgingTask(self.question),
            get_documents(self.corpus.database, identifiers),
        )
        if self.corpus.cluster:
            return self.corpus.cluster.results(task, self.model, documents)
        return in_parallel(partial(task.attempt, self.model), documents)

    def _stored(self, document: Document) -> list[Judgment] | None:
        rows = get_judgment(self.corpus.database, *self._key(document))
        return None if rows is None else list(map(Judgment.restored, rows))

    def _key(self, document: Document, kind: str = "") -> tuple[str, str, str]:
        # The title is read too, and a later `add` may supply one.
        model = f"{kind}{self.model.weights_fingerprint}/{bool(document.title):d}"
        return model, self.question, document.id
