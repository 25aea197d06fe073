"""The parts of a request that narrow a reply to some speakers or passages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from whosays.answers import facets
from whosays.answers.answer import Answer, best_first
from whosays.answers.known_sources import is_known_source
from whosays.core.scope import Scope
from whosays.corpus.corpus import Corpus
from whosays.corpus.source_lookup import SPEAKER_FIELDS, documents_with_speaker, spellings
from whosays.sources.index import SourceIndex
from whosays.sources.matching import named_sources, sources_meant
from whosays.sources.resolution import Source
from whosays.store.database import Database


@dataclass(frozen=True)
class Filters:
    scope: Scope  # what is left of the request's: the conditions on documents
    allowed: dict[str, set[str]]  # for each facet of a source or a passage
    speakers: dict[str, Sequence[str]]  # the request's conditions on the speaker, as given
    views_of: str | None  # whose views the question asks for. Others' are shown as leads.

    @classmethod
    def of(cls, database: Database, scope: Scope, views_of: str | None) -> Self:
        where = dict(scope.where)
        speakers = {field: where[field] for field in SPEAKER_FIELDS if field in where}
        where.pop("source", None)
        on_answers = {facet: where.pop(facet) for facet in facets.ANSWER_FACETS if facet in where}
        return cls(
            replace(scope, where=where), facets.checked(database, on_answers), speakers, views_of
        )

    @property
    def sources(self) -> Sequence[str]:
        """The only ones to show."""
        return self.speakers.get("source", ())

    @property
    def names(self) -> list[str]:
        return [*self.sources, *filter(None, [self.views_of])]

    @property
    def on_speakers(self) -> bool:
        return bool(self.speakers or self.views_of)

    def wanted(self, source_index: SourceIndex) -> set[Source] | None:
        return sources_meant(source_index, self.views_of) if self.views_of else None

    def checked(self, database: Database, source_index: SourceIndex) -> list[str]:
        """Refuses a source that nobody is called, and gives the notes on whose views count."""
        # Documents with no candidate are not analyzed, so the index may lack a real person.
        named_sources(source_index, [n for n in self.sources if not is_known_source(database, n)])
        if not self.views_of:
            return []
        return [f"Only the views of {self.views_of} are counted. Others are among the leads."]

    def applied(
        self, passages: Sequence[Answer], source_index: SourceIndex
    ) -> tuple[list[Answer], list[Answer]]:
        """Those that may be shown, and those of them that may be counted. The best come first."""
        only, wanted = self._only(source_index), self.wanted(source_index)
        shown = [
            passage
            for passage in sorted(passages, key=best_first)
            if (only is None or passage.source in only)
            and all(
                facets.passes(facets.values_of(passage, facet), values)
                for facet, values in self.allowed.items()
            )
        ]
        return shown, [p for p in shown if wanted is None or p.source in wanted]

    def may_speak_in(self, corpus: Corpus, identifiers: Sequence[str]) -> list[str]:
        """Without the documents that never name the source, which takes no analysis to tell."""
        if not self.sources:
            return list(identifiers)
        written = [one for name in self.sources for one in spellings(corpus, name)]
        return list(filter(set(corpus.matching(self.scope, written)).__contains__, identifiers))

    def with_speaker(self, corpus: Corpus, identifiers: Sequence[str]) -> list[str]:
        """Those of the documents in which a source speaks that could be counted."""
        analyzed = corpus.analyze(identifiers)
        where = {facet: values for facet, values in self.speakers.items() if facet != "source"}
        if names := self.names:
            where["source"] = [name for name in names if sources_meant(corpus.sources(), name)]
            if not where["source"]:
                return []
        return documents_with_speaker(corpus, Scope(documents=analyzed, where=where))

    def _only(self, source_index: SourceIndex) -> set[Source] | None:
        meant = (sources_meant(source_index, name) for name in self.sources)
        return set[Source]().union(*meant) if self.sources else None
