"""Perspective segments (report, section 2.5): runs of sentences that carry one source's view."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from whosays.core.analysis import AnalyzedDocument
from whosays.core.span import Span
from whosays.pipeline.speakers import Speakers
from whosays.sources.index import SourceIndex
from whosays.sources.resolution import Source


@dataclass(frozen=True)
class Perspective:
    document: str
    span: Span
    text: str
    chain: tuple[Source, ...]

    def to_dict(self) -> dict[str, Any]:
        chain = [source.name for source in self.chain]
        return {"document": self.document, **self.span._asdict(), "text": self.text, "chain": chain}


def perspectives(
    read: AnalyzedDocument, speakers: Speakers, source_index: SourceIndex
) -> list[Perspective]:
    """Sentences in which nobody takes a view belong to no segment."""
    name, sentences = read.document.id, read.analysis.sentences
    mains = [speakers.main(index) for index in range(len(sentences))]
    chains = [source_index.chain(name, main) for main in mains]
    for index in range(1, len(chains) - 1):
        # An unattributed sentence between two of one source goes on reporting that source.
        if chains[index - 1] == chains[index + 1] and not speakers.is_attributed(index):
            chains[index] = chains[index - 1]
    found = []
    for chain, run in groupby(range(len(chains)), chains.__getitem__):
        members = list(run)
        opinionated = [index for index in members if sentences[index].subjective]
        if opinionated:
            members = opinionated if len(chain) == 1 else members
            span = Span(sentences[members[0]].span.start, sentences[members[-1]].span.end)
            found.append(Perspective(name, span, span.of(speakers.text), chain))
    return found
