"""Makes any number of distinct articles by recombining the paragraphs of news.jsonl.gz.

    python benchmarks/scale_corpus.py DATA/news.jsonl.gz 270000 articles.jsonl

An article takes its title, date, outlet and topic from a real one, and its paragraphs at random
from that topic's. One in 25 has the field `pool`, and draws on the same 1,500 paragraphs, so that
`reuse_frames` can analyze thousands of articles by reading each of those once. The articles of a
smaller collection are the first of a larger one.
"""

import gzip
import json
import random
import sys
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path

from whosays.core.analysis import IMPLICIT, WRITER, Analysis
from whosays.core.progress import silent
from whosays.core.scope import Scope
from whosays.core.span import Span
from whosays.corpus.index_upkeep import update_index
from whosays.formats.annotated.native import to_annotations
from whosays.pipeline.analyzer import Analyzer
from whosays.store.database import Database
from whosays.store.documents import get_documents
from whosays.store.layers import put_layer
from whosays.store.selection import in_scope

BREAK = "\n\n"
POOLED_EVERY, POOL_SIZE = 25, 1500
MEAN_LENGTH = 5750  # with the last paragraph's overshoot, 270,000 articles come to 1.6 GB


def articles(news: Path, number: int, pooled_every: int = POOLED_EVERY):
    with gzip.open(news, "rt", encoding="utf-8") as lines:
        real = [json.loads(line) for line in lines]
    by_topic = defaultdict(list)
    for article in real:
        by_topic[article["topic"]] += filter(str.strip, article.pop("text").split(BREAK))
    chance = random.Random(1)
    pool = chance.sample([p for own in by_topic.values() for p in own if len(p) < 600], POOL_SIZE)
    for at in range(number):
        model, is_pooled = chance.choice(real), at % pooled_every == 0
        source = pool if is_pooled else by_topic[model["topic"]]
        paragraphs, left = [], MEAN_LENGTH * chance.uniform(0.4, 1.6)
        while left > 0 or len(paragraphs) < 5:
            paragraphs.append(chance.choice(source))
            left -= len(paragraphs[-1]) + len(BREAK)
        fields = {name: model.get(name) for name in ("title", "date", "outlet", "topic")}
        fields |= {"pool": "yes"} if is_pooled else {}
        yield {"id": f"{chance.getrandbits(64):016x}", **fields, "text": BREAK.join(paragraphs)}


def write_articles(news: Path, number: int, path: Path) -> int:
    """Says how many bytes of text there are."""
    size, seen = 0, set()
    with path.open("x", encoding="utf-8") as file:
        for article in articles(news, number):
            size += len(article["text"].encode())
            seen.add(hash(article["text"]))
            file.write(json.dumps(article) + "\n")
    assert len(seen) == number, "two articles are the same"
    return size


def reuse_frames(*collections: Path) -> None:
    """Gives the pooled articles the model's layer, put together from their paragraphs' frames."""
    analyzer = Analyzer()
    analyzed = cache(lambda paragraph: analyzer.analyze(paragraph, ""))
    for path in collections:
        with closing(Database(path)) as database, database.transaction():
            pooled = in_scope(database, Scope(where={"pool": ["yes"]}))
            for document in get_documents(database, pooled):
                whole = _joined(document, map(analyzed, document.text.split(BREAK)))
                put_layer(database, document.id, analyzer.layer, to_annotations(whole))
        with closing(Database(path)) as database:
            update_index(database, analyzer.layer, silent)


def _joined(document, parts) -> Analysis:
    sentences, agents, frames, start = [], [], [], 0
    for part in parts:

        def moved(span, by=start):
            return span and Span(span.start + by, span.end + by)

        def renamed(link, by=start):
            return link if link in (WRITER, IMPLICIT) else f"{link}-{by}"

        sentences += [replace(s, span=moved(s.span)) for s in part.sentences]
        agents += [
            replace(a, id=renamed(a.id), mentions=tuple(map(moved, a.mentions)))
            for a in part.agents
        ]
        frames += [
            replace(
                f,
                span=moved(f.span),
                holder=moved(f.holder),
                targets=tuple(map(moved, f.targets)),
                source=tuple(map(renamed, f.source)),
            )
            for f in part.frames
        ]
        start += len(part.text) + len(BREAK)
    return Analysis(document.id, document.text, tuple(sentences), tuple(agents), tuple(frames))


if __name__ == "__main__":
    written = write_articles(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
    print(f"{written / 1e9:.2f} GB of text")
