"""Groups the reprints of one story."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable

from whosays.core.document import Document
from whosays.core.terms import all_words

_SHINGLE = 5
_CONTAINED = 0.6


def stories(documents: Iterable[Document]) -> dict[str, str]:
    """Maps each document to its story's longest printing.

    Papers cut stories short, so the test is containment. Each document is looked up in an index
    of the stories so far, and never compared with them all.
    """
    found = {}
    index: dict[int, list[str]] = defaultdict(list)
    for document in sorted(documents, key=lambda d: (-len(d.text), d.id)):
        words = all_words(document.text)
        starts = range(max(1, len(words) - _SHINGLE + 1))
        shingles = {zlib.crc32(" ".join(words[at : at + _SHINGLE]).encode()) for at in starts}
        # A quarter of the shingles is evidence enough, except for a very short text.
        sample = {s for s in shingles if s % 4 == 0} if len(shingles) > 80 else shingles
        shared = Counter(story for shingle in sample for story in index.get(shingle, [])[:20])
        story = min(shared, key=lambda name: (-shared[name], name), default=None)
        if story is not None and shared[story] >= _CONTAINED * len(sample):
            found[document.id] = story
            continue
        found[document.id] = document.id
        for shingle in sample:
            index[shingle].append(document.id)
    return found
