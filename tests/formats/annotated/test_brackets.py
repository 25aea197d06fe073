from collections import Counter

import pytest
from exchanging import entries, marks, write
from hypothesis import given, settings
from hypothesis import strategies as st

import whosays
from whosays.core.document import Annotation
from whosays.core.scheme import ELEMENT, FLAME_ELEMENT
from whosays.core.span import Span
from whosays.formats.annotated.brackets import parse_brackets
from whosays.formats.annotated.brackets_writing import format_brackets
from whosays.formats.annotated.corpora import corpus_at

# From the appendix of Wiebe and others' paper.
D = '"To slow the rise in total spending, it ((e+2)will be necessary) to reduce per-capita use of services," the NAM ((e+2)warns) in a policy statement.'
M = '"To slow the rise in total spending, it ((u1)will) be ((e+2)necessary) to reduce per-capita use of services," the NAM ((u2)(e-3)warns) in a policy statement.'


@pytest.mark.parametrize(
    "names", [("D.txt", "M.txt"), ("s_D.txt", "s_M.txt"), ("D/s.txt", "M/s.txt")]
)
def test_two_taggers_mark_one_document(empty, tmp_path, capsys, names):
    folder = write(tmp_path / "wsj", dict(zip(names, (D, M.encode("utf_16")), strict=True)))
    assert marks(entries(folder)[1], "manual/M") == [
        (ELEMENT, "will", {"types": "u", "strengths": "1"}),
        (ELEMENT, "necessary", {"types": "e+", "strengths": "2"}),
        (ELEMENT, "warns", {"types": "u,e-", "strengths": "2,3"}),
    ]
    assert empty.add(folder).added == 1
    empty.export("brackets")
    assert capsys.readouterr().out.splitlines()[1::2] == [D, M]


def test_the_short_form_of_section_6_2(tmp_path):
    files = {"a.brackets": "(e+ well) (e? obligatory) (u2 may)", "b.brackets": "((e-)no) (u know)"}
    short, long = entries(write(tmp_path / "M", files))
    assert marks(short, "manual/M") == [
        (ELEMENT, "well", {"types": "e+"}),
        (ELEMENT, "obligatory", {"types": "e?"}),
        (ELEMENT, "may", {"types": "u", "strengths": "2"}),
    ]
    assert long.document.text == "no (u know)"


def test_flame_elements_keep_the_parentheses_inside_them(tmp_path):
    flame = "All the drugs you were (are?) on to quell the looniness inside your addled brain"
    [entry] = entries(write(tmp_path / "R", {"a.flames": f"({flame}). :)"}))
    assert entry.document.text == f"{flame}. :)"
    assert marks(entry, "manual/R") == [(FLAME_ELEMENT, flame, {})]


@pytest.mark.parametrize(
    "prose",
    [
        "See ((a) and (b)) (e-mail) (u2).",
        "f((u)v) = ((o)) [sic]",
        "A show ((U2) live).",
        "2((e-1)) = x",
    ],
)
def test_prose_with_brackets_is_no_corpus(tmp_path, prose):
    assert corpus_at(write(tmp_path, {"a.txt": prose}) / "a.txt") is None


@pytest.mark.parametrize(
    ("line", "message"), [("((e-7)bad)", r"\(e-7\) is no tag"), ("((u2)may\nnot", "never closed")]
)
def test_a_slip_is_named(tmp_path, line, message):
    with pytest.raises(whosays.InputError, match=f"a.txt, line 2: .*{message}"):
        entries(write(tmp_path, {"a.txt": f"{D}\n{line}"}))


def test_frames_become_elements_and_one_that_crosses_is_cut(empty, tmp_path, capsys):
    lines = """1 0,8 string direct-subjective polarity="negative" intensity="extreme"
    2 5,12 string subjective-element types="u"
    3 13,17 string objective-speech-event"""
    empty.add(write(tmp_path / "db", {"docs/d": "hate may not said", "man_anns/d/ana": lines}))
    report = empty.export("brackets")
    assert capsys.readouterr().out.endswith("\n((e-3)hate ((u)may))((u) not) said\n")
    assert list(report.notes.values()) == [1, 1]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from([*"()\\#x \x01", "(u2)", "((e-1)", "(o", "x1b"]), max_size=10).map(
        "".join
    ),
    st.lists(st.integers(0, 16), min_size=4, max_size=4),
)
def test_any_text_survives_with_nested_elements(text, offsets):
    a, b, c, d = sorted(min(offset, len(text)) for offset in offsets)
    spans = dict.fromkeys([Span(a, d), Span(b, c)])
    elements = [
        Annotation("1", ELEMENT, span, {"types": "o,e?", "strengths": ",2"}) for span in spans
    ]
    back, found = parse_brackets(format_brackets(text, elements, Counter()), "f")
    assert back == text
    assert [(e.span, e.features) for e in found] == [(e.span, e.features) for e in elements]
