import json

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

import whosays
from whosays.experiments.word_clusters import passages, two_phase


def test_passages_are_whole_sentences_that_overlap_by_half():
    text = " ".join(f"Sentence {n:02} " + "is long " * 10 + "and ends." for n in range(20))
    found = passages(text)
    assert [span.of(text)[9:11] for span in found] == ["00", "04", "08", "12"]
    assert all(800 <= span.end - span.start < 902 for span in found) and found[-1].end == len(text)


@pytest.mark.parametrize(("tight", "method"), [(-1, "complete"), (2, "average")])
def test_each_phase_matches_scipy(tight, method):
    distances = np.random.default_rng(3).random(66)
    labels = hierarchy.fcluster(hierarchy.linkage(distances, method), 3, "maxclust")
    wanted = sorted(np.flatnonzero(labels == label).tolist() for label in set(labels))
    assert sorted(two_phase(1 - squareform(distances), 3, tight)) == wanted


def test_no_cluster_passes_two_thirds():
    similarity = np.ones((12, 12))
    similarity[10:], similarity[:, 10:] = 0, 0
    assert max(map(len, two_phase(similarity, 3, 0.2))) == 8


def test_a_key_is_scored(sample, tmp_path):
    question = "Was the election in Marovia fair?"
    answers = [answer.to_dict() for answer in sample.ask(question).answers]
    flipped = [a | {"answer": "yes" if a["answer"] == "no" else "no"} for a in answers]
    keys = [json.dumps({"question": question, "segments": key}) for key in (answers, flipped)]
    (tmp_path / "key.jsonl").write_text("\n".join(keys))
    right, wrong = sample.evaluate(tmp_path / "key.jsonl")
    assert right["answers"]["f1"] == right["seeded"]["whosays"]["precision"] == 1
    assert wrong["answers"]["f1"] < 0.2
    documents = len({answer["document"] for answer in answers})
    for tables, size in (
        (right["best_passages"], documents),
        (right["retrospective"], len(answers)),
    ):
        for table in tables.values():
            assert sum(sum(row.values()) for row in table.values()) == size
    (tmp_path / "key.jsonl").write_text('{"question": "Why?", "segments": [{"document": "x"}]}')
    with pytest.raises(whosays.InputError, match="line 1: a key needs"):
        sample.evaluate(tmp_path / "key.jsonl")
