"""CPU time and peak memory of whole commands and pages, at 27,000 and at 270,000 articles.

    python benchmarks/scale.py DATA/news.jsonl.gz FOLDER [STEP...]

The steps are add, frames, commands, pages and indexed, and the default is all, in that order.
FOLDER needs 5 GB. Each command is a process of its own, and its start is counted.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from shlex import split
from urllib.parse import urlencode

SIZES = (27_000, 270_000)
QUESTION, SOURCE = "Should the minimum wage be raised?", "Donald Trump"
POOLED = "--where pool=yes"  # the articles whose frames are their paragraphs'
SEARCHES = [
    "search xylophone",
    "search minimum wage",
    "search president trump house",
    "search minimum wage --outlet Politico --from 2016 --to 2017",
    "search minimum wage --where topic=labor",
    "search wage --like b28d8aacd1d86841",  # the second article
    "search",
]
# The first run analyzes what it reads.
RUN_TWICE = [f"ask '{QUESTION}'", "sources --depth 20", "profile 'Nancy Pelosi' --depth 20"]
ANALYZED = [f"sources {POOLED}", f"profile '{SOURCE}' {POOLED}"]
# On a collection whose every article is indexed. Each edit is undone by the line after it.
INDEXED = [
    "sources",
    "sources --json",
    "sources --country GB --from 2016 --to 2017",
    f"profile '{SOURCE}' --json",
    "profile 'Barack Obama' --json",
    f"statements --source '{SOURCE}'",
    f"sources group Presidents '{SOURCE}' 'Barack Obama'",
    "sources undo 1",
    f"sources merge 'Barack Obama' '{SOURCE}'",
    "sources undo 3",
]
PAGES = [
    ("/ask", {}),
    ("/ask", {"q": QUESTION}),
    ("/search", {"q": "minimum wage"}),
    ("/sources", {"depth": 20}),
    ("/source", {"name": "Nancy Pelosi", "depth": 20}),
    ("/annotate", {}),
]


def measure(label: str, *arguments) -> None:
    quiet = subprocess.DEVNULL
    child = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    ended = f"  (exit {os.waitstatus_to_exitcode(status)})" if status else ""
    print(f"{label:75}{seconds:8.2f} s{megabytes:6.0f} MB{ended}", flush=True)


def command(folder: Path, size: int, line: str, label: str = "") -> None:
    arguments = [*split(line), "--json", "--db", folder / f"{size}.db"]
    measure(f"{size:,} {label or line}", "-m", "whosays", *arguments)


def add(news: Path, folder: Path) -> None:
    for size in SIZES:
        articles = folder / f"{size}.jsonl"
        if not articles.exists():  # in another process, as a child's peak starts from its parent's
            script = Path(__file__).with_name("scale_corpus.py")
            subprocess.run([sys.executable, script, news, str(size), articles], check=True)
        command(folder, size, f"add '{articles}'", "add")
        print(f"The file has {(folder / f'{size}.db').stat().st_size / 1e9:.2f} GB.", flush=True)


def frames(news: Path, folder: Path) -> None:
    from scale_corpus import reuse_frames

    reuse_frames(*(folder / f"{size}.db" for size in SIZES))


def commands(news: Path, folder: Path) -> None:
    for line in (*SEARCHES, *(line for line in RUN_TWICE for _ in range(2)), *ANALYZED):
        for size in SIZES:
            command(folder, size, line)


def indexed(news: Path, folder: Path) -> None:
    script, path = Path(__file__).with_name("scale_index.py"), folder / "indexed.db"
    if not path.exists():
        measure("filling the index", script, "fill", news, SIZES[0], path)
    for line in INDEXED:
        measure(line, "-m", "whosays", *split(line), "--db", path)
    subprocess.run([sys.executable, script, "share", news, path], check=True)
    subprocess.run([sys.executable, script, "speakers"], check=True)


def pages(news: Path, folder: Path) -> None:
    """In one running app, after `commands`, until the page has its final result."""
    import resource

    from whosays.collection import Collection
    from whosays.web.app import create_app

    for size in SIZES[:1] + SIZES:  # the first round loads the models and the templates
        with Collection(folder / f"{size}.db") as collection:
            first = collection.ask(QUESTION).documents[0].id
        client = create_app(folder / f"{size}.db").test_client()
        for path, query in (*PAGES, ("/read", {"id": first}), ("/annotate", {"id": first})):
            start = time.process_time()
            while 'data-stage="final"' not in (page := client.get(path, query_string=query)).text:
                assert page.status_code == 200, page.text
            label = f"{size:,} {path}?{urlencode(query)}"
            print(f"{label:75}{time.process_time() - start:8.2f} s", flush=True)
    print(f"The app's peak: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    steps = {step.__name__: step for step in (add, frames, commands, pages, indexed)}
    news, folder, *chosen = sys.argv[1:]
    if len(chosen) == 1:
        steps[chosen[0]](Path(news), Path(folder))
    else:
        for name in chosen or steps:
            subprocess.run([sys.executable, __file__, news, folder, name], check=True)
