"""The pairs that the attitude model learns from, each with its sign."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from whosays.core.pair import TargetPair
from whosays.core.span import Span
from whosays.training.stance.data import json_lines

Labelled = tuple[str, TargetPair, int]  # a text, a pair in it, and a sign of -1, 0 or 1
_BRACKETED = re.compile(r"\[([^][]+)\](s\b)?")  # the corpus leaves a name's last "s" outside
_DIRECTED = {"0": (0, 0), "1": (1, 0), "2": (0, 1), "3": (-1, 0), "4": (0, -1)}
_SLOT = re.compile(r"\{(holder|target)\}")
_FILLINGS = 8  # of each written sentence


def newsmtsc(path: Path) -> list[Labelled]:
    """How a sentence shows a person, whoever's view it is."""
    return [
        (text, TargetPair(Span(0, len(text)), None, Span(one["from"], one["to"])), sign)
        for record in map(json.loads, path.read_bytes().splitlines())
        for text in [record["sentence_normalized"]]
        for one in record["targets"]
        for sign in [int(one["polarity"] - 4) // 2]
    ]


def directed_sentiment(path: Path) -> list[Labelled]:
    """Each sentence twice: with its first name as the holder, and with its second."""
    found = []
    for line in path.read_text(encoding="utf-8").split("\n"):
        written, *_, label = line.split("\t") if "\t" in line else ("", "")
        parts = _BRACKETED.split(written)
        if len(parts) != 7:  # the sentence has brackets of its own
            continue
        first, second = (parts[at] + (parts[at + 1] or "") for at in (1, 4))
        text = parts[0] + first + parts[3] + second + parts[6]
        one = Span(len(parts[0]), len(parts[0] + first))
        other = Span(one.end + len(parts[3]), len(text) - len(parts[6]))
        whole, (forward, back) = Span(0, len(text)), _DIRECTED[label.strip()]
        found += [
            (text, TargetPair(whole, one, other), forward),
            (text, TargetPair(whole, other, one), back),
        ]
    return found


def written(path: Path) -> list[Labelled]:
    """Sentences with slots, each filled several ways from the lists in the same file."""
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    fillers = {row[1]: row[2].split("|") for row in rows if row[0] == "list"}
    random = Random(0)
    return [
        (*_filled(sentence, random.choice(fillers["holder"]), random.choice(fillers[kind])), sign)
        for label, kind, sentence in (row for row in rows if row[0] in ("-1", "0", "1"))
        for sign in [int(label)] * _FILLINGS
    ]


def _filled(sentence: str, holder: str, target: str) -> tuple[str, TargetPair]:
    text, spans = "", {}
    for at, part in enumerate(_SLOT.split(sentence)):
        if at % 2:
            words = holder if part == "holder" else target
            spans[part] = Span(len(text), len(text + words))
            part = words[0].upper() + words[1:] if text in ("", "“") else words
        text += part
    return text, TargetPair(Span(0, len(text)), spans.get("holder"), spans["target"])


def labelled_news(path: Path, news: Path, split: str) -> Iterator[Labelled]:
    """Pairs that the frame model found in real articles. The labels hold offsets, and no text."""
    rows = [row for row in map(json.loads, path.read_bytes().splitlines()) if row["split"] == split]
    wanted = {row["document"] for row in rows}
    texts = {one["id"]: one["text"] for one in json_lines(news) if one["id"] in wanted}
    for row in rows:
        sentence, holder, target = Span(*row["sentence"]), row["holder"], Span(*row["target"])
        yield (
            texts[row["document"]],
            TargetPair(sentence, holder and Span(*holder), target),
            row["sign"],
        )
