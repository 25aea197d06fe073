"""One very long line: python benchmarks/speed_long_line.py DATA [CHARACTERS...]

CPU seconds and peak memory of `whosays analyze`, on news joined into one line, with its
punctuation and without. For Linux.
"""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def news_line(data, size):
    words, length = [], 0
    with gzip.open(Path(data, "news.jsonl.gz")) as file:
        while length < 2 * size:
            text = json.loads(next(file))["text"]
            words += text.split()
            length += len(text)
    return " ".join(words)


def analyzed(text):
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".txt") as file:
        file.write(text)
        file.flush()
        command = [sys.executable, "-m", "whosays", "analyze", file.name, "--json"]
        _, status, used = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit("whosays failed")
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


def main(data, *sizes):
    for size in map(int, sizes or [100_000, 1_000_000]):
        line = news_line(data, size)
        for shape, text in (("one line", line), ("no punctuation", re.sub(r"[^\w ]", "", line))):
            seconds, megabytes = analyzed(text[:size])
            print(f"{shape:15} {size:9,}: {seconds:5.1f} s, {megabytes:4.0f} MB", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
