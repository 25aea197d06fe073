"""Who is who in a set of analyzed documents."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property

from whosays.core.analysis import IMPLICIT, WRITER, Agent, AnalyzedDocument
from whosays.core.document import Document
from whosays.core.errors import InputError
from whosays.pipeline import mentions
from whosays.pipeline.mentions import PERSON, name_key
from whosays.pipeline.names import Name
from whosays.sources.edits import Edit
from whosays.sources.resolution import Source, resolve
from whosays.sources.stories import stories


class SourceIndex:
    def __init__(
        self,
        reads: Sequence[AnalyzedDocument],
        edits: Iterable[Edit] = (),
        others: Mapping[str, Iterable[Agent]] | None = None,
    ) -> None:
        """`others` has, for each document, actors and targets that are not among its agents."""
        documents = {read.document.id: read.document for read in reads}
        self.stories = stories(documents.values())
        seen = {}
        for document, analysis in reads:
            # A wire story is one voice, however many papers print it.
            writer = mentions.of_writer(documents[self.stories[document.id]])
            seen[document.id, WRITER] = replace(writer, document=document.id)
            seen[document.id, IMPLICIT] = mentions.of_nobody(document, IMPLICIT)
            for agent in (*analysis.agents, *(others or {}).get(document.id, ())):
                seen[document.id, agent.id] = mentions.of_agent(document, agent)
        for place, mention in seen.items():
            if place[0] in mention.key:
                story = self.stories[place[0]]
                key = tuple(story if part == place[0] else part for part in mention.key)
                seen[place] = replace(mention, key=key)
        self._edits = list(edits)
        resolved = resolve(seen.values(), self._edits)
        self._sources = {place: resolved[mention] for place, mention in seen.items()}

    def source(self, document: str, agent: str) -> Source:
        return self._sources[document, agent]

    def chain(self, document: str, agents: Sequence[str]) -> tuple[Source, ...]:
        """Two agents of an article may turn out to be one source, who does not report itself."""
        found: list[Source] = []
        for source in (self.source(document, agent) for agent in agents):
            found = found[: found.index(source) + 1] if source in found else [*found, source]
        return tuple(found)

    @cached_property
    def sources(self) -> list[Source]:
        return sorted(set(self._sources.values()), key=lambda source: source.id)

    def called(self, name: str) -> list[Source]:
        """By id, name or alias, and failing those by surname or as a country's government."""
        exact = [s for s in self.sources if s.id == name or name_key(s.name) == name_key(name)]
        canonical = mentions.canonical_name(name)
        return (
            exact
            or [s for s in self.sources if s.is_called(name) or s.is_called(canonical)]
            or [
                s
                for s in self.sources
                if s.kind == PERSON and name_key(s.name)[-1:] == name_key(canonical)
            ]
        )

    def typed(self, document: Document, name: str) -> Source:
        """Whom a user means by a name: one of the document's sources, any other, or a new one."""
        own = [s for (place, _), s in self._sources.items() if place == document.id]
        known = [source for source in own if source.is_called(name)] or self.called(name)
        if len({source.name for source in known}) == 1:
            return known[0]
        agent = Agent(name, name, "individual" if Name.of(name).personal else "organization", ())
        [new] = resolve([mentions.of_agent(document, agent)], self._edits).values()
        if new.name not in {source.name for source in self.sources}:
            self.sources.append(new)  # so that "the French" finds this one too
        return next(source for source in self.sources if source.name == new.name)

    def find(self, name: str) -> Source:
        found = self.called(name)
        if len({source.name for source in found}) > 1:
            options = ", ".join(sorted({source.name for source in found}))
            raise InputError(f"{name!r} could be any of: {options}; give the full name")
        if not found:
            raise self.unknown(name)
        return found[0]

    def unknown(self, name: str) -> InputError:
        names = {s.name.lower(): s.name for s in self.sources}
        names |= {s.name.split()[-1].lower(): s.name for s in self.sources if s.kind == PERSON}
        near = dict.fromkeys(names[n] for n in get_close_matches(name.lower(), names, 4, 0.5))
        advice = f"the nearest are {', '.join(near)}" if near else "`whosays sources` lists them"
        return InputError(f"no source is called {name!r} in the documents read; {advice}")
