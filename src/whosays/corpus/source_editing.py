"""The user's commands over who is who. Each checks its names against the collection."""

from collections.abc import Sequence
from dataclasses import dataclass

from whosays.core.errors import InputError
from whosays.corpus.corpus import Corpus
from whosays.corpus.source_lookup import find_source
from whosays.sources import edits
from whosays.sources.edits import Edit


@dataclass(frozen=True)
class SourceEditor:
    corpus: Corpus

    def merge(self, name: str, into: str) -> list[Edit]:
        return self._record(edits.MERGE, [name], find_source(self.corpus, into).name)

    def split(self, name: str, documents: Sequence[str], new_name: str) -> list[Edit]:
        """In these documents, `name` is someone else."""
        if not documents:
            raise InputError(f"name the documents in which {name} is someone else")
        return self._record(edits.SPLIT, [name], new_name, tuple(documents))

    def rename(self, name: str, new_name: str) -> list[Edit]:
        return self._record(edits.RENAME, [name], new_name)

    def group(self, group: str, names: Sequence[str]) -> list[Edit]:
        return self._record(edits.GROUP, names, group)

    def set_country(self, name: str, country: str) -> list[Edit]:
        return self._record(edits.COUNTRY, [name], country)

    def set_type(self, name: str, source_type: str) -> list[Edit]:
        return self._record(edits.TYPE, [name], source_type)

    def edits(self) -> list[Edit]:
        return edits.recorded(self.corpus.database)

    def undo(self, number: int) -> None:
        edits.undo(self.corpus.database, number)

    def _record(
        self, action: str, names: Sequence[str], value: str, documents: tuple[str, ...] = ()
    ) -> list[Edit]:
        known = len(self.edits())
        found = [find_source(self.corpus, name, documents).name for name in names]
        edits.record(self.corpus.database, [Edit(action, name, value, documents) for name in found])
        return self.edits()[known:]
