"""Scores answers and clusters against a key of answer segments (report, 2.10.4 to 2.10.7)."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from whosays.answers.reply import Reply
from whosays.answers.request import Request
from whosays.answers.term_weights import tf_idf
from whosays.core.scope import Depth, Scope
from whosays.core.scores import scores
from whosays.experiments import word_clusters
from whosays.experiments.keys import AnswerKey, SidedPassage, passages_of
from whosays.models.stance_input import SIDES
from whosays.store.database import Database
from whosays.store.documents import get_documents

_EXAMPLE_DOCUMENTS = 3
_COLUMNS = ("both", "yes", "no", "neither")


def precision_and_recall(
    found: Sequence[SidedPassage], key: Sequence[SidedPassage]
) -> dict[str, float]:
    right = sum(any(f.agrees(k) for k in key) for f in found)
    recalled = sum(any(f.agrees(k) for f in found) for k in key)
    return scores(right, len(found), recalled, len(key))


def _keyed_answer(passage: SidedPassage, key: Sequence[SidedPassage]) -> str:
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


class KeyEvaluation:
    """Scores one question. The tables cover the documents in which the key has a segment."""

    def __init__(
        self,
        database: Database,
        ask: Callable[[Request], Reply],
        key: AnswerKey,
        scope: Scope,
        depth: Depth,
    ) -> None:
        def reply(scope: Scope, depth: Depth) -> dict[str, Any]:
            return ask(Request(key.question, scope, depth, corrected=False)).to_dict()

        self._question, self._key = key.question, key.segments
        names = list(dict.fromkeys(segment.document for segment in key.segments))
        self._documents = {d.id: d for d in get_documents(database, names)}
        self._everywhere = passages_of(reply(scope, depth))
        self._reply = reply(Scope(documents=names), None)
        self._found = passages_of(self._reply)

    def _texts(self, passages: Sequence[SidedPassage]) -> list[str]:
        return [p.span.of(self._documents[p.document].text) for p in passages]

    def _best_passages(self, boosted: bool) -> list[SidedPassage]:
        best = word_clusters.best_passages(self._question, list(self._documents.values()), boosted)
        return [SidedPassage(document.id, span, None) for document, span in best]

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
        """Each segment goes to the side of the likeliest answer or lead that touches it."""
        judged = [*self._found, *passages_of(self._reply, "leads")]
        clusters = defaultdict(list)
        for segment in self._key:
            side = next((str(p.answer) for p in judged if p.touches(segment)), "neither")
            clusters[side].append(str(segment.answer))
        return _table({side: clusters[side] for side in (*SIDES, "neither") if side in clusters})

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
