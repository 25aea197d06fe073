import csv
import gzip
import json
from itertools import islice

import numpy as np
import pytest

import whosays

pytest.importorskip("torch", reason="the train extra is not installed")

from whosays.training.documents.hostile_texts import read_comments, read_messages
from whosays.training.documents.regression import figures
from whosays.training.run import train_model


def test_floors_hold_on_a_slice_of_the_test_sets(data):
    short = [m for m in read_messages(data) if m.fifth == 0 and len(m.text) < 200][:200]
    chances = np.array([whosays.analyze(message.text).flame for message in short])
    assert figures(np.array([message.flame for message in short]), chances - 0.5)["auc"] > 0.85
    each = [
        c.f1({at for e in whosays.analyze(c.text).flame_elements for at in range(*e.span)})
        for c in read_comments(data, "test")[:100]
    ]
    assert np.mean(each) > 0.55


@pytest.fixture
def little(data, tmp_path, request):
    """A few rows of each corpus, and articles of our own from four sites."""
    (tmp_path / "toxic-spans").mkdir()
    for part in ("train", "trial"):
        name = f"toxic-spans/tsd_{part}.csv"
        with (
            (data / name).open(encoding="utf-8", newline="") as whole,
            (tmp_path / name).open("w", encoding="utf-8", newline="") as cut,
        ):
            csv.writer(cut).writerows(islice(csv.reader(whole), 12))
    short = [m for m in read_messages(data) if len(m.text) < 60]
    messages = [m for flame in (True, False) for m in [m for m in short if m.flame == flame][:20]]
    bodies = {
        "news": "It may rain on day {0}.\n\nOn May {0} it did not, he said.\n\nHe called {0} a fool.",
        "opinion": "We must act on day {0}.\n\nWhat a shame {0} is!\n\nI say no to {0}.",
    }
    articles = [
        {
            "id": f"{genre}{n}",
            "url": f"http://site{n % 4}.org/",
            "genre": genre,
            "text": body.format(n),
        }
        for n in range(1, 9)
        for genre, body in bodies.items()
    ]
    for name, records in (("flames", map(vars, messages)), ("news", articles)):
        (tmp_path / f"{name}.jsonl.gz").write_bytes(
            gzip.compress("\n".join(map(json.dumps, records)).encode())
        )
    uses = "".join(f"news{n}\t0\t21\t3\t6\t1\nnews{n}\t23\t53\t26\t29\t0\n" for n in range(1, 9))
    [header, *_] = (
        (request.config.rootpath / "labels/speculation-cues.tsv").read_text().splitlines()
    )
    (tmp_path / "speculation-cues.tsv").write_text(f"{header}\n{uses}")
    (tmp_path / "messages.tsv").write_text("flame\ttext\n0\tThank you.\n")
    return tmp_path


def test_the_document_model_trains_and_is_used(little):
    folder = train_model("documents", little, little, little / "m", None, 2)
    assert [path.name for path in folder.parent.iterdir()] == ["documents"]
    with pytest.raises(whosays.InputError, match="--overwrite"):
        train_model("documents", little, little, little / "m", None, 2)
    news = whosays.analyze(
        "It may rain on day 9.\n\nOn May 9 it did not, he said.", model=folder.parent
    )
    opinion = whosays.analyze("We must act on day 9.\n\nWhat a shame 9 is!", model=folder.parent)
    assert news.opinion_piece < opinion.opinion_piece
    assert [sentence.speculative for sentence in news.sentences] == [True, False]


def test_the_document_model_takes_no_base(tmp_path):
    with pytest.raises(whosays.InputError, match="leave out --base"):
        train_model("documents", tmp_path, tmp_path, tmp_path / "m", "some/encoder", None)
