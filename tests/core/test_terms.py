import sqlite3
from contextlib import closing

from whosays.collection import SAMPLE
from whosays.core.terms import all_words, stem, stems


def test_stems_are_porters():
    # The first four are from Porter's paper.
    found = stems("caresses, Ponies, hopping, generalizations, the U.S. and Cafés")
    assert found == ["caress", "poni", "hop", "gener", "us", "cafe"]
    assert stems("policy") == stems("policies") != stems("police")


def test_stems_agree_with_the_full_text_index():
    words = sorted({w for w in all_words(SAMPLE.read_text("utf-8")) if w.isascii() and w.isalpha()})
    with closing(sqlite3.connect(":memory:")) as index:
        index.execute("CREATE VIRTUAL TABLE words USING fts5(word, tokenize='porter')")
        index.execute("CREATE VIRTUAL TABLE terms USING fts5vocab(words, instance)")
        index.executemany("INSERT INTO words (rowid, word) VALUES (?, ?)", enumerate(words))
        indexed = {words[row]: term for row, term in index.execute("SELECT doc, term FROM terms")}
    differing = [word for word in words if stem(word) != indexed[word]]
    # SQLite has two rules that Porter added after his paper: -bly and -logy.
    assert len(words) > 500 and all(word.endswith(("bly", "logy", "logies")) for word in differing)
