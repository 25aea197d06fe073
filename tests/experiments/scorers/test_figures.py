"""Each scorer on a case small enough to work out by hand."""

import json

import pytest

from whosays.core.analysis import Agent, Analysis, Frame, Sentence
from whosays.core.document import Annotation
from whosays.core.span import Span
from whosays.experiments.keys import SidedPassage
from whosays.experiments.scorers.answers import AnswerScorer, reciprocal_rank
from whosays.experiments.scorers.frames import FrameScorer, GoldDocument
from whosays.experiments.scorers.speakers import read_speakers, score_speakers
from whosays.experiments.scorers.wordings import Wordings, score_wordings


def passage(start, end, answer, name="Ana Ruiz", country="MX"):
    source = {"name": name, "type": "government", "country": country}
    return {"document": "d", "start": start, "end": end, "answer": answer, "source": source}


def segment(start, end, answer, name):
    return SidedPassage("d", Span(start, end), answer, name, "government", "MX")


def test_frames():
    text = "Ana fears the flood. Bo said it rains. Filed by wire."
    ana, fears, flood, bo, said, filed = (
        Span(text.index(words), text.index(words) + len(words))
        for words in ("Ana", "fears", "the flood", "Bo", "said", "Filed")
    )
    feared = {"nested-source": "w,ana", "intensity": "extreme", "polarity": "uncertain-negative"}
    marks = [
        ("agent", ana, {"id": "ana"}),
        ("agent", bo, {"id": "bo"}),
        ("direct-subjective", fears, feared | {"attitude-link": "a"}),
        ("attitude", fears, {"id": "a", "target-link": "t"}),
        ("target", flood, {"id": "t"}),
        ("objective-speech-event", Span(said.start, said.end + 1), {"nested-source": "w,bo"}),
    ]
    sentences = [Span(0, 20), Span(21, 38)]
    gold = GoldDocument(text, [Annotation("1", *mark) for mark in marks], sentences)
    by_ana, wide = ("writer", "a1"), Span(fears.start, flood.end)
    frames = (
        Frame("direct-subjective", wide, by_ana, 1, False, ana, (ana,), "negative", "high"),
        Frame("objective-speech", said, by_ana, 1),
        Frame("direct-subjective", filed, by_ana, 1),  # outside the corpus's sentences
    )
    agents = (Agent("a1", "Ana", "individual", (ana,)),)
    scorer = FrameScorer()
    scorer.add(
        Analysis("d", text, tuple(Sentence(s, True) for s in sentences), agents, frames), gold, True
    )
    assert {name: points for name, points in scorer.figures().items() if points} == {
        **dict.fromkeys(["on", "direct", "holder", "polarity", "intensity"], 100),
        **dict.fromkeys(["on_exact", "subjectivity", "source", "chain"], 50),
    }


def test_answers():
    key = [segment(0, 50, "yes", "Ana Ruiz"), segment(100, 150, "no", "Bo Lind")]
    answers = [
        passage(0, 40, "yes", "President Ruiz", "US"),
        passage(30, 50, "yes"),  # overlaps the one above, and is not counted again
        passage(100, 150, "yes", "Bo Lind"),
        passage(100, 701, "no", "Bo Lind"),  # too long to be right
    ]
    scorer = AnswerScorer()
    scorer.add({"answers": answers, "positions": answers[1:3]}, key)
    assert scorer.figures() == pytest.approx(
        {"f1": 40, "precision": 100 / 3, "top20": 5, "minority": None, "balance": 250 / 3}
        | {"side": 50, "source": 100, "country": 0, "roster": 50, "roster_size": 2}
    )
    assert reciprocal_rank({"answers": answers[::-1]}, key[1:]) == 50
    assert reciprocal_rank({"answers": answers[:2]}, key[1:]) == 0


def test_wordings():
    sides = {"fair": ["yes", "no"], "free": ["yes", "yes"], "rigged": ["no", "yes"], "moon": ["no"]}

    def ask(question):
        return {
            "answers": [passage(0, 9, *pair) for pair in zip(sides[question], "AB", strict=False)]
        }

    items = [
        Wordings("fair", ["free"], "rigged"),
        Wordings("moon", [], None),
        Wordings("fair", [], None),
    ]
    assert score_wordings(items, ask) == {"steady": 50, "same": 75, "silent": 50}


def test_speakers(tmp_path):
    ana = {"name": "Ana Ruíz Jr.", "person": True, "type": "government", "country": "MX"}
    ana |= {"party": "Democratic", "sentences": [[0, 10], [20, 30], [40, 50], [60, 70]]}
    (tmp_path / "key").write_text(json.dumps({"document": "d", "speakers": [ana]}))
    source = {"id": "1", "name": "Ruiz", "type": "government", "country": None, "party": "Democrat"}
    sources = {0: source, 20: source | {"id": "2"}, 40: source | {"name": "Bo Lind"}}
    said = [
        {"document": "d", "start": at, "end": at + 10, "source": s} for at, s in sources.items()
    ]
    assert score_speakers(said, read_speakers(tmp_path / "key")) == pytest.approx(
        {"speaker": 50, "name": 0, "type": 100, "country": 0, "no_wrong_country": 100}
        | {"party": 100, "linking": 200 / 3}
    )
