"""Groups the reprints of one story, by a rule that does not depend on the order of adding.

Each fingerprint of a text is owned by the longest document that has it. A document's parent is
the longest owner of its fingerprints that holds most of its wording, and its story is the top of
that line of parents. So a document is compared with three others at most.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from whosays.core.document import Document
from whosays.core.terms import all_words

_SHINGLE = 5  # words
_CONTAINED = 0.6
_COMPARED = 3
LEAST_OWNED = 0.25  # of a long text's fingerprints, for their owner to be compared with it
_SHORT, _VERY_SHORT = 160, 40  # shingles
_FEWEST_SAMPLED = 4


class Printing(NamedTuple):
    document: str
    length: int
    is_sampled: bool  # a quarter of the shingles is evidence enough, except for a short text
    fingerprints: list[int]
    shingles: list[int]


def printing_of(document: Document) -> Printing:
    words = all_words(document.text)
    starts = range(max(1, len(words) - _SHINGLE + 1))
    hashes = [zlib.crc32(" ".join(words[at : at + _SHINGLE]).encode()) for at in starts]
    # Winnowing (Schleimer and others 2003): texts that share a window share a fingerprint.
    window = 48 if len(hashes) > _SHORT else 6 if len(hashes) > _VERY_SHORT else 1
    fingerprints = {hashes[0], *sliding_window_view(np.array(hashes), window).min(1).tolist()}
    is_sampled = len(hashes) > _SHORT
    shingles = _sample(hashes) if is_sampled else set(hashes)
    return Printing(
        document.id, len(document.text), is_sampled, sorted(fingerprints), sorted(shingles)
    )


def _sample(hashes: Iterable[int]) -> set[int]:
    return {value for value in hashes if value % 4 == 0}


def parent_of(own: Printing, owners: Iterable[str], find: Callable[[str], Printing]) -> str | None:
    """`owners` has the owner of each of the printing's fingerprints."""
    shared = Counter(owner for owner in owners if owner != own.document)
    likeliest = sorted(shared, key=lambda owner: (-shared[owner], owner))[:_COMPARED]
    least = LEAST_OWNED * len(own.fingerprints) if own.is_sampled else 1
    likeliest = [owner for owner in likeliest if shared[owner] >= least]
    holders = [other for other in map(find, likeliest) if _holds(other, own)]
    return min(holders, key=_longest_first).document if holders else None


def _holds(longer: Printing, shorter: Printing) -> bool:
    """Papers cut stories short, so the test is containment."""
    is_sampled = longer.is_sampled or shorter.is_sampled
    evidence = _sample(shorter.shingles) if is_sampled else set(shorter.shingles)
    if is_sampled and len(evidence) < _FEWEST_SAMPLED:
        return False
    return len(evidence.intersection(longer.shingles)) >= _CONTAINED * len(evidence)


def _longest_first(printing: Printing) -> tuple[int, str]:
    return -printing.length, printing.document


def stories(documents: Iterable[Document]) -> dict[str, str]:
    """Maps each document to its story's longest printing."""
    printings = {document.id: printing_of(document) for document in documents}
    owners: dict[int, str] = {}
    found: dict[str, str] = {}
    for own in sorted(printings.values(), key=_longest_first):
        owning = [owners.setdefault(value, own.document) for value in own.fingerprints]
        parent = parent_of(own, owning, printings.__getitem__)
        found[own.document] = own.document if parent is None else found[parent]
    return found
