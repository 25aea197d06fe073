import json

import pytest
from click.testing import CliRunner

import whosays
from whosays import InputError, Scope
from whosays.cli.clues import clues
from whosays.clues.labels import Labels
from whosays.core.document import Annotation
from whosays.core.span import Span
from whosays.lexicon.tff import load_clues, parse_tff
from whosays.store.layers import get_layer, put_layer

OPINION = "We felt fear. We felt hope. We felt anger. This is a vile plan."
NEWS = "Workers built a road. Workers built a bridge. The plan has a map."
BY_GENRE = Labels(positive={"genre": "opinion"})
PLAN = {"mine": parse_tff("type=a word1=plan\ntype=b word1=plan\ntype=b word1=vile", "mine")}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Three outlets with an opinion piece and a report each, and a text with no genre."""
    with whosays.Collection(tmp_path_factory.mktemp("clues") / "clues.db") as collection:
        collection.add_records(
            {"id": f"{genre}-{outlet}", "text": text, "genre": genre, "outlet": outlet}
            for outlet in "ABC"
            for genre, text in (("opinion", OPINION), ("news", NEWS))
        )
        collection.add_records(
            [{"id": "other", "text": "I utterly despise this disgraceful plan."}]
        )
        vile = Span(OPINION.index("vile"), OPINION.index(" plan"))
        element = Annotation("1", "subjective-element", vile, {"types": "e-", "strengths": "3"})
        put_layer(collection._database, "opinion-A", "manual/ana", [element])
        yield collection


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, stdin=None):
        words = list(map(str, arguments))
        return CliRunner().invoke(clues, words, input=stdin, catch_exceptions=False)

    return invoke


def test_evaluation_against_documents(corpus):
    report = corpus.clues.evaluate(PLAN, labels=BY_GENRE, by="clue").to_dict()
    baseline = 14 / (14 + 13)
    assert (report["baseline"], report["documents_read"]) == (round(baseline, 3), 6)
    assert report["notes"] == ["Documents left out for lack of a value for genre: 1."]
    [mine] = report["lists"]
    assert (mine["frequency"], mine["gain"]) == (9, round(6 / 9 - baseline, 3))
    assert [(part["name"], part["precision"]) for part in mine["parts"]] == [
        ("plan", 0.5),
        ("vile", 1),
    ]


@pytest.mark.parametrize(
    ("against", "words", "precision"), [("elements", 1, 0.5), ("sentences", 5, 1)]
)
def test_evaluation_against_manual_labels(corpus, against, words, precision):
    report = corpus.clues.evaluate(PLAN, labels=Labels(against, "manual/ana")).to_dict()
    assert (report["baseline"], report["documents_read"]) == (round(words / 14, 3), 1)
    assert report["lists"][0]["precision"] == precision


def test_the_frame_model_labels_only_what_nobody_has(corpus):
    scope = Scope(documents=["opinion-A", "news-A", "other"])
    report = corpus.clues.evaluate(PLAN, scope).to_dict()
    assert report["labels"].startswith("model/") and report["labels"].endswith(
        "(2), manual/ana (1)"
    )
    assert report["lists"][0]["precision"] == 0.75  # all but the plan that has a map


def test_one_class_gets_a_clear_message(corpus):
    with pytest.raises(InputError, match=r"all of the 3 documents .* both classes are needed"):
        corpus.clues.autoslog(Scope(where={"genre": "opinion"}), BY_GENRE)
    with pytest.raises(InputError, match=r"none of the text is in subjective sentences .* both"):
        corpus.clues.autoslog(Scope(documents="news-A"))
    with pytest.raises(InputError, match="the set '1' has text of one class only"):
        corpus.clues.select("adj", labels=BY_GENRE, sets=6)
    with pytest.raises(InputError, match="3 values of outlet, too few for 4 sets"):
        corpus.clues.select("adj", labels=BY_GENRE, split_by="outlet")


def test_learned_lists_match_with_the_figures_they_were_learned_with(corpus, tmp_path):
    bench = corpus.clues
    verbs = bench.select("verb", labels=BY_GENRE, sets=3, split_by="outlet", min_frequency=1)
    assert [one["set"] for one in verbs.details["sets"]] == ["A", "B", "C"]
    for learned in (verbs, bench.autoslog(labels=BY_GENRE), bench.collocations(labels=BY_GENRE)):
        learned.write(tmp_path / "learned.tff", overwrite=True)
        read = load_clues(tmp_path / "learned.tff")
        report = bench.evaluate({clue.to_line(): [clue] for clue in read}, labels=BY_GENRE)
        assert any("feel" in str(clue) for clue in read)
        assert [(one["frequency"], one["precision"]) for one in report.to_dict()["lists"]] == [
            (found.figures["frequency"], found.rounded["precision"]) for found in learned.findings
        ]


def test_unique_and_similar_words(corpus):
    unique = [str(clue) for clue in corpus.clues.unique().clues]
    assert unique == ["despise", "disgraceful", "i", "utterly"]
    assert {"anger", "hope"} <= {str(clue) for clue in corpus.clues.similar("Fear").clues}


def test_seeds_come_as_words_plurals_or_files(corpus, tmp_path):
    (tmp_path / "seeds.txt").write_text("Fear\r\nhope\r\n", "utf-16")
    (tmp_path / "seeds.tff").write_text("word1=fear pos1=noun\nword1=hope\nword1=road pos1=verb")
    for seeds in ("fear, hope", [str(tmp_path / "seeds.txt")], str(tmp_path / "seeds.tff")):
        assert [str(clue) for clue in corpus.clues.bootstrap("basilisk", seeds=seeds).clues] == [
            "anger"
        ]
    assert corpus.clues.bootstrap("basilisk", seeds="workers").details["seeds"] == ["workers"]


def test_match_needs_no_collection_and_with_one_makes_a_layer(command, tmp_path):
    (tmp_path / "a.txt").write_text("She denounced it. However, he said no.")
    arguments = (
        "match",
        "a.txt",
        "--clues",
        "speech-events",
        "--clues",
        "discourse-markers",
        "--json",
    )
    printed = json.loads(command(*arguments).stdout)
    assert [(one["start"], one["text"], one["type"]) for one in printed["matches"]] == [
        (4, "denounced", "mod_se_verb"),
        (18, "However", "contrast"),
        (30, "said", "str_se_verb"),
    ]
    assert not (tmp_path / "whosays.db").exists()
    assert json.loads(command(*arguments, "--db", "c.db").stdout) == printed
    with whosays.Collection("c.db") as collection:
        [layer] = [name for name in collection.layers() if name.startswith("clues/discourse")]
        [kept] = get_layer(collection._database, printed["id"], layer)
    assert (kept.kind, kept.span) == ("contrast", (18, 25))


def test_review_keeps_what_was_accepted_and_spares_existing_files(command, corpus, tmp_path):
    arguments = "metaboot", "--db", corpus.path, "--seeds", "fear", "--output", "mine.tff"
    done = command(*arguments, "--review", "--json", stdin="what\nn\ny\n")
    result = json.loads(done.stdout)
    assert "anger (from feel <dobj>). Accept?" in done.stderr and result["rejected"] == ["anger"]
    assert list(map(str, load_clues("mine.tff"))) == ["hope", "feel <dobj>"]
    (tmp_path / "mine.tff").write_text("# Edited since.")
    with pytest.raises(InputError, match="--overwrite"):
        command(*arguments)
    with pytest.raises(InputError, match="is a collection"):
        command("unique", "--db", corpus.path, "--output", corpus.path, "--overwrite")


def test_the_reports_are_readable(command, corpus):
    by_genre = "--db", corpus.path, "--positive", "genre=opinion"
    shown = command("adjectives", *by_genre, "--sets", 3, "--min-frequency", 1).stdout
    assert "Baseline 0.519" in shown and "+0.481" in shown and "vile" in shown
    shown = command("evaluate", *by_genre, "--clues", "speech-events", "--by", "type").stdout
    assert "wk_se_verb" in shown and "+0.481" in shown
    assert "condemn <dobj>" in command("patterns", "-", stdin="They condemned the war.").stdout
    assert "discourse-markers" in command("lists").stdout
    assert parse_tff(command("lists", "psych-verbs").stdout, "") == load_clues("psych-verbs")
