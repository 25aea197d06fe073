import pytest

from whosays.pipeline.analyzer import Analyzer
from whosays.pipeline.index_entry import index_entry
from whosays.pipeline.speakers import Speakers
from whosays.pipeline.statements import statements_in


@pytest.fixture(scope="module")
def analyzer():
    return Analyzer()


def said(analyzer, text, phrase):
    """The speaker and the basis of the statement that holds a phrase."""
    analysis, at = analyzer.analyze(text, "d"), text.index(phrase)
    assert analysis.text == text
    [found] = [s for s in statements_in(Speakers(analysis)) if s.span.start <= at < s.span.end]
    return analysis.names(found.chain)[-1], found.basis


def test_a_turn_is_a_quotation_of_its_fullest_label(analyzer):
    text = (
        "IDA ROOK, HOST: Will you sign it?\n\nSEN. TOM VALE (R-OH): No.\n\nROOK: Why not?\n\n"
        "VALE: The governor said it was cheap. I think it is ruinous."
    )
    for phrase in ("The governor", "ruinous"):
        assert said(analyzer, text, phrase) == ("SEN. TOM VALE (R-OH)", "quotation")
    [vale] = [agent for agent in analyzer.analyze(text, "d").agents if "VALE" in agent.name]
    assert [m.of(text) for m in vale.mentions] == ["SEN. TOM VALE (R-OH)", "VALE"]
    assert vale.type == "government"


def test_a_bare_surname_is_who_was_introduced_and_not_whom_they_speak_of(analyzer):
    introduced = (
        "ROOK: Joining me is Anna Vale. Do you agree?\n\nVALE: I oppose it.\n\nROOK: Thanks."
    )
    assert said(analyzer, introduced, "oppose")[0] == "Anna Vale"
    spoken_of = "ROOK: Do you agree?\n\nVALE: I oppose it, as Peter Vale does.\n\nROOK: Thanks."
    assert said(analyzer, spoken_of, "oppose")[0] == "VALE"


def test_answers_go_to_the_interviewee_or_in_an_explainer_to_the_writer(analyzer):
    rest = "\n\nQ: Is the toll fair?\n\nA: It is a foolish tax."
    lead = "Mayor Peter Rook set the toll."
    assert "Anna Vale" in said(analyzer, f"{lead} We spoke with Anna Vale.{rest}", "foolish")[0]
    assert said(analyzer, lead + rest, "foolish")[0] == "writer"


def test_a_speech_has_no_source_but_its_author(analyzer):
    text = (
        "I thank the envoy for his briefing. My delegation welcomes the report. We believe that "
        "sanctions are wrong. Our Government condemns the attack, and I urge restraint."
    )
    analysis = analyzer.analyze(text, "d")
    assert {statement.chain for statement in statements_in(Speakers(analysis))} == {("writer",)}
    assert not any(mention.speaks for mention in index_entry(analysis).mentions.values())


@pytest.mark.parametrize(
    "text,speaker",
    [
        ("“The toll is unfair,” Anna Vale said, according to Reuters.", "Anna Vale"),
        ("Peter Rook spoke first.\n\n“Is the toll unfair?” Anna Vale asked.", "Anna Vale"),
        ("“The toll is unfair,” said a spokeswoman, Anna Vale.", "Anna Vale"),
        ("“The toll is unfair,” police Lt. Anna Vale said.", "Anna Vale"),
        ("We think the toll is unfair,” Anna Vale wrote.", "Anna Vale"),
        ("Anna Vale issued a statement. She wrote:\n\nThe toll is unfair to all who cross daily.", "Anna Vale"),
        (
            "Sen. Anna Vale met Mayor Peter Rook on Monday. Rook said the bridge was safe.\n\n"
            "“The toll is unfair,” the senator said.",
            "Anna Vale",
        ),
        (
            "Anna Vale left at noon.\n\nThe bridge. Photograph: Mary Rook/Northpix\n\n"
            "“The toll is unfair,” she said.",
            "Anna Vale",
        ),
        (
            "Walter Vale Sr. built it. His son, Walter Vale Jr., runs it. “The toll is unfair,” "
            "Vale Jr. said.",
            "Jr",
        ),
    ],
)  # fmt: skip
def test_the_speaker_of_a_quotation(analyzer, text, speaker):
    assert speaker in said(analyzer, text, "unfair")[0]


@pytest.mark.parametrize(
    "text",
    [
        "The bridge closed on Monday.\n\n“The toll is unfair to everyone who lives here.”",
        "Anna Vale was charged on Monday. “The toll is unfair,” Vale’s lawyer said.",
    ],
)
def test_a_quotation_is_not_given_to_whoever_is_at_hand(analyzer, text):
    assert said(analyzer, text, "unfair")[0] not in ("writer", "Anna Vale", "The bridge")


def test_furniture_is_no_sentence_and_no_name(analyzer):
    text = (
        "Sen. Tom Vale Thomas Lee ValeRook slams the awful toll MORE praised the bridge.\n\n"
        "READ MORE: Ida Rook hates the bridge"
    )
    analysis = analyzer.analyze(text, "d")
    assert len(analysis.sentences) == 1 and not any("Rook" in a.name for a in analysis.agents)
    assert [f.span.of(text) for f in analysis.frames if not f.implicit] == ["praised"]


def test_a_source_or_a_spokesman_is_not_the_last_person_named(analyzer):
    text = (
        "“The bridge is safe,” Peter Rook said.\n\nSources in Congress disagreed.\n\n"
        "“The toll is unfair,” said the source.\n\nA spokesman for Rook said the critics were wrong."
    )
    assert "Peter" not in said(analyzer, text, "unfair")[0] + said(analyzer, text, "wrong")[0]


def test_a_writers_verdict_on_a_deed_is_not_the_doers_statement(analyzer):
    text = "Mayor Rook has just made the most foolish and reckless decision of his career."
    assert said(analyzer, text, "foolish") == ("writer", "own words")
