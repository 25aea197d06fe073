"""Analyzes a collection's documents when they are first needed, and keeps the result."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from whosays.core.analysis import Analysis
from whosays.core.document import Document
from whosays.core.progress import THREADS, Progress, in_parallel, watched
from whosays.exchange.native import from_annotations, to_annotations
from whosays.extract.analyzer import Analyzer
from whosays.store.database import Database
from whosays.store.documents import get_documents
from whosays.store.layers import get_layer, has_layer, put_layer

log = logging.getLogger(__name__)
_WORTH_AN_ESTIMATE = 200
_CHARACTERS_A_SECOND = 10_000  # on one core of a laptop


class Read(NamedTuple):
    document: Document
    analysis: Analysis


def annotate(
    database: Database, analyzer: Analyzer, identifiers: Sequence[str], progress: Progress
) -> int:
    """Each document is committed as it is done, so an interrupted run loses nothing."""
    left = [name for name in identifiers if not has_layer(database, name, analyzer.layer)]
    if len(left) > _WORTH_AN_ESTIMATE:
        sample = list(get_documents(database, left[:: len(left) // 100]))
        size = sum(len(document.text) for document in sample) * len(left) / len(sample)
        minutes = max(1, round(size / _CHARACTERS_A_SECOND / THREADS / 60))
        log.warning("Analyzing %d documents will take about %d min.", len(left), minutes)
    analyses = in_parallel(lambda d: analyzer.analyze(d.text, d.id), get_documents(database, left))
    for analysis in watched(analyses, "Analyzing", len(left), progress):
        with database.transaction():
            put_layer(database, analysis.id, analyzer.layer, to_annotations(analysis))
    return len(left)


def read(
    database: Database, analyzer: Analyzer, identifiers: Sequence[str], progress: Progress
) -> list[Read]:
    annotate(database, analyzer, identifiers, progress)
    return [
        Read(
            document,
            from_annotations(document, get_layer(database, document.id, analyzer.layer) or []),
        )
        for document in get_documents(database, identifiers)
    ]
