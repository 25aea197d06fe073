from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whosays.annotation.overlap import overlapping_pairs
from whosays.core.progress import silent
from whosays.core.span import Span
from whosays.experiments.learning import neighbours
from whosays.experiments.learning.classifiers import Learner, folds_of
from whosays.experiments.learning.instances import Instance

SPANS = st.lists(st.builds(lambda a, n: Span(a, a + n), st.integers(0, 20), st.integers(1, 8)))


@given(SPANS, SPANS)
def test_the_sweep_finds_every_overlap_once(left, right):
    wanted = [(i, j) for i, a in enumerate(left) for j, b in enumerate(right) if a.overlaps(b)]
    assert sorted(overlapping_pairs(left, right)) == wanted


@pytest.mark.parametrize("shares", [(0.9, 0.1), (0.2, 0.5, 0.3)])
def test_the_pruned_search_equals_the_full_one(shares, monkeypatch):
    monkeypatch.setattr(neighbours, "_EXAMPLES_AT_ONCE", 37)
    random = np.random.default_rng(1)
    examples, rows = random.integers(0, 4, (500, 6)), random.integers(0, 5, (300, 6))
    rows[:20, 0] += 256  # must not wrap round to a known code
    labels = random.choice(len(shares), 500, p=shares)
    sizes, wanted = Counter(labels), []
    for row in rows:
        shared = (examples == row).sum(axis=1)
        votes = Counter(labels[shared == shared.max()])
        wanted.append(max(votes, key=lambda label: (votes[label], sizes[label])))
    assert list(neighbours.NearestNeighbour().fit(examples, labels).predict(rows)) == wanted
    assert len(set(wanted)) == len(shares)


def test_folds_are_even_whatever_the_order():
    documents = [f"d{number}" for number in range(25)]
    folds = folds_of(documents * 2, 10)
    assert folds == folds_of(documents[::-1], 10) and set(Counter(folds.values()).values()) == {
        2,
        3,
    }


def test_no_document_teaches_its_own_classifier():
    """Each document has a label of its own, which only a leak could give away."""
    rows = [
        Instance(name, Span(i, i + 1), {"word": name}, name) for name in "abcd" for i in range(3)
    ]
    for algorithm in ("naive-bayes", "neighbours"):
        learner = Learner(algorithm, rows)
        assert learner.labels(rows) == [row.label for row in rows]
        verdicts = learner.out_of_fold(2, silent)
        assert not any(verdict == row.label for verdict, row in zip(verdicts, rows, strict=True))


def test_numbers_are_learned_by_their_size():
    rows = [Instance(f"d{n % 5}", Span(0, 1), {"size": n}, str(n >= 50)) for n in range(100)]
    new = [Instance("e", Span(0, 1), {"size": size}, None) for size in (-3, 20.5, 77.5, 1e6)]
    assert Learner("neighbours", rows).labels(new) == ["False", "False", "True", "True"]
