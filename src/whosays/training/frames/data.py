"""Reads MPQA's manual annotations as training texts for the frame model."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from whosays.core.document import Annotation
from whosays.core.span import Span
from whosays.formats.annotated.mpqa import parse_annotations
from whosays.formats.annotated.mpqa_frames import (
    MarkedFrame,
    is_subjective,
    marked_frames,
    marked_mentions,
)
from whosays.pipeline.sentences import split_sentences

_EXCERPT = 3600  # characters; a longer document is split into excerpts


@dataclass(frozen=True)
class GoldText:
    """All spans count from `offset` characters before the start of `text`."""

    text: str
    offset: int
    sentences: list[tuple[Span, bool]]
    frames: list[MarkedFrame]
    mentions: list[tuple[Span, set[str]]]
    agent_types: dict[str, str]
    has_attitudes: bool  # elsewhere they are unmarked, not absent


def training_texts(data: Path, labels: Path) -> Iterator[GoldText]:
    corpus = data / "mpqa-2.0"
    with_attitudes = set((corpus / "doclist.attitudeSubset").read_text().split())
    types: dict[str, dict[str, str]] = defaultdict(dict)
    with (labels / "agent-types.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            types[row["document"]][row["agent"]] = row["type"]
    for name in (data / "mpqa-splits/train.txt").read_text().split():
        yield from excerpts(_read(corpus, name, name in with_attitudes, types[name]))


def _read(corpus: Path, name: str, has_attitudes: bool, types: dict[str, str]) -> GoldText:
    def layer(file: str) -> tuple[Annotation, ...]:
        path = corpus / "man_anns" / name / file
        return parse_annotations(path.read_text("latin-1"), path)

    marked = layer("gateman.mpqa.lre.2.0")
    spans = [sentence.span for sentence in layer("gatesentences.mpqa.2.0")]
    sentences = [(span, is_subjective(span, marked)) for span in spans]
    text = (corpus / "docs" / name).read_bytes().decode()
    return GoldText(
        text, 0, sentences, marked_frames(marked), marked_mentions(marked), types, has_attitudes
    )


def excerpts(gold: GoldText) -> Iterator[GoldText]:
    parts = -(-len(gold.text) // _EXCERPT)
    for _, group in groupby(
        split_sentences(gold.text), lambda s: s.start * parts // len(gold.text)
    ):
        sentences = list(group)
        span = Span(sentences[0].start, sentences[-1].end)
        if any(span.overlaps(annotated) for annotated, _ in gold.sentences):
            yield replace(gold, text=span.of(gold.text), offset=span.start)
