"""Judges documents against a yes/no question, and keeps the judgments."""

from collections.abc import Sequence

from whosays.answers.skimming import skimmed
from whosays.core.analysis import AnalyzedDocument
from whosays.core.progress import Progress, in_parallel, watched
from whosays.models.stance_model import Judgment, StanceModel
from whosays.store.database import Database
from whosays.store.judgments import get_judgment, put_judgment


def judged(
    database: Database,
    model: StanceModel,
    layer: str,
    question: str,
    reads: Sequence[AnalyzedDocument],
    progress: Progress,
    skim: bool,
) -> dict[str, list[Judgment]]:
    """`layer` names the analysis whose sentences are judged."""

    def key(read: AnalyzedDocument) -> tuple[str, str, str]:
        # The title is read too, and a later `add` may supply one.
        return (
            f"{model.folder.fingerprint}/{layer}/{bool(read.document.title):d}{skim:d}",
            question,
            read.document.id,
        )

    def judge(read: AnalyzedDocument) -> tuple[AnalyzedDocument, list[Judgment]]:
        spans = [sentence.span for sentence in read.analysis.sentences]
        reader = model.reader(question, read.document.title, read.document.text, spans)
        if skim:
            return read, skimmed(question, read, reader, model.folder.settings)
        return read, reader.judge_all()

    model.asked(question)
    stored = {read.document.id: get_judgment(database, *key(read)) for read in reads}
    found = {
        name: list(map(Judgment.restored, rows))
        for name, rows in stored.items()
        if rows is not None
    }
    left = [read for read in reads if read.document.id not in found]
    for read, judgments in watched(in_parallel(judge, left), "Reading", len(left), progress):
        put_judgment(database, *key(read), judgments)
        found[read.document.id] = judgments
    return found
