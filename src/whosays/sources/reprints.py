"""Keeps the stories of a collection up to date, as documents enter and leave its index."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from whosays.core.document import Document
from whosays.sources.stories import LEAST_OWNED, Printing, parent_of, printing_of
from whosays.store import printings
from whosays.store.database import Database


def add_printings(database: Database, documents: Iterable[Document]) -> set[str]:
    """Returns the documents whose story has changed."""
    new = list(map(printing_of, documents))
    for printing in new:
        printings.put_printing(database, printing)
    affected = printings.likely_reprints(database, _owned(database, new), LEAST_OWNED)
    return _placed(database, {*affected, *(own.document for own in new)})


def remove_printings(database: Database, documents: Sequence[str]) -> set[str]:
    """Returns the remaining documents whose story has changed."""
    dependents: set[str] = set()
    for document in documents:
        printing = Printing(*printings.get_printing(database, document))
        dependents.update(printings.sharing(database, _owned(database, [printing])))
        printings.delete_printing(database, printing)
    return _placed(database, dependents - set(documents))


def _owned(database: Database, own: Iterable[Printing]) -> set[int]:
    """Only a document that has one of these fingerprints can depend on these printings."""
    return {
        fingerprint
        for printing in own
        for fingerprint, owner in zip(
            printing.fingerprints, printings.owners_of(database, printing.fingerprints), strict=True
        )
        if owner == printing.document
    }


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
