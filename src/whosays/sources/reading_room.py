"""A collection's documents, analyzed on demand, with the user's view of who is who."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from whosays.core.analysis import Agent
from whosays.core.errors import InputError
from whosays.core.progress import Progress
from whosays.core.scope import Extent, Scope
from whosays.extract import lazy
from whosays.extract.analyzer import Analyzer
from whosays.extract.lazy import Read
from whosays.extract.stored_layers import read_layer
from whosays.sources import edits
from whosays.sources.directory import Directory
from whosays.store.database import Database
from whosays.store.full_text import matches
from whosays.store.selection import in_scope, not_english, spread_over_time, undated_part


@dataclass(frozen=True)
class ReadingRoom:
    database: Database
    analyzer: Analyzer
    progress: Progress

    def read(self, identifiers: Sequence[str]) -> list[Read]:
        return lazy.read(self.database, self.analyzer, identifiers, self.progress)

    def each(self, identifiers: Sequence[str]) -> Iterator[Read]:
        """The same, without holding them all at once."""
        lazy.annotate(self.database, self.analyzer, identifiers, self.progress)
        return read_layer(self.database, identifiers, self.analyzer.layer)

    def directory(
        self, reads: Sequence[Read], others: Mapping[str, Iterable[Agent]] | None = None
    ) -> Directory:
        return Directory(reads, edits.recorded(self.database), others)

    def matching(self, scope: Scope, phrases: Sequence[str] | None) -> list[str]:
        """The scope's documents: those with any of the phrases, best first, or else all."""
        if phrases is None:
            return in_scope(self.database, scope)
        return [match.document for match in matches(self.database, phrases, scope)]

    def best(
        self, scope: Scope, phrases: Sequence[str], depth: int | None
    ) -> tuple[list[str], Extent]:
        found, notes = self.readable(self.matching(scope, phrases), scope, phrases)
        chosen = found[: checked(depth)]
        return chosen, Extent(len(found), len(chosen), notes)

    def spread(
        self, scope: Scope, phrases: Sequence[str] | None, depth: int | None
    ) -> tuple[list[str], Extent]:
        found, notes = self.readable(self.matching(scope, phrases), scope, phrases)
        chosen = spread_over_time(self.database, found, checked(depth))
        return chosen, Extent(len(found), len(chosen), notes)

    def readable(
        self, found: list[str], scope: Scope, phrases: Sequence[str] | None
    ) -> tuple[list[str], list[str]]:
        """Those of the documents found that the models can read, and notes on all left out."""
        foreign, undated = not_english(self.database), undated_part(scope)
        kept = [name for name in found if name not in foreign]
        left_out = {
            "The range of dates leaves out undated documents that match": (
                len(self.matching(undated, phrases)) if undated else 0
            ),
            "Left out for not being in English": len(found) - len(kept),
        }
        return kept, [f"{why}: {number}." for why, number in left_out.items() if number]


def checked(depth: int | None) -> int | None:
    if depth is not None and depth < 1:
        raise InputError(f"a depth of {depth} reads nothing; give 1 or more")
    return depth
