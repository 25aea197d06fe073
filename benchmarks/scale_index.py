"""Fills an index as if every article had been analyzed, and times the indexing of real ones.

    python benchmarks/scale_index.py fill DATA/news.jsonl.gz 27000 indexed.db
    python benchmarks/scale_index.py share DATA/news.jsonl.gz indexed.db
    python benchmarks/scale_index.py speakers

Every article draws on one pool of paragraphs, and its entry is put together from theirs. Eleven of
them give it about 17 mentions (a real article has 22), and the rest are the writer's. A pool names
few people, so one mention in four gets another name, drawn from a long tail.
"""

import gzip
import json
import random
import sys
import tempfile
import time
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

from scale_corpus import BREAK, articles

from whosays import Collection, Scope
from whosays.core.analysis import (
    DIRECT,
    IMPLICIT,
    WRITER,
    Agent,
    Analysis,
    Frame,
    Sentence,
)
from whosays.core.mention import BODY
from whosays.core.span import Span
from whosays.core.statement import Statement
from whosays.corpus import analyzing, outcomes
from whosays.corpus.index_upkeep import index_now
from whosays.pipeline.analyzer import Analyzer
from whosays.pipeline.index_entry import IndexEntry, index_entry
from whosays.pipeline.speakers import OWN_WORDS
from whosays.sources.indexing import Indexable
from whosays.store.database import Database
from whosays.store.documents import get_documents

RENAMED, NAMES = 1 / 4, 300_000
BATCH, REAL, WITH_SPEAKERS = 4500, 40, 11


def fill(news: str, number: str, path: str) -> None:
    analyzer, chance, lengths = Analyzer(), random.Random(1), {}
    entry_of = cache(lambda paragraph: index_entry(analyzer.analyze(paragraph, "")))

    def measured(records):
        for record in records:
            lengths[record["id"]] = len(record["text"])
            yield record

    with Collection(path) as collection:
        collection.add_records(measured(articles(Path(news), int(number), pooled_every=1)))
    # Longest first, so that no article is compared with its neighbours twice.
    database, order = Database(Path(path)), sorted(lengths, key=lambda name: -lengths[name])
    for start in range(0, len(order), BATCH):
        batch = [
            Indexable(document, analyzer.layer, _joined(document.text, entry_of, chance))
            for document in get_documents(database, order[start : start + BATCH])
        ]
        with database.transaction():
            index_now(database, analyzer.layer, batch)
    database.close()


def _joined(text, entry_of, chance) -> IndexEntry:
    whole, start = IndexEntry({}, {}, [], [], {}), 0
    for at, paragraph in enumerate(text.split(BREAK)):
        writers = Statement(Span(0, len(paragraph)), (WRITER,), OWN_WORDS)
        part = entry_of(paragraph) if at < WITH_SPEAKERS else IndexEntry({}, {}, [writers], [], {})

        def moved(span, by=start):
            return Span(span.start + by, span.end + by)

        def own(link, by=start):
            return link if link in (WRITER, IMPLICIT, None) else f"{link}-{by}"

        for agent, mention in part.mentions.items():
            whole.mentions[own(agent)] = _varied(mention, chance)
        whole.places.update({own(agent): moved(span) for agent, span in part.places.items()})
        for agent, attitudes in part.attitudes.items():
            whole.attitudes.setdefault(own(agent), []).extend(attitudes)
        whole.statements.extend(
            Statement(moved(one.span), tuple(map(own, one.chain)), one.basis)
            for one in part.statements
        )
        for one in part.appraisals:
            chain = tuple(map(own, one.frame.source))
            frame = replace(one.frame, span=moved(one.frame.span), source=chain)
            aims = tuple(replace(t, span=moved(t.span), agent=own(t.agent)) for t in one.targets)
            placed = {"sentence": moved(one.sentence), "holder": one.holder and moved(one.holder)}
            whole.appraisals.append(
                replace(one, frame=frame, targets=aims, reporter=own(one.reporter), **placed)
            )
        start += len(paragraph) + len(BREAK)
    return whole


def _varied(mention, chance):
    if (
        mention.is_local
        or mention.kind == BODY
        or len(mention.key) < 2
        or chance.random() > RENAMED
    ):
        return mention
    ending = _letters(int(NAMES ** chance.random()))
    key = (*mention.key[:-1], mention.key[-1] + ending)
    return mention._replace(name=mention.name + ending, key=key)


def _letters(number: int) -> str:
    return "".join("bdfgklmnpr"[int(digit)] + "a" for digit in str(number))


def share(news: str, path: str) -> None:
    """Adds real articles, analyzes them, and says what part of the time their indexing took."""
    spent = {}

    def timed(module, name):
        work, spent[name] = getattr(module, name), 0

        def timing(*arguments):
            start = time.thread_time()
            result = work(*arguments)
            spent[name] += time.thread_time() - start
            return result

        setattr(module, name, timing)

    timed(outcomes, "index_entry")
    timed(analyzing, "index_now")
    with gzip.open(news, "rt", encoding="utf-8") as file, Collection(path) as collection:
        records = [json.loads(line) for line in islice(file, 0, REAL * 100, 100)]
        collection.add_records(records)
        start = time.process_time()
        collection.annotate(Scope(documents=[record["id"] for record in records]))
        whole = time.process_time() - start
    each = {name: f"{1000 * seconds / REAL:.0f} ms" for name, seconds in spent.items()}
    indexing = sum(spent.values())
    print(f"{whole / REAL:.2f} s an article, {each}: {indexing / (whole - indexing):.1%} added")


def crowd(number: int) -> Analysis:
    """One text in which so many people speak, with its frames made by hand."""
    text, sentences, agents, frames = [], [], [], []
    start = 0
    for at in range(number):
        name = f"Ana {_letters(at + 1000).title()}"
        text.append(f"Senator {name} condemned the plan.\n\n")
        holder = Span(start, start + 8 + len(name))
        said, plan = Span(holder.end + 1, holder.end + 10), Span(holder.end + 11, holder.end + 19)
        sentences.append(Sentence(Span(start, plan.end + 1), True))
        agents.append(Agent(f"a{at}", f"Senator {name}", "government", (holder,)))
        frames.append(
            Frame(DIRECT, said, (WRITER, f"a{at}"), 1, False, holder, (plan,), "negative")
        )
        start += len(text[-1])
    return Analysis("crowd", "".join(text), tuple(sentences), tuple(agents), tuple(frames))


def speakers() -> None:
    for number in (600, 2000, 6000):
        analysis = crowd(number)
        with tempfile.TemporaryDirectory() as folder, Collection(Path(folder, "c.db")) as own:
            own.add_records([{"id": analysis.id, "text": analysis.text}])
            database, layer = Database(own.path), Analyzer().layer
            start = time.process_time()
            with database.transaction():
                batch = [Indexable(next(own.documents()), layer, index_entry(analysis))]
                index_now(database, layer, batch)
            assert own.sources().total == number
            print(f"{number:,} speakers: {time.process_time() - start:.2f} s to index and list")
            database.close()


if __name__ == "__main__":
    {"fill": fill, "share": share, "speakers": speakers}[sys.argv[1]](*sys.argv[2:])
