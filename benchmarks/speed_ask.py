"""`ask` beside bart-large-mnli: python benchmarks/speed_ask.py COLLECTION QUESTION...

Seconds on the clock for the whole command, process start included, on documents that are analyzed
and not yet judged; and again with the judgments kept. The peer reads each sentence of the same
documents once. Its time is scaled up from a sample, and leaves out loading the model. Both get all
the cores of the process, so run nothing else, and use `taskset` for fewer. For Linux.
It needs `pip install transformers`. The collection is copied, and stays as it is.
"""

import argparse
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

import whosays

PEER = "facebook/bart-large-mnli"
BATCH = 4


def load_peer():
    tokenizer = AutoTokenizer.from_pretrained(PEER)
    model = AutoModelForSequenceClassification.from_pretrained(PEER, use_kernels=False)
    torch.set_num_threads(len(os.sched_getaffinity(0)))

    @torch.inference_mode()
    def judge(question, sentences):
        """In batches of like length, which waste little on padding."""
        ordered = sorted(sentences, key=len)
        for at in range(0, len(ordered), BATCH):
            pairs = [(sentence, question) for sentence in ordered[at : at + BATCH]]
            model(**tokenizer(pairs, padding=True, truncation=True, return_tensors="pt"))

    judge("Is it loaded?", ["The first run reads the weights from the disk."])
    return judge


def ask(question, db, model):
    """The documents read, the command's seconds, and its share of CPU time in the encoder."""
    command = [sys.executable, Path(__file__).with_name("speed_clock.py"), "ask", question]
    command += ["--db", db, "--json", *(["--model", model] if model else [])]
    before = os.times()
    done = subprocess.run(command, capture_output=True, check=True)
    after = os.times()
    spent = after.children_user + after.children_system
    spent -= before.children_user + before.children_system
    read = [document["id"] for document in json.loads(done.stdout)["documents"]]
    return read, after.elapsed - before.elapsed, float(done.stderr.split()[-1]) / spent


def measure(question, db, peer, given):
    with closing(sqlite3.connect(db, isolation_level=None)) as connection:
        layers = connection.execute("SELECT count(*) FROM layers").fetchall()
        connection.execute("DELETE FROM judgments")
        read, fresh, inside = ask(question, db, given.model)
        if connection.execute("SELECT count(*) FROM layers").fetchall() != layers:
            return measure(question, db, peer, given)  # that run had documents to analyze
    _, kept, _ = ask(question, db, given.model)
    with whosays.Collection(db, model=given.model) as collection:
        analyses = [collection.analysis(name) for name in read]
    sentences = [s.span.of(analysis.text) for analysis in analyses for s in analysis.sentences]
    sample = Random(0).sample(sentences, min(given.sample, len(sentences)))
    start = time.perf_counter()
    peer(question, sample)
    whole = (time.perf_counter() - start) / len(sample) * len(sentences)
    return Counter(
        sentences=len(sentences), fresh=fresh, inside=inside * fresh, kept=kept, peer=whole
    )


def report(title, figures):
    print(
        f"{title}\n  {figures['sentences']} sentences: {figures['fresh']:.1f} s, "
        f"{1 - figures['inside'] / figures['fresh']:.0%} outside the encoder, "
        f"{figures['kept']:.1f} s asked again; the peer {figures['peer']:.0f} s, "
        f"{figures['peer'] / figures['fresh']:.0f} times as long",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection", type=Path)
    parser.add_argument("questions", nargs="+")
    parser.add_argument("--sample", type=int, default=24, help="the peer's sentences a question")
    parser.add_argument("--model", help="a folder from `whosays train`")
    given = parser.parse_args()
    peer, total = load_peer(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "copy.db")
        uri = f"{given.collection.resolve().as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True)) as original:
            original.execute("VACUUM INTO ?", [str(db)])
        for question in given.questions:
            figures = measure(question, db, peer, given)
            report(question, figures)
            total += figures
    report("All", total)


if __name__ == "__main__":
    main()
