import json
import math
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import whosays
from whosays.core.span import Span
from whosays.models.model_folder import ModelFolder
from whosays.models.stance_model import StanceModel, _Windows
from whosays.models.tokens import Chunk
from whosays.pipeline.sentences import split_sentences

QUESTION = "Was the election fair?"
FILLER = [
    f"The number {n} bus left the depot at {n % 12 + 1} o'clock with {n + 9} people on board."
    for n in range(20)
]
ANSWERS = ["Ana Ruiz said the election was not fair.", '"It was rigged from the start," she said.']


def judged(sentences, threshold=None):
    text = " ".join(sentences)
    found = StanceModel().judge(QUESTION, "Town news", text, split_sentences(text), threshold)
    return {judgment.span.of(text): judgment for judgment in found}


def test_the_judge_reads_only_around_what_the_screen_passes():
    found = judged([*FILLER[:12], *ANSWERS, *FILLER[12:]])
    assert [text for text, judgment in found.items() if judgment.answering > 0] == ANSWERS
    assert FILLER[11] in found and len(found) <= 5
    assert judged(FILLER[:6]) == {}
    assert list(judged(FILLER[:6], -math.inf)) == FILLER[:6]


@given(st.lists(st.tuples(st.integers(1, 96), st.booleans()), min_size=1, max_size=30))
def test_windows_fit_and_hold_every_wanted_chunk(chunks):
    parts = [Chunk(n, [5] * size, [Span(0, 1)] * size) for n, (size, _) in enumerate(chunks)]
    windows, wanted = _Windows([5] * 20, [5] * 20, parts), [n for n, c in enumerate(chunks) if c[1]]
    assert [n for stretch in windows.all() for n in stretch] == list(range(len(parts)))
    around = list(windows.around(wanted))
    assert set(wanted) <= {n for stretch in around for n in stretch}
    assert all(sum(chunks[n][0] + 1 for n in stretch) <= 148 for stretch in around)


def test_a_model_with_no_screen_is_refused_with_the_remedy(tmp_path):
    (tmp_path / "stance").mkdir()
    shutil.copy(ModelFolder("stance").path / "tokenizer.json", tmp_path / "stance")
    (tmp_path / "stance/settings.json").write_text(json.dumps({"cuts": {}}))
    with whosays.Collection(tmp_path / "c.db", model=tmp_path) as collection:
        collection.add_records([{"text": ANSWERS[0]}])
        with pytest.raises(whosays.ModelError, match="whosays train stance"):
            collection.ask(QUESTION)
