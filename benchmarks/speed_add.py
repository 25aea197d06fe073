"""The CPU time of `add`, beside bare inserts of the same articles into an FTS5 table.

    python benchmarks/speed_add.py DATA/news.jsonl.gz [ARTICLES [ROUNDS]]

The peer has the same tokenizer, gets its rows ready in memory, and commits once. `add` also reads
and checks the file, tells the language, keeps its other indexes, and commits as it goes.
"""

import gzip
import json
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from itertools import islice
from pathlib import Path
from statistics import median

from whosays.collection import Collection


def bare_inserts(rows, path: Path) -> None:
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            "CREATE VIRTUAL TABLE words USING fts5("
            "title, text, tokenize='porter unicode61 remove_diacritics 2')"
        )
        connection.executemany("INSERT INTO words VALUES (?, ?)", rows)


def add(file: Path, path: Path) -> None:
    with Collection(path) as collection:
        assert not collection.add(file).failures


def timed(work, given) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        work(given, Path(folder, "timed.db"))
        return time.process_time() - start


def main(news: str, articles: str = "15000", rounds: str = "3") -> None:
    with gzip.open(news, "rt", encoding="utf-8") as file:
        lines = list(islice(file, int(articles)))
    rows = [(record["title"], record["text"]) for record in map(json.loads, lines)]
    with tempfile.TemporaryDirectory() as folder:
        unpacked = Path(folder, "news.jsonl")
        unpacked.write_text("".join(lines), "utf-8")
        pairs = [(timed(bare_inserts, rows), timed(add, unpacked)) for _ in range(int(rounds))]
    for peer, own in pairs:
        print(f"{len(rows):,} articles: bare inserts {peer:.2f} s, add {own:.2f} s")
    print(f"add takes {median(own / peer for peer, own in pairs):.2f} times as long")


if __name__ == "__main__":
    main(*sys.argv[1:])
