"""The rates that decide how long `annotate` takes on a cluster, and the time for ten million.

    python benchmarks/scale_cluster.py DATA/news.jsonl.gz [ARTICLES]

It runs two local workers. The driver's time includes the scheduler's, which shares its process.
The time starts when the workers are up, and includes their loading of the model.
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

import psutil

from whosays.collection import Collection

MANY = 10_000_000
CORES = (8, 64, 512)


def main(news: str, articles: str = "100") -> None:
    with gzip.open(news, "rt", encoding="utf-8") as file:
        records = [json.loads(line) for line in islice(file, 0, int(articles) * 100, 100)]
    marks = {}

    def mark(task: str, done: int, total: int) -> None:
        if done in (0, total):
            children = psutil.Process().children()
            used = sum(sum(child.cpu_times()[:2]) for child in children)
            marks[done] = time.process_time(), used, max(c.memory_info().rss for c in children)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rates.db")
        with Collection(path, progress=mark) as collection:
            collection.add_records(records)
            number = collection.annotate(workers=2)
        with closing(sqlite3.connect(path)) as connection:
            [(layer,)] = connection.execute("SELECT avg(length(annotations)) FROM layers")
    driver, worker = ((marks[number][at] - marks[0][at]) / number for at in (0, 1))
    length = sum(len(record["text"]) for record in records) / number
    print(f"{number} articles of {length:,.0f} characters, with layers of {layer:,.0f} bytes")
    print(f"a worker: {worker:.3f} s an article, {marks[number][2] / 2**20:.0f} MB")
    print(f"the driver and the scheduler: {driver * 1000:.1f} ms an article")
    for cores in CORES:
        print(f"{MANY:,} on {cores} cores: {MANY * max(worker / cores, driver) / 3600:,.0f} hours")


if __name__ == "__main__":
    main(*sys.argv[1:])
