"""Runs a benchmark through the public API, with default settings, as a user would."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Protocol

from whosays.answers.reply import Reply
from whosays.core.analysis import Analysis
from whosays.core.document import Document
from whosays.core.errors import InputError
from whosays.corpus.statement_table import AttributedStatement
from whosays.experiments.keys import Json, read_keys
from whosays.experiments.scorers.answers import AnswerScorer, reciprocal_rank
from whosays.experiments.scorers.corpora import MpqaFolder, news_articles
from whosays.experiments.scorers.figures import Figures, average
from whosays.experiments.scorers.frames import FrameScorer
from whosays.experiments.scorers.speakers import read_speakers, score_speakers
from whosays.experiments.scorers.wordings import read_wordings, score_wordings
from whosays.formats.annotated.files import text_of

_MPQA = "mpqa-2.0"


class ScoredCollection(Protocol):
    """The part of the public API that the benchmarks use."""

    def __len__(self) -> int: ...
    def documents(self) -> Iterable[Document]: ...
    def add_records(self, records: Iterable[Json]) -> object: ...
    def annotate(self) -> object: ...
    def analysis(self, document: str) -> Analysis: ...
    def ask(self, question: str) -> Reply: ...
    def statements(self) -> Iterable[AttributedStatement]: ...


@dataclass(frozen=True)
class BenchmarkScores:
    documents: int
    figures: Figures
    questions: dict[str, Figures] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def run_benchmark(
    collection: ScoredCollection, name: str, data: Path, documents: Sequence[str]
) -> BenchmarkScores:
    """`documents` replaces the benchmark's own list, where it is not empty."""
    if name not in _BENCHMARKS:
        raise InputError(f"there is no benchmark {name!r}; use one of: {', '.join(_BENCHMARKS)}")
    return _BENCHMARKS[name](collection, data, list(dict.fromkeys(documents)))


def _frames(collection: ScoredCollection, data: Path, documents: list[str]) -> BenchmarkScores:
    mpqa, scorer = MpqaFolder(data / _MPQA), FrameScorer()
    documents = documents or text_of(data / "mpqa-splits" / "dev.txt").split()
    gold, with_targets = {name: mpqa.gold(name) for name in documents}, mpqa.subset("attitude")
    _fill(collection, mpqa.bare_texts(documents))
    collection.annotate()
    for name in documents:
        scorer.add(collection.analysis(name), gold[name], name in with_targets)
    return BenchmarkScores(len(collection), scorer.figures())


def _answers(collection: ScoredCollection, data: Path, documents: list[str]) -> BenchmarkScores:
    mpqa, scorer = MpqaFolder(data / _MPQA), AnswerScorer()
    keys = read_keys(data / "procon" / "questions.jsonl")
    _fill(collection, mpqa.bare_texts(documents or mpqa.everything()))
    questions = {
        key.question: scorer.add(collection.ask(key.question).to_dict(), key.segments)
        for key in keys
    }
    return BenchmarkScores(len(collection), scorer.figures(), questions)


def _wordings(collection: ScoredCollection, data: Path, documents: list[str]) -> BenchmarkScores:
    mpqa, wordings = MpqaFolder(data / _MPQA), read_wordings(data / "procon" / "wordings.jsonl")
    _fill(collection, mpqa.bare_texts(documents or mpqa.everything()))
    figures = score_wordings(wordings, lambda question: collection.ask(question).to_dict())
    return BenchmarkScores(len(collection), figures)


def _opqa(collection: ScoredCollection, data: Path, documents: list[str]) -> BenchmarkScores:
    mpqa = MpqaFolder(data / _MPQA)
    _fill(collection, mpqa.bare_texts(documents or mpqa.subset("opqa")))
    by_kind, questions = defaultdict(list), dict[str, Figures]()
    for question in mpqa.open_questions():
        points = reciprocal_rank(collection.ask(question.text).to_dict(), question.segments)
        by_kind[f"{question.kind}_mrr"].append(points)
        questions[question.text] = {"reciprocal_rank": points}
    figures = {name: average(points) for name, points in by_kind.items()}
    return BenchmarkScores(len(collection), figures, questions)


def _speakers(collection: ScoredCollection, data: Path, documents: list[str]) -> BenchmarkScores:
    key = read_speakers(data / "speakers.jsonl")
    if unknown := [name for name in documents if name not in key]:
        raise InputError(f"the key has no article {unknown[0]!r}; list only those that it has")
    key = {name: key[name] for name in documents or key}
    _fill(collection, news_articles(data / "news.jsonl.gz", key))
    collection.annotate()
    statements = (statement.to_dict() for statement in collection.statements())
    return BenchmarkScores(len(collection), score_speakers(statements, key))


def _fill(collection: ScoredCollection, records: Sequence[Json]) -> None:
    """Adds the documents to a new collection. One that an earlier run made is used as it is."""
    if not len(collection):
        collection.add_records(records)
    elif {d.id: d.text for d in collection.documents()} != {r["id"]: r["text"] for r in records}:
        raise InputError(
            "the collection holds other documents than this benchmark's; name a new file with --db"
        )


_BENCHMARKS: dict[str, Callable[[ScoredCollection, Path, list[str]], BenchmarkScores]] = {
    "frames": _frames,
    "answers": _answers,
    "wordings": _wordings,
    "opqa": _opqa,
    "speakers": _speakers,
}
