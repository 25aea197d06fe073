"""The sources of a whole collection, looked up through its index."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from whosays.core.analysis import WRITER
from whosays.core.errors import InputError
from whosays.core.mention import name_key
from whosays.core.terms import stems
from whosays.sources import naming
from whosays.sources.edits import Anchor
from whosays.sources.resolution import Source
from whosays.store import mentions, sources
from whosays.store.database import Database
from whosays.store.index_state import get_indexed
from whosays.store.mentions import StoredForm


class StoredSources:
    """It remembers what it has read, so make a new one after the index has changed."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._read: dict[int, Source] = {}
        self._numbers: dict[str, int] = {}
        self._silent: set[str] = set()

    def numbered(self, numbers: Iterable[int]) -> dict[int, Source]:
        wanted = set(numbers)
        for number, row in sources.get_sources(self.database, wanted - self._read.keys()).items():
            source = self._read[number] = Source(*row.fields)
            self._numbers[source.id] = number
            if row.standing == sources.SPOKEN_OF:
                self._silent.add(source.id)
        return {number: self._read[number] for number in sorted(wanted) if number in self._read}

    def number(self, source: Source) -> int:
        return self._numbers[source.id]

    def speaks(self, source: Source) -> bool:
        return source.id not in self._silent

    def candidates(self, terms: Iterable[str]) -> list[Source]:
        """Those that have one of the terms, and speak somewhere."""
        return list(filter(self.speaks, self._having(terms)))

    def _having(self, terms: Iterable[str]) -> list[Source]:
        found = self.numbered(sources.having_terms(self.database, terms))
        return sorted(found.values(), key=lambda source: source.id)

    def called(self, name: str) -> list[Source]:
        """An id may be one that the source had before. Those who speak go before the rest."""
        if (number := sources.number_of(self.database, name)) is not None:
            return list(self.numbered([number]).values())
        found = self._having(naming.terms_for(name))
        speaking = list(filter(self.speaks, found))
        return naming.called_among(speaking, name) or naming.called_among(found, name)

    def named_exactly(self, name: str) -> list[Source]:
        found = self._having([naming.term(naming.NAME, name)])
        return [source for source in found if name_key(source.name) == name_key(name)]

    def within(self, documents: Sequence[str]) -> list[Source]:
        keys = [own.key for own in get_indexed(self.database, documents).values()]
        numbers = (number for *_, number in mentions.sources_in(self.database, keys))
        return list(self.numbered(numbers).values())

    def find(self, name: str, documents: Sequence[str] = ()) -> Source:
        """The one source that a user means, in these documents if any are given."""
        found = self.called(name)
        if documents:
            present = self.within(documents)
            found = [s for s in found if s in present] or naming.called_among(present, name)
        if not found:
            raise naming.unknown_among(present, name) if documents else self.unknown(name)
        # Someone who is quoted may also have written a column.
        found = [source for source in found if source.kind != WRITER] or found
        if len(found) > 1:
            raise naming.ambiguous(found, name)
        return found[0]

    def find_with_writer(self, name: str) -> list[Source]:
        """The one source that a user means, and then the author or speaker of the same name."""
        source = self.find(name)
        same = self.named_exactly(source.name) if name != source.id else []
        return [source, *(one for one in same if one.kind == WRITER and one != source)]

    def unknown(self, name: str) -> InputError:
        near = [
            term
            for word in (naming.WORD + stem for stem in stems(name)[-3:])
            for term in get_close_matches(word, sources.terms_from(self.database, word[:3]), 3, 0.7)
        ]
        return naming.unknown_among(self.candidates(near), name)

    def main_form(self, source: Source) -> StoredForm:
        """The form of mention that is most surely this source's."""
        return min(
            mentions.forms_of(self.database, self.number(source)),
            key=lambda one: (
                one.form.name != source.name,
                one.form.name not in source.aliases or " " not in one.form.name,
                (one.form.country or one.form.likely_country) != source.country,
                -one.seen,
                str(one.form),
            ),
        )

    def anchor(self, source: Source) -> Anchor:
        main = self.main_form(source)
        return Anchor.at(main.form, main.split, *mentions.first_place(self.database, main.number))
