"""Deals documents into sets for training, validation and testing."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from whosays.core.errors import InputError
from whosays.store.database import Database
from whosays.store.documents import get_documents
from whosays.store.fields import document_values
from whosays.store.selection import check_field

_NAMES_SHOWN = 3


class Part(NamedTuple):
    name: str
    documents: list[str]


def split(database: Database, documents: Sequence[str], sets: int, by: str | None) -> list[Part]:
    """Deals documents into even sets. Those with the same value of the field `by` stay together."""
    if sets < 3:
        raise InputError("training, validation and testing each need a set; give --sets 3 or more")
    groups = _by_field(database, documents, by) if by else {name: [name] for name in documents}
    if len(groups) < sets:
        what = f"values of {by}" if by else "documents"
        raise InputError(
            f"there are {len(groups)} {what}, too few for {sets} sets; "
            "add documents, or change --sets or --split-by"
        )
    values: list[list[str]] = [[] for _ in range(sets)]
    members: list[list[str]] = [[] for _ in range(sets)]
    for value in sorted(groups, key=lambda value: -len(groups[value])):
        smallest = min(range(sets), key=lambda place: len(members[place]))
        values[smallest].append(value)
        members[smallest] += groups[value]
    names = [_named(own) if by else str(number) for number, own in enumerate(values, 1)]
    return list(map(Part, names, members))


def _by_field(database: Database, documents: Sequence[str], name: str) -> dict[str, list[str]]:
    check_field(database, name)
    groups = defaultdict(list)
    for document in get_documents(database, documents):
        groups[", ".join(document_values(document, name))].append(document.id)
    return dict(sorted(groups.items()))


def _named(values: list[str]) -> str:
    more = f" and {len(values) - _NAMES_SHOWN} more" if values[_NAMES_SHOWN:] else ""
    return ", ".join(values[:_NAMES_SHOWN]) + more
