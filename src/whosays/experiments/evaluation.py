"""Scores answers and clusters against a key of answer segments (report, 2.10.4 to 2.10.7)."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from whosays.answers import yes_no
from whosays.answers.asking import Asker
from whosays.answers.question import parse_question
from whosays.answers.request import Request
from whosays.answers.term_weights import tf_idf
from whosays.core.errors import InputError
from whosays.core.scope import Scope
from whosays.core.scores import scores
from whosays.core.span import Span, places
from whosays.experiments import word_clusters
from whosays.formats.documents.plain_text import decoded
from whosays.models.stance_input import SIDES
from whosays.store.documents import get_documents

_EXAMPLE_DOCUMENTS = 3
_COLUMNS = ("both", "yes", "no", "neither")


class Passage(NamedTuple):
    document: str
    span: Span
    answer: str | None

    def touches(self, other: "Passage") -> bool:
        return self.document == other.document and self.span.overlaps(other.span)

    def agrees(self, keyed: "Passage") -> bool:
        return self.touches(keyed) and keyed.answer in (self.answer, "both")


@dataclass(frozen=True)
class Key:
    question: str
    segments: list[Passage]


def read_keys(path: Path) -> list[Key]:
    try:
        with path.open("rb") as stream:
            lines = decoded(stream, str(path)).split("\n")
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}); check the path") from None
    keys = [_key(line, f"{path}, line {n}") for n, line in enumerate(lines, 1) if line.strip()]
    if not keys:
        raise InputError(f"{path}, line 1: the key is empty; write one question a line")
    return keys


def _key(line: str, origin: str) -> Key:
    try:
        record = json.loads(line)
        segments = [
            Passage(
                str(s["document"]),
                Span(int(s["start"]), int(s["end"])),
                SIDES[SIDES.index(s["answer"])],
            )
            for s in record["segments"]
        ]
        return Key(str(record["question"]), [segments[0], *segments[1:]])
    except (ValueError, LookupError, TypeError):
        raise InputError(
            f'{origin}: a key needs "question" and "segments", each with "document", "start", '
            '"end" and an "answer" of yes, no or both'
        ) from None


def precision_and_recall(found: Sequence[Passage], key: Sequence[Passage]) -> dict[str, float]:
    right = sum(any(f.agrees(k) for k in key) for f in found)
    recalled = sum(any(f.agrees(k) for f in found) for k in key)
    return scores(right, len(found), recalled, len(key))


def _keyed_answer(passage: Passage, key: Sequence[Passage]) -> str:
    answers = {str(segment.answer) for segment in key if passage.touches(segment)}
    return "neither" if not answers else min(answers) if len(answers) == 1 else "both"


def _table(clusters: dict[str, list[str]]) -> dict[str, dict[str, int]]:
    return {
        name: {column: Counter(answers)[column] for column in _COLUMNS}
        for name, answers in clusters.items()
    }


def _word_table(texts: list[str], answers: list[str], boosted: bool) -> dict[str, dict[str, int]]:
    clusters = word_clusters.cluster_passages(texts, boosted)
    return _table({str(n): [answers[i] for i in members] for n, members in enumerate(clusters, 1)})


class Evaluation:
    """The tables cover the documents in which the key has a segment."""

    def __init__(self, asker: Asker, key: Key, scope: Scope, depth: int | None) -> None:
        self._asker, self._question, self._key = asker, key.question, key.segments
        names = list(dict.fromkeys(segment.document for segment in key.segments))
        self._documents = {d.id: d for d in get_documents(asker.corpus.database, names)}
        self._everywhere = self._ask(scope, depth)
        self._found = self._ask(Scope(documents=names), None)

    def _ask(self, scope: Scope, depth: int | None) -> list[Passage]:
        answers = self._asker.ask(Request(self._question, scope, depth, corrected=False)).answers
        return [Passage(answer.document.id, answer.span, answer.answer) for answer in answers]

    def _texts(self, passages: Sequence[Passage]) -> list[str]:
        return [p.span.of(self._documents[p.document].text) for p in passages]

    def _best_passages(self, boosted: bool) -> list[Passage]:
        best = word_clusters.best_passages(self._question, list(self._documents.values()), boosted)
        return [Passage(document.id, span, None) for document, span in best]

    def to_dict(self) -> dict[str, Any]:
        keyed = [str(segment.answer) for segment in self._key]
        return {
            "question": self._question,
            "answers": precision_and_recall(self._everywhere, self._key),
            "best_passages": {
                "base": self._by_words(boosted=False),
                "opinions": self._by_words(boosted=True),
                "whosays": self._by_stance(),
            },
            "retrospective": {
                "words": _word_table(self._texts(self._key), keyed, boosted=True),
                "whosays": self._key_by_stance(),
            },
            "seeded": self._seeded(),
        }

    def _by_words(self, boosted: bool) -> dict[str, dict[str, int]]:
        best = self._best_passages(boosted)
        return _word_table(self._texts(best), [_keyed_answer(p, self._key) for p in best], boosted)

    def _by_stance(self) -> dict[str, dict[str, int]]:
        best = {passage.document: passage for passage in reversed(self._found)}
        return _table(
            {
                side: [_keyed_answer(p, self._key) for p in best.values() if p.answer == side]
                for side in SIDES
            }
        )

    def _key_by_stance(self) -> dict[str, dict[str, int]]:
        corpus, asked = self._asker.corpus, parse_question(self._question).asked
        reads = corpus.read(list(self._documents))
        judged = yes_no.judged(
            corpus.database,
            self._asker.stance,
            corpus.analyzer.layer,
            asked,
            reads,
            corpus.progress,
            skim=False,
        )
        sentences = {read.document.id: [s.span for s in read.analysis.sentences] for read in reads}
        clusters = defaultdict(list)
        for segment in self._key:
            inside = [
                judged[segment.document][i]
                for i in places(sentences[segment.document], segment.span)
            ]
            side = SIDES[int(np.argmax(max(inside).sides))] if inside else "neither"
            clusters[side].append(str(segment.answer))
        return _table(dict(sorted(clusters.items(), reverse=True)))

    def _seeded(self) -> dict[str, Any]:
        """A few documents' segments are given as examples, and the rest are to be found."""

        def variety(name: str) -> int:
            return len({segment.answer for segment in self._key if segment.document == name})

        examples = sorted(self._documents, key=lambda name: (-variety(name), name))[
            :_EXAMPLE_DOCUMENTS
        ]
        seeds = [segment for segment in self._key if segment.document in examples]
        key = [segment for segment in self._key if segment.document not in examples]
        best = [p for p in self._best_passages(boosted=True) if p.document not in examples]
        vectors = tf_idf(self._texts([*seeds, *best]))
        nearest = (vectors[len(seeds) :] @ vectors[: len(seeds)].T).argmax(1)
        by_words = [
            p._replace(answer=seeds[at].answer) for p, at in zip(best, nearest, strict=True)
        ]
        sides = {seed.answer for seed in seeds}
        by_stance = [p for p in self._found if p.document not in examples and p.answer in sides]
        return {
            "examples": examples,
            "words": precision_and_recall(by_words, key),
            "whosays": precision_and_recall(by_stance, key),
        }
