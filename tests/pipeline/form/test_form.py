import random
import time

import pytest

from whosays.core.analysis import IMPLICIT
from whosays.pipeline.form.parts import INTERVIEWEE
from whosays.pipeline.form.reading import read_form
from whosays.pipeline.outline import Outline


def turns(text):
    prose, found = read_form(text)
    return [(turn.speaker, turn.span.words(prose)) for turn in found]


def prose(text):
    return " ".join(read_form(text).prose.split())


ASKS, REPLIES, THANKS = "Will you sign it?", "No. I think it is a bad bill.", "Thank you."
# Three labels, where the first and the last are one speaker's, and whom the first two name.
STYLES = {
    "broadcast": ("IDA ROOK, HOST: ", "REP. TOM VALE (D-IL): ", "ROOK: "),
    "network": ("IDA ROOK, NBC NEWS ANCHOR: ", "SEN. TOM VALE (R), OHIO: ", "ROOK (voice-over): "),
    "mixed case": ("Ida Rook: ", "Tom Vale: ", "Rook: "),
    "initials": ("Ida Rook: ", "Tom Vale: ", "IR: "),
    "given name": ("Ida Rook: ", "Tom Vale: ", "Ida: "),
    "record": ("  Ms. ROOK of Iowa. ", "  Mr. McVALE. ", "  Ms. ROOK of Iowa. "),
    "chair": ("  The SPEAKER pro tempore (Mr. Rook). ", "  Mr. KING. ", "  The SPEAKER pro tempore. "),
    "hearing": ("    Senator Rook. ", "    Dr. Vale. ", "    Senator Rook. "),
    "court": ("THE COURT: ", "MR. VALE: ", "THE COURT: "),
    "White House": ("MS. ROOK:  ", "THE PRESIDENT:  ", "MS. ROOK:  "),
    "United Nations": ("The President: ", "Mr. Vale (Ghana) (spoke in French): ", "The President: "),
    "Hansard": ("Ida Rook (Leith) (SNP)\n", "The Minister for Rail (Tom Vale)\n", "Ida Rook\n"),
    "Canada": ("Hon. Ida Rook (Minister of Health, Lib.): ", "Mr. Tom Vale (Yukon, NDP): ", "Hon. Ida Rook: "),
    "Australia": ("Senator ROOK (Victoria) (14:01): ", "Senator VALE (Tasmania): ", "Senator ROOK: "),
    "Europe": ("Ida Rook (PPE). – ", "Tom Vale (S&D). – ", "Ida Rook (PPE). – "),
    "colon, then a new line": ("Ida Rook:\n", "Tom Vale:\n", "Ida Rook:\n"),
    "a line of its own": ("IDA ROOK\n", "TOM VALE\n", "IDA ROOK\n"),
    "time after": ("Ida Rook: (00:02)\n", "Tom Vale: (00:09)\n", "Ida Rook: (01:15)\n"),
    "time, no colon": ("Ida Rook  0:02\n", "Tom Vale  0:09\n", "Ida Rook  1:15\n"),
    "time before": ("[00:00:02] Ida Rook: ", "[00:00:09] Tom Vale: ", "[00:01:15] Ida Rook: "),
    "captions": (">> ROOK: ", ">> VALE: ", ">> ROOK: "),
    "bold": ("**Ida Rook:** ", "**Tom Vale:** ", "**Ida Rook:** "),
    "numbered": ("Speaker 1: ", "Speaker 2: ", "Speaker 1: "),
    "accents": ("JOSÉ NÚÑEZ: ", "ÅSA ÖBERG: ", "NÚÑEZ: "),
    "voice tags": ("<v Ida Rook>", "<v.loud Tom Vale>", "<v Ida Rook>"),
}  # fmt: skip


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n"])
@pytest.mark.parametrize("style", STYLES)
def test_each_style_of_label_divides_a_transcript(style, gap):
    said = (ASKS, REPLIES, THANKS)
    text = gap.join(label + words for label, words in zip(STYLES[style], said, strict=True))
    speakers, words = zip(*turns(text), strict=True)
    assert words == said and prose(text) == " ".join(said)
    assert speakers[0] == speakers[2] != speakers[1]
    assert speakers[0] in STYLES[style][0] and speakers[1] in STYLES[style][1]


@pytest.mark.parametrize("style", ["broadcast", "record", "court", "captions", "voice tags"])
def test_turns_may_run_into_one_line(style):
    said = (ASKS, REPLIES, THANKS)
    text = " ".join(
        label.lstrip() + words for label, words in zip(STYLES[style], said, strict=True)
    )
    assert tuple(words for _, words in turns(text)) == said


def test_a_turn_holds_its_paragraphs_and_no_stage_direction():
    text = (
        "  Mr. VALE of Texas. Mr. Speaker, I rise against it, as does my friend\n"
        "Mr. Rook. The bill is bad.\n\n[[Page H120]]\n\n  Here is why: it costs too much. (Applause.)\n"
        "  Mr. VALE of Ohio. I rise for it.\n   ____________\n\n  ADJOURNMENT"
    )
    assert turns(text) == [
        (
            "Mr. VALE of Texas",
            "Mr. Speaker, I rise against it, as does my friend Mr. Rook. The bill is bad. "
            "Here is why: it costs too much.",
        ),
        ("Mr. VALE of Ohio", "I rise for it."),
    ]


def test_a_surname_that_two_speakers_share_names_neither():
    text = "ANN VALE: Do you agree?\nTOM VALE: I do.\nANN VALE: Why?\nVALE: I cannot say."
    assert [speaker for speaker, _ in turns(text)] == ["ANN VALE", "TOM VALE", "ANN VALE", "VALE"]


def test_one_speech_under_one_label():
    text = "Remarks on trade\n\nTHE PRESIDENT: Thank you all.\n\nThe pact is dead."
    assert turns(text) == [("THE PRESIDENT", "Thank you all. The pact is dead.")]


def test_subtitles():
    text = (
        "WEBVTT\n\n00:01.000 --> 00:03.000\n<v Ida Rook>We must act</v>\n\n"
        "00:03.000 --> 00:05.000\n<v Tom Vale>not yet</v>"
    )
    assert turns(text) == [("Ida Rook", "We must act"), ("Tom Vale", "not yet")]
    assert len(Outline.of_prose(text).sentences) == 2


@pytest.mark.parametrize("q,a", [("Q: ", "A: "), ("Q. ", "A. "), ("QUESTION: ", "ANSWER: ")])
def test_answers_are_the_interviewees(q, a):
    assert turns(f"{q}{ASKS}\n\n{a}{REPLIES}") == [(INTERVIEWEE, REPLIES)]


def test_a_briefings_questions_and_unidentified_voices_are_nobodys():
    text = f"Q    {ASKS}\n\nMR. VALE:  {REPLIES}\n\nUNIDENTIFIED MALE: Why not?"
    assert [speaker for speaker, _ in turns(text)] == [IMPLICIT, "MR. VALE", IMPLICIT]


def test_an_excerpt_ends_where_the_article_goes_on():
    lead = "The council met on Monday to discuss the toll, and the talks ran late. " * 5
    text = (
        f"{lead}\n\nROOK: {ASKS}\n\nVALE: {REPLIES}\n\nVale then left the room.\n\n"
        f"ROOK: {THANKS}\n\nThe vote is on Friday."
    )
    assert turns(text) == [("ROOK", ASKS), ("VALE", REPLIES), ("ROOK", THANKS)]


@pytest.mark.parametrize(
    "text",
    [
        "WASHINGTON: The Senate met on Monday.\n\nUPDATE: We have corrected the vote.",
        "NEW DELHI: Prices rose.\n\nMUMBAI: Shares fell.\n\nNEW DELHI: Rates held.",
        "Vale: I will not run\n\nRook: We need a vote\n\nVale: My mind is made up\n\nThe race began.",
        "Tom Vale: The mayor has our vote.\n\nIda Rook: A farmer, she is new to you.",
        "Sen. Tom Vale (R-OH)\nVale leads, but can he last?\n\nGov. Ida Rook (D-MI)\nWe rate Rook.",
        "Claim: We pay more.\n\nFact: You do not.\n\nClaim: We get less.\n\nFact: You do.",
        "Vale said: “We will win.”\n\nRook added: “I doubt it.”\n\nVale said: “You will see.”",
        "Why it matters: We pay.\n\nThe big picture: You pay.\n\nWhy it matters: I pay.",
        "From: Ida Rook\nTo: Tom Vale\nSubject: Are you in?\n\nI need your reply.",
        "There are two plans.\n\nA. We raise the toll.\n\nB. We close the bridge.",
        "The letter went to\nMr. Vale. We asked why, and wrote to\nMs. Rook. She did not reply.",
        "The bridge closed.\n\n— Ida Rook\n\nThe road opened.\n\n— Tom Vale",
        "By Ida Rook\n\nThe bridge closed.\n\nRising Costs\n\nTolls will rise.\n\nIda Rook, Leeds",
    ],
)
def test_ordinary_news_has_no_turns(text):
    assert turns(text) == []


FIRST, SECOND = "The toll is unfair.", "The toll is long overdue."


@pytest.mark.parametrize(
    "page",
    [
        "Letters\n\n{0}\nIda Rook\nLeeds\n\n{1}\nTom Vale\nLondon SW1",
        "Toll trouble\n\nTo the Editor:\n\n{0}\n\nIda Rook\nAlbany\n\nTo the Editor:\n\n{1}\n\n"
        "Tom Vale\nBrooklyn\nThe writer is an engineer.",
        "Sir, – {0}\nYours, etc,\nIda Rook,\nDublin 4.\n\nSir, – {1}\nYours, etc,\nTom Vale,\nCork.",
        "Readers respond\n\nA bad toll\n\n{0}\n\n— Ida Rook, Reno\n\nA good toll\n\n{1}\n\n— Tom Vale",
        "Letters to the editor\n\n{0} Ida Rook, Leeds\n\n{1} Tom Vale, York",
        "Letters\n\nFrom Ida Rook, Leeds\n{0}\n\nFrom Tom Vale, York\n{1}",
        "{0}\nIda Rook, Leeds\n\n{1}\nTom Vale (retired engineer), York",
    ],
)  # fmt: skip
def test_each_letter_is_its_signers(page):
    text = page.format(FIRST, SECOND)
    assert turns(text) == [("Ida Rook", FIRST), ("Tom Vale", SECOND)]
    assert "Rook" not in prose(text) and "Vale" not in prose(text)


def test_one_open_letter_and_a_withheld_name():
    letter = f"Dear Minister,\n\n{FIRST}\n\nSincerely,\nIda Rook"
    assert turns(letter) == []  # the whole document, and so its writer's
    assert turns("The mayor wrote to the minister. " * 10 + f"\n\n{letter}") == [
        ("Ida Rook", FIRST)
    ]
    assert turns(f"Letters\n\n{FIRST}\nName and address supplied") == [(IMPLICIT, FIRST)]


@pytest.mark.parametrize(
    "signed",
    [
        "{} — Ida Rook (@rook) May 7, 2018",
        "{} pic.twitter.com/aB3\n\n— Ida Rook (@rook) 7 May 2018",
        "“{}” – Ida Rook, mayor of Leeds",
        '"{}"\n--Ida Rook',
    ],
)
def test_tweets_and_signed_quotations(signed):
    text = f"The council met.\n\n{signed.format(FIRST)}\n\nThe vote is on Friday."
    [(speaker, words)] = turns(text)
    assert (speaker, words.strip('"“”')) == ("Ida Rook", FIRST)
    assert "Rook" not in prose(text)


@pytest.mark.parametrize(
    "furniture",
    [
        "READ MORE: The ten worst takeaways",
        "Related: Vale slams the toll",
        "( Also on POLITICO: Vale slams the toll)",
        "Read more:\n\nVale slams the toll\n\nRook hits back",
        "VALE SLAMS THE TOLL AS A DISGRACE, ROOK HITS BACK",
        "Vale slams the toll as a disgrace Read more",
        "JUST WATCHED Vale slams the toll Replay More Videos ...",
        "The bridge at dawn. Photograph: Ida Rook/Northpix",
        "Tom Vale speaks on Monday. (AP Photo/Ida Rook)",
        "FILE PHOTO: Vale attacks the toll. REUTERS/Ida Rook",
        "Image copyright Getty Images Image caption Vale hates the toll",
        "Vale in 2012. | Ida Rook/Getty Images",
        "ADVERTISEMENT",
        "Sign up for our morning newsletter",
        "Ida Rook contributed to this report.",
    ],
)
def test_furniture_is_no_prose(furniture):
    assert prose(f"{FIRST}\n\n{furniture}\n\n{SECOND}") == f"{FIRST} {SECOND}"


@pytest.mark.parametrize(
    "text",
    [
        "More than 400 people came. Read the signs, they said.",
        "Watch groups oppose the toll.",
        "Photographs of the bridge show rust, Reuters reported.",
        "We want MORE buses, said Vale.",
        "She gave the minister one piece of advice, which was to\nlisten: the toll is unfair.",
    ],
)
def test_prose_that_resembles_furniture_stays(text):
    assert read_form(text).prose == text


def test_hover_text_is_no_part_of_a_name():
    text = "Sen. Tom Vale Thomas (Tom) Lee ValeRook: Toll is a farce Vale hits back MORE (R-Ohio) spoke."
    assert prose(text) == "Sen. Tom Vale (R-Ohio) spoke."


def test_offsets_hold_and_no_sentence_leaves_its_turn():
    chooser = random.Random(1)
    parts = [label for style in STYLES.values() for label in style]
    parts += [ASKS, REPLIES, "\n", "\n\n", " ", "Letters\n", "Sir, ", "\nIda Rook, Leeds\n", "Q: "]
    parts += ["A: ", "— Ida Rook (@rook)", "READ MORE: ", "“", "”", "(", "\n", "\n\n"] * 3
    for _ in range(300):
        text = "".join(chooser.choices(parts, k=chooser.randrange(14)))
        outline = Outline.of_prose(text)
        assert all(kept in (was, " ") for was, kept in zip(text, outline.text, strict=True))
        for turn in outline.turns:
            assert not any(turn.label.overlaps(sentence) for sentence in outline.sentences)
            assert all(turn.span.covers(s) for s in outline.sentences if s.overlaps(turn.span))


@pytest.mark.parametrize(
    "unit",
    ["Aa ", "Aa. ", "VALE: Why? ROOK: No. ", "(Aa) ", "Aa, ", " MORE", "— (@a) ", "\n", "Aa Bb\n"],
)
def test_time_grows_with_the_text(unit):
    started = time.process_time()
    read_form("Letters\n" + unit * (40_000 // len(unit)))
    assert time.process_time() - started < 3
