"""The MPQA workshop's method (report, section 2.10.4), as a baseline: cluster on shared words."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from whosays.answers.term_weights import bm25, tf_idf
from whosays.core.document import Document
from whosays.core.span import Span
from whosays.core.terms import all_words
from whosays.lexicon.speech_events import SPEECH_EVENTS
from whosays.models.scores import Scores
from whosays.pipeline.sentences import split_sentences

PASSAGE = 800
CLUSTERS = 3
# The report gives neither of these.
_BOOST = 1.5
_TIGHT = 0.2


def passages(text: str) -> list[Span]:
    """Whole sentences up to the first break after 800 characters, overlapping by half."""
    sentences, found, first = split_sentences(text), [], 0
    while first < len(sentences):
        start = sentences[first].start
        last = min(bisect_left(sentences, start + PASSAGE, key=lambda s: s.end), len(sentences) - 1)
        found.append(Span(start, sentences[last].end))
        if last == len(sentences) - 1:
            break
        first = min(last + 1, bisect_left(sentences, start + PASSAGE // 2, key=lambda s: s.start))
    return found


def has_on(passage: str) -> bool:
    return any(word in SPEECH_EVENTS for word in all_words(passage))


def best_passages(
    question: str, documents: Sequence[Document], boosted: bool
) -> list[tuple[Document, Span]]:
    """The one passage of each document that best matches the question."""
    found = [(document, span) for document in documents for span in passages(document.text)]
    texts = [span.of(document.text) for document, span in found]
    best: dict[str, tuple[float, Document, Span]] = {}
    for (document, span), text, score in zip(found, texts, bm25(question, texts), strict=True):
        score *= _BOOST if boosted and has_on(text) else 1
        if document.id not in best or score > best[document.id][0]:
            best[document.id] = score, document, span
    return [(document, span) for _, document, span in best.values()]


def cluster_passages(texts: Sequence[str], boosted: bool) -> list[list[int]]:
    vectors = tf_idf(texts)
    opinionated = np.array([boosted and has_on(text) for text in texts])
    boost = np.where(np.outer(opinionated, opinionated), _BOOST, 1)
    return two_phase(vectors @ vectors.T * boost, CLUSTERS, _TIGHT)


def two_phase(similarity: Scores, count: int, tight: float) -> list[list[int]]:
    """Complete link down to `tight`, then average link. No cluster passes two thirds."""
    clusters = {index: [index] for index in range(len(similarity))}
    lowest, total = similarity.astype(float), similarity.astype(float)
    sizes, complete = np.ones(len(similarity)), True
    while len(clusters) > count:
        allowed = (np.outer(sizes, sizes) > 0) & (np.add.outer(sizes, sizes) <= 2 * len(sizes) / 3)
        np.fill_diagonal(allowed, False)
        linked = lowest if complete else total / np.maximum(1, np.outer(sizes, sizes))
        scores = np.where(allowed, linked, -np.inf)
        kept, gone = divmod(int(scores.argmax()), len(scores))
        if complete and scores[kept, gone] < tight:
            complete = False
            continue
        clusters[kept] += clusters.pop(gone)
        sizes[kept], sizes[gone] = sizes[kept] + sizes[gone], 0
        lowest[kept] = lowest[:, kept] = np.minimum(lowest[kept], lowest[gone])
        total[kept] = total[:, kept] = total[kept] + total[gone]
    return sorted(map(sorted, clusters.values()), key=lambda members: (-len(members), members))
