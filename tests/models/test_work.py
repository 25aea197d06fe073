"""What keeps whosays quick, by counting work. The times are in benchmarks/."""

import subprocess
import sys

import pytest

import whosays
from whosays.models.model_folder import ModelFolder
from whosays.pipeline.frame_model import FrameModel
from whosays.pipeline.outline import Outline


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
