"""What keeps whosays quick, by counting work. The times are in benchmarks/."""

import subprocess
import sys

import numpy as np
import pytest

import whosays
from whosays.answers import asking, skimming, yes_no
from whosays.answers.skimming import Stretches, skimmed
from whosays.core.analysis import AnalyzedDocument
from whosays.core.document import Document
from whosays.models.model_folder import ModelFolder
from whosays.models.stance_model import UNREAD, StanceModel
from whosays.pipeline.frame_model import FrameModel
from whosays.pipeline.outline import Outline

QUESTION = "Was the election fair?"
FILLER = [
    f"The number {n} bus left the depot at {n % 12 + 1} o'clock with {n + 9} people on board."
    for n in range(40)
]
ANSWERS = ["Ana Ruiz said the election was not fair.", '"It was rigged from the start," she said.']


def judged(sentences, settings=None):
    text, model = " ".join(sentences), StanceModel()
    read = AnalyzedDocument(Document("d", text), whosays.analyze(text))
    reader = model.reader(QUESTION, "Town news", text, [s.span for s in read.analysis.sentences])
    return skimmed(QUESTION, read, reader, model.folder.settings if settings is None else settings)


@pytest.mark.parametrize("section", [200, 21])
def test_skimming_finds_the_answers_and_passes_over_the_rest(monkeypatch, section):
    monkeypatch.setattr(skimming, "_SECTION", section)
    judgments = judged([*FILLER[:30], *ANSWERS, *FILLER[30:]])
    assert [index for index, one in enumerate(judgments) if one.answering > 0] == [30, 31]
    silent = judged([*FILLER[:30], "The election is on Monday.", *FILLER[30:]])
    assert silent[30] != UNREAD and silent.count(UNREAD) > 20


def test_a_short_text_and_a_model_that_cannot_skim_are_read_whole():
    assert UNREAD not in judged(FILLER[:3]) + judged(FILLER[:20], {})


def test_a_stretch_takes_context_and_must_pay_its_way():
    stretches, logits = Stretches([30] * 9, 100, 0.001), np.full(9, -9.0)
    logits[5] = 0
    stretch, gain = stretches.best(logits, {0: -9})
    assert stretch == range(4, 6) and gain == pytest.approx(0.5 - 0.001 * (92 + 60), abs=0.001)
    assert stretches.best(logits, {5: 0})[1] < 0


@pytest.mark.parametrize("unit", ["Ana Ruiz said that critics fear the plan ", "x", "“ Ana, "])
def test_the_work_on_an_endless_line_is_in_proportion_to_its_length(unit):
    model = FrameModel(ModelFolder("frames"))
    text = (unit * 1_000_000)[:1_000_000]
    sections = list(Outline.of(text).sections())
    assert max(s.sentences[-1].end - s.sentences[0].start for s in sections) < 40_000
    first = next(model.encodings(Outline.of(text[:3000])))
    inputs = model.query(first)[0].inputs(first.layout)
    assert len(inputs["pairs"]) + len(inputs["aims"]) < 60 * 3000


@pytest.mark.parametrize("arguments", [["--help"], ["search", "election"]])
def test_help_and_search_load_no_model(sample, tmp_path, arguments):
    script = (
        "import onnxruntime, tokenizers; from whosays.cli.main import main;"
        "onnxruntime.InferenceSession.__init__ = tokenizers.Tokenizer.from_file = None; main()"
    )
    command = [sys.executable, "-c", script]
    assert subprocess.run([*command, *arguments], cwd=tmp_path, capture_output=True).returncode == 0
    assert subprocess.run([*command, "ask", "Is it?"], cwd=tmp_path, capture_output=True).returncode


@pytest.mark.parametrize("name", ["abacus", "azure"])
def test_a_provider_that_is_absent_or_remote_is_refused(monkeypatch, name):
    monkeypatch.setenv("WHOSAYS_PROVIDER", " CPU ")
    assert ModelFolder("frames").session("links").get_providers() == ["CPUExecutionProvider"]
    monkeypatch.setenv("WHOSAYS_PROVIDER", name)
    with pytest.raises(
        whosays.ModelError, match=rf"'{name}', and this ONNX Runtime has only .*cpu"
    ):
        ModelFolder("frames").session("links")


@pytest.mark.parametrize(("few", "depth", "skims"), [(2, 60, 0), (1, 60, 2), (1, None, 0)])
def test_few_matches_and_a_full_read_are_not_skimmed(holding, monkeypatch, few, depth, skims):
    calls = []
    monkeypatch.setattr(asking, "_FEW_MATCHES", few)
    monkeypatch.setattr(yes_no, "skimmed", lambda *given: calls.append(1) or skimmed(*given))
    collection = holding(" ".join(ANSWERS), "The election is on Monday.")
    assert collection.ask(QUESTION, depth=depth).tally["no"].sources == 1
    assert len(calls) == skims
    collection.ask(QUESTION, depth=1)  # a whole reading does not stand in for a skimmed one
    assert len(calls) == (skims or 2 - few)
