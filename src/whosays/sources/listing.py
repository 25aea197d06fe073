"""The sources that speak in a scope, with how widely each is heard."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from whosays.core.analysis import WRITER, AnalyzedDocument
from whosays.core.document import Document
from whosays.core.scope import Extent
from whosays.core.shown import Shown
from whosays.pipeline.mentions import UNNAMED
from whosays.sources.index import SourceIndex
from whosays.sources.resolution import Source


@dataclass(frozen=True)
class Heard:
    source: Source
    stories: int
    outlets: int
    documents: list[str]


@dataclass(frozen=True)
class SourceList(Shown):
    extent: Extent
    sources: list[Heard]

    def to_dict(self) -> dict[str, Any]:
        rows = [
            {
                **heard.source.to_dict(),
                "aliases": list(heard.source.aliases),
                "stories": heard.stories,
                "outlets": heard.outlets,
                "documents": heard.documents,
            }
            for heard in self.sources
        ]
        return vars(self.extent) | {"sources": rows}


def heard_in(reads: Sequence[AnalyzedDocument], source_index: SourceIndex) -> list[Heard]:
    """Named sources first, by stories. A writer with no author or outlet is left out."""
    found: dict[Source, dict[str, Document]] = defaultdict(dict)
    for document, analysis in reads:
        for agent in sorted({link for frame in analysis.frames for link in frame.source}):
            source = source_index.source(document.id, agent)
            if source.kind != UNNAMED and (agent != WRITER or document.author or document.outlet):
                found[source][document.id] = document
    heard = [
        Heard(
            source,
            len({source_index.stories[name] for name in documents}),
            len({document.outlet for document in documents.values()} - {None}),
            sorted(documents),
        )
        for source, documents in found.items()
    ]
    return sorted(heard, key=lambda one: (not one.source.is_named, -one.stories, one.source.id))
