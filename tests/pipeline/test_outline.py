from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import whosays
from whosays.pipeline.outline import Outline

FRAGMENTS = ["He said", " the plan", " is awful", ". ", "? ", '"', "“", "”", "'", "\n", "\r\n\r\n", " Dr. Lee", "🎉", "é", "e\u0301", "\t", "\x1a", "\u200b", "ﬁ", "``", "''", " [SEP]", ", "]  # fmt: skip
messy = st.lists(st.sampled_from(FRAGMENTS), min_size=1, max_size=40).map("".join).filter(str.strip)


def written(text, part):
    return [span.words(text) for span in getattr(Outline.of(text), part)]


@given(messy | st.text(min_size=1))
def test_sentences_are_in_order_and_lose_no_letter(text):
    outline = Outline.of(text)
    for spans in (outline.sentences, outline.quotations):
        assert all(one.end <= other.start for one, other in pairwise(spans))
    kept = "".join(span.of(text) for span in outline.sentences)
    assert [c for c in kept if c.isalnum()] == [c for c in text if c.isalnum()]


@given(messy)
def test_every_offset_and_source_of_an_analysis_is_valid(text):
    analysis = whosays.analyze(text)
    known = {"writer", "implicit", *analysis.agents_by_id}
    spans = [mention for agent in analysis.agents for mention in agent.mentions]
    for frame in analysis.frames:
        assert frame.source[0] == "writer" and known.issuperset(frame.source)
        assert any(sentence.span.covers(frame.span) for sentence in analysis.sentences)
        spans += [frame.span, *frame.targets, *filter(None, [frame.holder])]
    assert all(0 <= start < end <= len(text) for start, end in spans)


def test_a_transcript_with_no_punctuation_is_split_by_line():
    assert written("well i think so\nyeah\n" * 10, "sentences") == ["well i think so", "yeah"] * 10


def test_headlines_end_and_hard_wraps_do_not():
    text = 'Dam approved\n\nThe minister, Karl\nWeiss, signed it. "Why?" asked Sen. Roe.'
    assert written(text, "sentences") == [
        "Dam approved",
        "The minister, Karl Weiss, signed it.",
        '"Why?" asked Sen. Roe.',
    ]


@pytest.mark.parametrize(
    ("text", "quotations"),
    [
        ('"One.\n\n"Two."\n\n"Three."', ['"One. "Two."', '"Three."']),
        ("'It isn't fair,' she said of the miners' pay.", ["'It isn't fair,'"]),
        ("``No,'' he said.", ["``No,''"]),
        ('"It is wrong, said Ann Lee. The court meets.', ['"It is wrong,']),
        ("“He said ‘no’ to us,” she said.", ["“He said ‘no’ to us,”"]),
        ("The 5\" pipe burst in the '90s.", []),
    ],
)
def test_quotations(text, quotations):
    assert written(text, "quotations") == quotations
