import json
import shutil

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import whosays
from whosays.cli.analyze import analyze
from whosays.models.model_folder import BUNDLED
from whosays.pipeline.analyzer import Analyzer
from whosays.pipeline.outline import Outline
from whosays.pipeline.own_voice import QUOTED, OwnVoice

REPORT = """The city council voted 7 to 2 on Tuesday to close the Mill Road library, officials said. The building will shut in March, and its 14 staff will move to other branches.

"This is a shameful decision by people who never read," said Ana Ruiz, who leads a residents' group. The council's leader, Tom Beck, said the closure would save $400,000 a year."""
EDITORIAL = """The council should be ashamed. Closing the Mill Road library saves a pittance, and robs our poorest children of the one quiet room they have.

We have heard the excuses before, and they ring as hollow as ever. A city that can afford a new stadium can surely afford books. It is time for councillors to think again, and for voters to remember if they do not."""
LETTER = "Re: Library to close, May 3. As a retired teacher I am appalled. What kind of city takes books from children? Our councillors must do better."
FLAME = "You are an ignorant moron, and your post is the stupidest thing I have read all year."
CALM = "I checked the timetable again, and the last train leaves at ten."


def words(analysis, elements):
    return [element.span.of(analysis.text) for element in elements]


@pytest.mark.parametrize(
    ("text", "is_opinion"), [(REPORT, False), (EDITORIAL, True), (LETTER, True)]
)
def test_opinion_pieces_are_told_from_news_and_are_no_flames(text, is_opinion):
    analysis = whosays.analyze(text)
    assert (analysis.opinion_piece >= 0.5) == is_opinion
    assert analysis.flame < 0.5


def test_a_flame_has_its_elements():
    analysis = whosays.analyze(FLAME)
    assert analysis.flame > 0.5
    assert "moron" in " ".join(words(analysis, analysis.flame_elements))
    assert "year" not in " ".join(words(analysis, analysis.flame_elements))


@pytest.mark.parametrize(
    "text",
    [
        f"On Monday, Bob wrote:\n> {FLAME}\n\n{CALM}",
        f"{CALM}\n\n-----Original Message-----\nFrom: Bob\n\n{FLAME}",
        f"> {FLAME}",
        f'The hearing was halted on Friday after a row. "{FLAME}" Mr. Beck told a witness, according to the transcript.',
        "The deputy called the finance minister a stupid liar on Monday, and was ordered to leave the chamber.",
        "You have been a wonderful colleague, and we will all miss you.",
    ],
)
def test_quoting_or_reporting_an_insult_is_no_flame(text):
    analysis = whosays.analyze(text)
    assert analysis.flame < 0.5
    assert analysis.flame_elements == ()


def test_an_insult_below_a_calm_quotation_is_a_flame():
    assert whosays.analyze(f"> {CALM}\n\n{FLAME}").flame > 0.5


def test_ordinary_news_has_no_flames(sample):
    analyses = [sample.analysis(document.id) for document in sample.documents()]
    assert max(analysis.flame for analysis in analyses) < 0.5
    assert [words(a, a.flame_elements) for a in analyses if a.flame_elements] == []
    assert any(analysis.speculations for analysis in analyses)


@pytest.mark.parametrize(
    ("text", "cues"),
    [
        ("The fire may have started in the kitchen.", ["may"]),
        ("The suspect will appear in court on May 4.", []),
        ("It isn’t clear whether the talks will resume.", ["isn’t clear", "whether"]),
        ("Prices are expected to rise if the strike goes on.", ["expected", "if"]),
        ("They left as soon as possible.", []),
    ],
)
def test_a_cue_counts_only_where_it_speculates(text, cues):
    analysis = whosays.analyze(f"The office opened on Monday. {text}")
    assert words(analysis, analysis.speculations) == cues
    assert [sentence.speculative for sentence in analysis.sentences] == [False, bool(cues)]


def test_sections_are_judged_together(monkeypatch):
    text = f"{CALM}\n\nPerhaps it is late.\n\n{FLAME}"
    monkeypatch.setattr("whosays.pipeline.outline._SECTION", 10)
    analysis = whosays.analyze(text)
    assert analysis.flame > 0.5 and words(analysis, analysis.speculations) == ["Perhaps"]
    assert "moron" in " ".join(words(analysis, analysis.flame_elements))


def test_another_frame_model_leaves_the_labels_as_they_are(tmp_path):
    """This one's tokenizer scrambles the words, and so its states."""
    folder = shutil.copytree(BUNDLED / "frames", tmp_path / "frames")
    description = json.loads((folder / "tokenizer.json").read_bytes())
    description["model"]["vocab"][4:] = description["model"]["vocab"][:3:-1]
    (folder / "tokenizer.json").write_text(json.dumps(description))
    other, usual = Analyzer(tmp_path).analyze(FLAME, "text"), whosays.analyze(FLAME)
    assert other.frames != usual.frames
    assert (other.flame, other.flame_elements) == (usual.flame, usual.flame_elements)


def test_other_heads_make_another_layer(tmp_path):
    folder = shutil.copytree(BUNDLED / "documents", tmp_path / "documents")
    assert Analyzer(tmp_path).layer == Analyzer().layer
    weights = folder / "heads.safetensors"
    weights.write_bytes(weights.read_bytes()[:-2] + b"\x01\x02")
    assert Analyzer(tmp_path).layer != Analyzer().layer


@given(st.lists(st.sampled_from(["own ", '"said" ', "\n> said\n", "\n\n", '\n> "said" said\n'])))
def test_quoted_words_are_never_the_writers(parts):
    terms = OwnVoice(Outline.of("".join(parts))).terms()
    assert [term for term in terms if term != QUOTED] == ["own"] * parts.count("own ")


def test_analyze_shows_the_labels():
    shown = CliRunner().invoke(analyze, ["-"], input=f"{FLAME} Maybe it is a joke.").stdout
    assert "Flame: yes" in shown and "flame element: “" in shown and "speculation: “Maybe”" in shown


def test_the_labels_filter_and_break_down_search_and_ask(holding):
    rude = f"{FLAME} The library should close."
    collection = holding(REPORT, EDITORIAL, rude)

    def found(**where):
        scope = whosays.Scope(where={f"is-{k.replace('_', '-')}": [v] for k, v in where.items()})
        hits = {hit.document.id for hit in collection.search("library", scope).hits}
        reply = collection.ask("Should the library close?", scope)
        # Only the flame answers in so many words.
        assert hits & {"d2"} <= {answer.document.id for answer in reply.answers} <= hits
        return hits

    assert found(flame="yes") == {"d2"}
    assert found(opinion_piece="yes", flame="no") == {"d1"}
    assert found(opinion_piece="no", flame="no") == {"d0"}
    counts = collection.ask("Should the library close?").breakdown("is-flame")
    assert counts["yes"]["yes"].sources == 1
