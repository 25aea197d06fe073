"""Keeps the stories of a collection up to date, as documents enter and leave its index."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from whosays.core.document import Document
from whosays.sources.stories import Printing, parent_of, printing_of
from whosays.store import printings
from whosays.store.database import Database


def add_printings(database: Database, documents: Iterable[Document]) -> set[str]:
    """Returns the documents whose story has changed."""
    new = list(map(printing_of, documents))
    for printing in new:
        printings.put_printing(database, printing)
    return _placed(database, _dependents(database, new) | {own.document for own in new})


def remove_printings(database: Database, documents: Sequence[str]) -> set[str]:
    """Returns the remaining documents whose story has changed."""
    dependents = set()
    for document in documents:
        printing = Printing(*printings.get_printing(database, document))
        dependents |= _dependents(database, [printing])
        printings.delete_printing(database, printing)
    return _placed(database, dependents - set(documents))


def _dependents(database: Database, own: Iterable[Printing]) -> set[str]:
    """The documents that have a fingerprint which one of these owns."""
    owned = {
        fingerprint
        for printing in own
        for fingerprint, owner in zip(
            printing.fingerprints, printings.owners_of(database, printing.fingerprints), strict=True
        )
        if owner == printing.document
    }
    return set(printings.sharing(database, owned))


def _placed(database: Database, documents: set[str]) -> set[str]:
    @lru_cache(maxsize=1000)
    def find(document: str) -> Printing:
        return Printing(*printings.get_printing(database, document))

    adopted = []
    for own in map(find, documents):
        parent = parent_of(own, printings.owners_of(database, own.fingerprints), find)
        if printings.set_parent(database, own.document, parent):
            adopted.append(own.document)
    line = printings.with_descendants(database, adopted)
    return {document for document in line if printings.update_story(database, document)}
