"""Porter's stems, from the stemmer that SQLite has for its full-text index."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing


def porter_stems(words: Iterable[str]) -> dict[str, str]:
    """In lower case. What is not all letters is its own stem."""
    stems = {word: word.lower() for word in words}
    plain = [word for word in stems if word.isalpha()]
    with closing(sqlite3.connect(":memory:")) as index:
        index.execute("CREATE VIRTUAL TABLE words USING fts5(word, tokenize='porter ascii')")
        index.execute("CREATE VIRTUAL TABLE terms USING fts5vocab(words, instance)")
        rows = enumerate(word.lower() for word in plain)
        index.executemany("INSERT INTO words (rowid, word) VALUES (?, ?)", rows)
        # Porter's rules count bytes, and so can cut a letter in two.
        found = index.execute("SELECT doc, CAST(term AS BLOB) FROM terms")
        return stems | {plain[row]: stem.decode(errors="ignore") for row, stem in found}
