"""`analyze` beside spaCy's whole pipeline: python benchmarks/speed_analyze.py DATA

Words a CPU second on one thread, with both models loaded. The two take turns on each article, and
each keeps its best of a few rounds, so that a busy machine favours neither.
"""

import argparse
import gzip
import json
from functools import partial
from pathlib import Path
from random import Random

import spacy
from speed_clock import cpu_seconds, watch_encoders
from threadpoolctl import threadpool_limits

import whosays


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--articles", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--model", help="a folder from `whosays train`")
    given = parser.parse_args()
    with gzip.open(given.data / "news.jsonl.gz") as file:
        texts = [json.loads(line)["text"] for line in Random(0).sample(list(file), given.articles)]
    tools = {
        "whosays": partial(whosays.analyze, model=given.model),
        "spaCy": spacy.load("en_core_web_sm"),
    }
    threadpool_limits(1)
    for tool in tools.values():
        tool(texts[0])
    runs, seconds, inside = watch_encoders(), dict.fromkeys(tools, 0.0), 0.0

    def timed(tool, text):
        runs.clear()
        return cpu_seconds(tool, text), sum(runs)

    for text in texts:
        rounds = [[timed(tool, text) for tool in tools.values()] for _ in range(given.rounds)]
        for name, (spent, encoding) in zip(tools, map(min, zip(*rounds, strict=True)), strict=True):
            seconds[name] += spent
            inside += encoding
    words, characters = sum(len(text.split()) for text in texts), sum(map(len, texts))
    print(f"{len(texts)} articles, {words} words")
    for name, spent in seconds.items():
        print(f"{name:8} {words / spent:6.0f} words a second, {characters / spent:6.0f} characters")
    print(f"whosays has {seconds['spaCy'] / seconds['whosays']:.2f} of spaCy's speed")
    print(f"{1 - inside / seconds['whosays']:.0%} of its time is outside the encoder")


if __name__ == "__main__":
    main()
