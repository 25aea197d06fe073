"""Each learner on a corpus so small that its result was worked out from the formula."""

from math import log, log2

import numpy as np
import pytest

from whosays import InputError
from whosays.clues.autoslog import rank_patterns
from whosays.clues.bootstrapping import Lexicon, basilisk, meta_bootstrapping
from whosays.clues.collocations import Stream
from whosays.clues.corpus import Marked
from whosays.clues.noun_graph import NounGraph
from whosays.clues.selection import (
    SIZES,
    THRESHOLDS,
    Counts,
    Selection,
    cluster_precisions,
    validated,
)
from whosays.clues.similarity import TripleCounts, triples
from whosays.clues.splits import Part
from whosays.core.span import Span
from whosays.corpus.syntax import Token


def token(word, tag, relation="ROOT", head=0):
    return Token(Span(0, 0), word, word, "", tag, relation, head, "")


def verb_object(verb, noun):
    return [token(verb, "VBP"), token(noun, "NN", "dobj")]


def noun_adjective(noun, adjective):
    return [token(noun, "NN"), token(adjective, "JJ", "amod")]


def scores(findings):
    return [(str(found.clue), pytest.approx(found.figures["score"])) for found in findings]


def test_autoslog_ranks_by_relevance_times_log_frequency():
    counts = {"praise": (3, 1), "condemn": (2, 0), "say": (2, 6), "eat": (1, 0)}
    sentences = [
        Marked("d", verb_object(verb, "it"), [mark, mark])
        for verb, (relevant, other) in counts.items()
        for mark in [True] * relevant + [False] * other
    ]
    expected = [("praise <dobj>", 3 / 4 * 2), ("condemn <dobj>", 1), ("say <dobj>", 2 / 8 * 3)]
    assert scores(rank_patterns(sentences, 0, 0)) == expected
    assert scores(rank_patterns(sentences, 1, 0)) == expected[:1]
    assert scores(rank_patterns(sentences, 0, 0.8)) == expected[1:2]


OBJECTS = {
    "voice": "fear doubt hope anger anger",
    "share": "doubt hope joy",
    "feel": "fear anger joy wind",
    "measure": "wind rain",
}


def lexicon_of(objects=OBJECTS, seeds=("fear", "doubt", "hope"), min_count=1):
    sentences = [verb_object(v, noun) for v, nouns in objects.items() for noun in nouns.split()]
    return Lexicon(NounGraph(sentences), seeds, min_count)


def grown(lexicon, step, rounds, review=None):
    lexicon.grow("noun", step, range(rounds), review)
    return scores(lexicon.findings)


def test_a_pattern_scores_f_over_n_times_log_f():
    lexicon = lexicon_of()  # the patterns are feel, measure, share and voice
    assert lexicon.graph.scores(lexicon.known) == pytest.approx([0, 0, 2 / 3, 3 / 4 * log2(3)])


def test_basilisk_scores_by_the_mean_over_all_patterns():
    assert grown(lexicon_of(), basilisk, 2) == [
        ("anger", (log2(4) + log2(2)) / 2),
        ("joy", (log2(3) + log2(2)) / 2),
        ("wind", (log2(2) + log2(1)) / 2),
        ("rain", log2(2)),  # only in the second round, once "wind" is known
    ]
    assert [word for word, _ in grown(lexicon_of(min_count=3), basilisk, 2)] == ["anger"]


def test_basilisk_pools_twenty_patterns_and_one_more_each_round_and_adds_five():
    lexicon = lexicon_of({f"to{x}": f"fear hope {x}" for x in "abcdefghijklmnopqrstuvwxyz"})
    assert [len(basilisk(lexicon, done)[0]) for done in range(3)] == [20, 21, 22]
    assert [word for word, _ in grown(lexicon, basilisk, 2)] == list("abcdefghij")


def test_meta_bootstrapping_sums_over_the_patterns_of_its_inner_loop():
    # The loop takes voice, share, feel (which by then knows three of four), and measure.
    voice, share, feel, measure = 3 / 4 * log2(3), 2 / 3, 3 / 4 * log2(3), 0
    lexicon = lexicon_of()
    assert grown(lexicon, meta_bootstrapping, 1) == [
        ("anger", 2 + 0.01 * (voice + feel)),
        ("joy", 2 + 0.01 * (share + feel)),
        ("wind", 2 + 0.01 * (feel + measure)),
        ("rain", 1 + 0.01 * measure),
    ]
    assert scores(lexicon.pattern_findings("pattern"))[2:] == [
        ("share <dobj>", log2(3)),
        ("measure <dobj>", 1),
    ]


def test_meta_bootstrapping_forgets_all_but_five_nouns():
    lexicon = lexicon_of({"voice": "fear hope a b c d e f g"})
    first, second = 1 + 0.01 * 2 / 9, 1 + 0.01 * 7 / 9 * log2(7)
    expected = [(word, first) for word in "abcde"] + [(word, second) for word in "fg"]
    assert grown(lexicon, meta_bootstrapping, 2) == expected


@pytest.mark.parametrize("step", [basilisk, meta_bootstrapping])
def test_a_rejected_word_is_not_asked_again_and_leads_nowhere(step):
    asked = []

    def review(proposal):
        asked.append(proposal.word)
        return proposal.word not in ("wind", "rain")

    lexicon = lexicon_of()
    assert [word for word, _ in grown(lexicon, step, 3, review)] == ["anger", "joy"]
    assert len(asked) == len(set(asked)) and lexicon.described()["rejected"] == asked[2:]
    assert step is meta_bootstrapping or "rain" not in asked
    assert grown(lexicon_of(), step, 3, lambda proposal: None) == []


def test_seeds_that_never_occur_are_named():
    with pytest.raises(InputError, match=r"no seed occurs .*\(greed, spite\)"):
        lexicon_of(seeds=["greed", "spite"])
    assert lexicon_of(seeds=["greed", "fear"]).described()["absent_seeds"] == ["greed"]


def test_lins_similarity_counts_only_positive_information():
    counts = TripleCounts()
    for pair in ["story odd", "idea odd", "car odd", "story bizarre", *["car red"] * 4]:
        for triple in triples(noun_adjective(*pair.split())):
            counts.add(*triple)
    counts.add(("tell", "verb"), "dobj", ("story", "noun"))  # another relation changes nothing
    odd_story, odd_idea, bizarre_story = log(8 / (3 * 2)), log(8 / (3 * 1)), log(8 / (1 * 2))
    # "Red" shares only "car" with "odd", whose information there is log(8 / 15).
    similarity = (odd_story + bizarre_story) / (odd_story + odd_idea + bizarre_story)
    assert scores(counts.similar_to("odd", None, 9)) == [("bizarre", similarity)]
    assert scores(counts.similar_to("bizarre", "adj", 9)) == [("odd", similarity)]
    with pytest.raises(InputError, match="no verb 'odd'"):
        counts.similar_to("odd", "verb", 9)


def test_the_grid_gives_what_figure_2_6_gives_line_by_line():
    random, size = np.random.default_rng(0), 150
    neighbours = np.full((size, 40), -1)
    for word in range(size):
        others = random.permutation(np.delete(np.arange(size), word))[: random.integers(5)]
        neighbours[word, : len(others)] = others
    rates = random.random(size) ** 4
    training, validation = (
        Counts(frequency, random.binomial(frequency, rates))
        for frequency in random.integers(0, 6, (2, size))
    )

    def measured(counts, words):
        frequency, subjective = (sum(column[word] for word in words) for column in counts)
        return subjective / max(1, frequency), frequency

    expected = set()
    for n in SIZES:
        clusters = [{s, *neighbours[s, :n]} - {-1} for s in range(size) if training.frequency[s]]
        precisions = [measured(training, cluster)[0] for cluster in clusters]
        for threshold in THRESHOLDS:
            kept = (c for c, p in zip(clusters, precisions, strict=True) if p > threshold)
            retained = set().union(*kept)
            precision, frequency = measured(validation, retained)
            if precision >= 0.28 and frequency >= 100:
                expected |= retained
    chosen = validated(cluster_precisions(neighbours, training), THRESHOLDS, validation, 0.28, 100)
    assert set(np.flatnonzero(chosen)) == expected and 0 < len(expected) < size


def test_selection_reaches_unseen_words_and_learns_nothing_from_the_test_set():
    def document(name, *pairs):
        pairs = [*pairs, *["car red"] * 9]
        return [Marked(name, noun_adjective(*p.split()), ["car" not in p] * 2) for p in pairs]

    # Only c has "bizarre", which shares a noun with "odd", and "vile", which shares none.
    sentences = [
        *document("a", "story odd"),
        *document("b", "story odd"),
        *document("c", "story bizarre", "lie vile"),
    ]
    selection = Selection(sentences, [Part(name, [name]) for name in "abc"], "adj")
    findings, sets = selection.run(None, 1)
    assert sets[2] == {
        "set": "c",
        "documents": 1,
        "clues": 2,
        "frequency": 1,
        "precision": 1,
        "gain": round(1 - 2 / 11, 3),
        "baseline": round(2 / 11, 3),
        "precision_of_all": round(2 / 11, 3),
    }
    assert [str(found.clue) for found in findings] == ["odd", "bizarre", "vile"]
    with pytest.raises(InputError, match=r"had 100 instances and a precision of 0\.28"):
        selection.run(None, 100)


def collocations(*texts, slots=False, min_precision=0.1):
    """Words in capitals are in subjective elements."""
    sentences = [
        Marked("d", [token(w.lower(), "NN") for w in words], [w.isupper() for w in words])
        for words in map(str.split, texts)
    ]
    findings = Stream(sentences).collocations(slots, min_precision, 1)
    return {str(found.clue): found.figures["precision"] for found in findings}


def test_a_collocation_must_beat_its_parts():
    # "a b" is subjective once in two, which beats b and c but not a.
    assert collocations("A B", "A b", "B C", "b", "b", "c") == {
        "a": 1,
        "b": 2 / 5,
        "c": 1 / 2,
        "b c": 1,
    }
    # "a b c" equals "a b", and passes by the other way of cutting it.
    assert collocations("A B C", "a", "b c") == dict.fromkeys("abc", 1 / 2) | {
        "a b": 1,
        "a b c": 1,
    }
    assert "a b c" not in collocations("A B C", "a", "b", "c")
    assert collocations("A B C D", "a b c", "b c d")["a b c d"] == 1


def test_a_collocation_needs_a_precision_over_a_tenth_and_crosses_no_punctuation():
    assert collocations("A", *["a"] * 9, "B", *["b"] * 8) == {"b": 1 / 9}
    assert set(collocations("A , B", "a", "b")) == {"a", "b"}
    assert collocations("A", "a", "a", "B", "B", "b", min_precision=None) == {"b": 2 / 3}


def test_unique_words_share_a_slot():
    found = collocations("SO DAFT", "SO VILE", "so", "so", "table", slots=True)
    assert found == {"[unique noun]": 2 / 3, "so [unique noun]": 1}
