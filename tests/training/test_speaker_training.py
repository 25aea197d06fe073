import gzip
import json

import pytest

from whosays.core.errors import InputError
from whosays.pipeline.analyzer import Analyzer

pytest.importorskip("sklearn")
from whosays.training.speakers.recipe import train_speakers

SAID = ["“The toll is unfair to all of us,” she said.", "“The bridge is safe,” Peter Rook said."]
TEXT = "Anna Vale met Mary Lund on Monday. " + "\n\n".join(SAID)


def offsets(part):
    return [[TEXT.index(part), TEXT.index(part) + len(part)]]


def trained(folder, her_name, articles=("a", "b", "c", "d", "e", "f")):
    speakers = [
        {"names": offsets(name), "sentences": offsets(sentence)}
        for name, sentence in zip((her_name, "Rook"), SAID, strict=True)
    ]
    rows = ({"document": d, "held_out": d == "a", "speakers": speakers} for d in "abcdef")
    (folder / "speakers.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    with gzip.open(folder / "news.jsonl.gz", "wt") as news:
        news.writelines(json.dumps({"id": name, "text": TEXT}) + "\n" for name in articles)
    (folder / "speakers").mkdir()
    train_speakers(folder, folder, folder / "speakers")
    return Analyzer(folder)


@pytest.mark.parametrize("her_name", ["Vale", "Lund"])
def test_the_model_learns_what_its_labels_say(tmp_path, her_name):
    analyzer = trained(tmp_path, her_name)
    analysis = analyzer.analyze(TEXT, "d")
    [unfair] = [f for f in analysis.frames if "unfair" in f.span.of(TEXT) and not f.implicit]
    assert her_name in analysis.names(unfair.source)[-1]
    assert analyzer.layer != Analyzer().layer


def test_missing_articles_are_refused(tmp_path):
    with pytest.raises(InputError, match="lacks 5"):
        trained(tmp_path, "Vale", articles=["a"])
