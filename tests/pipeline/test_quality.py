"""Floors on a slice of real data, a few points under the shipped models' own figures."""

import pytest

import whosays
from whosays.core.scores import scores
from whosays.formats.annotated.mpqa import parse_annotations
from whosays.formats.annotated.mpqa_frames import marked_frames

KINDS = {
    "on": (
        {"direct-subjective", "objective-speech"},
        {"direct-subjective", "objective-speech-event"},
    ),
    "direct": ({"direct-subjective"}, {"direct-subjective"}),
    "expressive": ({"expressive"}, {"expressive-subjectivity"}),
}


@pytest.fixture(scope="module")
def dev_slice(data):
    pairs = []
    for name in (data / "mpqa-splits/dev.txt").read_text().split()[::4]:
        path = data / "mpqa-2.0/man_anns" / name / "gateman.mpqa.lre.2.0"
        gold = marked_frames(parse_annotations(path.read_text("latin-1"), path))
        found = whosays.analyze((data / "mpqa-2.0/docs" / name).read_bytes().decode()).frames
        spoken = [frame for frame in gold if "implicit" not in frame.annotation.features]
        pairs.append(([frame for frame in found if not frame.implicit], spoken))
    return pairs


@pytest.mark.parametrize(("name", "floor"), [("on", 0.83), ("direct", 0.78), ("expressive", 0.65)])
def test_spans(dev_slice, name, floor):
    ours, theirs = KINDS[name]
    right, recalled = [], []
    for frames, marked in dev_slice:
        found = [frame.span for frame in frames if frame.kind in ours]
        gold = [frame.annotation.span for frame in marked if frame.annotation.kind in theirs]
        right += [any(map(span.overlaps, gold)) for span in found]
        recalled += [any(map(span.overlaps, found)) for span in gold]
    assert scores(sum(right), len(right), sum(recalled), len(recalled))["f1"] >= floor


def test_depth_of_chains(dev_slice):
    same = [
        len(frame.source) == len(gold.chain)
        for frames, marked in dev_slice
        for gold in marked
        for frame in frames
        if frame.span == gold.annotation.span
    ]
    assert sum(same) / len(same) >= 0.8


def test_stance(data, empty, tmp_path):
    empty.add(data / "mpqa-2.0")
    first = (data / "procon/questions.jsonl").read_text().splitlines()[0]
    (tmp_path / "key.jsonl").write_text(first)
    [report] = empty.evaluate(tmp_path / "key.jsonl", depth=40)
    assert report["answers"]["f1"] >= 0.55
