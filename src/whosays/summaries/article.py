"""All that is known about one text, for reading it."""

from dataclasses import dataclass
from typing import Any

from whosays.core.analysis import IMPLICIT, WRITER, AnalyzedDocument
from whosays.core.scope import Extent
from whosays.core.shown import Shown
from whosays.corpus.corpus import Corpus
from whosays.models.attitude_model import AttitudeModel
from whosays.summaries.remarks import study
from whosays.summaries.summary import Summary, Tailoring, summarize


@dataclass(frozen=True)
class Article(Shown):
    read: AnalyzedDocument
    names: dict[str, str]  # the source that each link of a chain stands for
    summary: Summary

    def to_dict(self) -> dict[str, Any]:
        document, analysis = self.read
        about = {name: value for name, value in document.to_dict().items() if name != "text"}
        return analysis.to_dict() | {
            "document": about,
            "names": self.names,
            "summary": self.summary.to_dict(),
        }


def article(corpus: Corpus | None, model: AttitudeModel, read: AnalyzedDocument) -> Article:
    studied = study(corpus, model, [read])
    links = (WRITER, IMPLICIT, *read.analysis.agents_by_id)
    names = {link: studied.source_index.source(read.document.id, link).name for link in links}
    return Article(read, names, summarize([studied], Tailoring(), Extent(1, 1, [])))
