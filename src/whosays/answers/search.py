"""Finds documents by their words, steered by examples of what is and is not wanted."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from whosays.answers.question import LONGEST_QUESTION, search_phrases
from whosays.core.document import Document
from whosays.core.errors import InputError
from whosays.core.scope import Scope
from whosays.core.terms import all_words, content_words, stems
from whosays.store.database import Database
from whosays.store.documents import get_documents
from whosays.store.full_text import document_count, document_frequency, matches, snippet
from whosays.store.selection import in_scope, undated_part

_FEEDBACK_WORDS = 30
# Rocchio's weights for the query, the liked and the disliked.
_QUERY, _LIKED, _DISLIKED = 1.0, 0.75, -0.4


@dataclass(frozen=True)
class Hit:
    document: Document
    score: float
    snippet: str

    def to_dict(self) -> dict[str, Any]:
        known = {name: getattr(self.document, name) for name in ("title", "date", "outlet")}
        return {"document": self.document.id, **known, "score": self.score, "snippet": self.snippet}


@dataclass(frozen=True)
class Results:
    query: str
    documents_matched: int
    undated_left_out: int
    added_words: list[str]
    hits: list[Hit]

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"hits": [hit.to_dict() for hit in self.hits]}


def query_phrases(query: str) -> list[str]:
    if len(query) > LONGEST_QUESTION:
        raise InputError(f"the query is too long; use {LONGEST_QUESTION} characters at most")
    return search_phrases(query) or all_words(query)


def search(
    database: Database,
    query: str,
    scope: Scope,
    like: Sequence[str],
    unlike: Sequence[str],
    limit: int | None,
) -> Results:
    """With no words and no liked examples, lists the scope."""
    words = query_phrases(query)
    liked, disliked = (list(get_documents(database, names)) for names in (like, unlike))
    more = _telling_words(database, liked, disliked, words)
    fewer = _telling_words(database, disliked, liked, words)

    def found(within: Scope) -> dict[str, float]:
        scores = {} if query.strip() or liked else dict.fromkeys(in_scope(database, within), 0.0)
        for phrases, weight in ((words, _QUERY), (more, _LIKED), (fewer, _DISLIKED)):
            matched = matches(database, phrases, within)
            for name, score in matched:
                if weight > 0 or name in scores:
                    scores[name] = scores.get(name, 0) + weight * score / matched[0].score
        return {name: score for name, score in scores.items() if name not in unlike}

    scores, undated = found(scope), undated_part(scope)
    hits = [
        Hit(document, round(scores[document.id], 4), _snippet(database, document, words + more))
        for document in get_documents(
            database, sorted(scores, key=lambda name: -scores[name])[:limit]
        )
    ]
    return Results(query, len(scores), len(found(undated)) if undated else 0, more, hits)


def _snippet(database: Database, document: Document, phrases: list[str]) -> str:
    around_matches = snippet(database, document.id, phrases) if phrases else ""
    return around_matches or " ".join(document.text[:240].split())


def _telling_words(
    database: Database, examples: list[Document], contrast: list[Document], query: list[str]
) -> list[str]:
    """Frequent in the examples, rare in the collection, and absent from the contrasting ones."""
    taken = set(stems(" ".join([*query, *(document.text for document in contrast)])))
    weights: Counter[str] = Counter()
    for document in examples:
        counts = Counter(word for word in content_words(document.text) if word.isalpha())
        weights.update({word: min(4, count) for word, count in counts.items()})
    total, scored = document_count(database), {}
    for word, weight in weights.most_common(150):
        holding = document_frequency(database, word)
        if holding > 1 and taken.isdisjoint(stems(word)):
            scored[word] = weight * math.log(total / holding)
            taken.update(stems(word))
    return sorted(scored, key=lambda word: -scored[word])[:_FEEDBACK_WORDS]
