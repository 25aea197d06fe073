"""The benchmarks from end to end, on a data folder of one invented document."""

import gzip
import json

import pytest
from click.testing import CliRunner

import whosays
from whosays.cli.main import cli

TEXT = '"The election was free and fair," President Ana Ruiz said.'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    whole, said, ruiz = f"0,{len(TEXT)}", TEXT.index("said"), TEXT.index("President")
    segment = {"document": "a/1", "start": 0, "end": len(TEXT), "answer": "yes", "source": "Ruiz"}
    files = {
        "mpqa-2.0/docs/a/1": TEXT,
        "mpqa-2.0/doclist.attitudeSubset": "",
        "mpqa-2.0/man_anns/a/1/gatesentences.mpqa.2.0": f"1\t{whole}\tstring\tGATE_sentence",
        "mpqa-2.0/man_anns/a/1/gateman.mpqa.lre.2.0": f'1\t{said},{said + 4}\tstring\tGATE_direct-subjective\tnested-source="w,r"\n'
        f'2\t{ruiz},{said - 1}\tstring\tGATE_agent\tid="r"',
        "mpqa-splits/dev.txt": "a/1",
        "procon/questions.jsonl": json.dumps(
            {"question": "Was the election fair?", "segments": [segment]}
        ),
    }
    for name, content in files.items():
        (tmp_path / "data" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "data" / name).write_text(content)
    return tmp_path / "data"


def test_a_collection_is_kept_between_runs(folder, empty):
    frames = empty.benchmark("frames", folder).figures
    assert frames["on"] == frames["source"] == 100 and frames["polarity"] is None
    answers = empty.benchmark("answers", folder)
    assert answers.documents == 1 and answers.figures["f1"] == answers.figures["source"] == 100


def test_speakers(folder, empty):
    article = {"id": "n1", "text": TEXT, "title": "Vote", "date": "2015-03-09", "outlet": "Dawn"}
    (folder / "news.jsonl.gz").write_bytes(gzip.compress(json.dumps(article).encode()))
    ruiz = {"name": "Ana Ruiz", "person": True, "type": None, "country": None, "party": None}
    key = {"document": "n1", "speakers": [ruiz | {"sentences": [[0, len(TEXT)]]}]}
    (folder / "speakers.jsonl").write_text(json.dumps(key))
    figures = empty.benchmark("speakers", folder).figures
    assert figures["speaker"] == figures["name"] == figures["linking"] == 100


def test_the_users_collection_is_left_alone(folder, holding):
    collection = holding("A text of the user's own.")
    shown = CliRunner().invoke(cli, ["evaluate", "--benchmark", "answers", "data"])
    assert "Was the election" in shown.stdout and "100.0" in shown.stdout
    with pytest.raises(whosays.InputError, match="other documents"):
        collection.benchmark("frames", folder)
    assert len(collection) == 1


@pytest.mark.parametrize(
    ("name", "inner", "message"),
    [
        ("frame", "", "use one of: frames"),
        ("frames", "procon", "no MPQA corpus"),
        ("wordings", "", "wordings.jsonl: cannot be read"),
    ],
)
def test_what_is_missing_is_named(folder, empty, name, inner, message):
    with pytest.raises(whosays.InputError, match=message):
        empty.benchmark(name, folder / inner)
    assert not empty.path.exists()
