from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whosays import ConflictError, InputError, Scope
from whosays.annotation.editor.marks import MARKED_INTENSITIES, Draft, DraftMark
from whosays.annotation.editor.mpqa_terms import from_annotations, to_annotations
from whosays.core.analysis import ATTITUDES, POLARITIES
from whosays.core.document import Document
from whosays.core.scheme import ELEMENT_TYPES, FRAME_KINDS
from whosays.core.span import Span
from whosays.formats.annotated.flaws import flaws

TEXT = "Ana Ruiz said critics fear the reckless plan."
ANA = DraftMark("agent", 0, 8, ("w", "ruiz"))
CRITICS = DraftMark("agent", 14, 21, ("w", "ruiz", "critics"))
FEAR = DraftMark(
    "direct-subjective",
    22,
    26,
    CRITICS.source,
    "high",
    "negative",
    ("sentiment-neg",),
    (Span(27, 44),),
)

spans = st.lists(st.integers(0, len(TEXT)), min_size=2, max_size=2, unique=True).map(
    lambda s: Span(*sorted(s))
)
chains = st.lists(st.sampled_from(["ruiz", "critics", "é"]), unique=True).map(lambda c: ("w", *c))
frames = st.builds(
    lambda kind, span, **rest: DraftMark(kind, *span, **rest),
    st.sampled_from(FRAME_KINDS),
    spans,
    source=chains | st.just(()),
    intensity=st.none() | st.sampled_from(MARKED_INTENSITIES),
    polarity=st.none() | st.sampled_from(POLARITIES),
    attitudes=st.sets(st.sampled_from(ATTITUDES)).map(
        lambda s: tuple(a for a in ATTITUDES if a in s)
    ),
    targets=st.lists(spans, unique=True, max_size=3).map(tuple),
    implicit=st.booleans(),
    insubstantial=st.booleans(),
    uncertain=st.booleans(),
    suggested=st.booleans(),
)
others = st.one_of(
    st.builds(lambda span, chain: DraftMark("agent", *span, chain), spans, chains | st.just(())),
    st.builds(lambda span: DraftMark("flame-element", *span), spans),
    st.builds(
        lambda span, types: DraftMark("subjective-element", *span, types=types),
        spans,
        st.dictionaries(st.sampled_from(ELEMENT_TYPES), st.sampled_from(["", "1", "3"])),
    ),
)


@given(st.lists(frames | others, max_size=6))
def test_marks_survive_mpqas_terms(marks):
    draft = Draft("d", "ana", 1, "deep", labels={"flame": False}, marks=tuple(marks))
    annotations = to_annotations(draft, Document("d", TEXT))
    back = from_annotations("d", "ana", 1, annotations)
    assert sorted(back.marks, key=repr) == sorted(marks, key=repr)
    assert replace(back, marks=()) == replace(draft, marks=())
    assert set(flaws(annotations, TEXT)) <= {"frames with no source"}


def test_each_save_is_a_version_and_a_stale_one_is_refused(holding):
    editor = holding(TEXT).editor
    one_tab, other_tab = editor.open("d0", "Ana Ruiz"), editor.open("d0", " ana ruiz")
    first = editor.save(replace(one_tab, marks=(ANA,)))
    with pytest.raises(ConflictError, match="version 1"):
        editor.save(replace(other_tab, marks=(FEAR,)))
    editor.save(replace(editor.save(replace(first, marks=(FEAR,))), marks=(ANA,)))
    assert editor.annotators("d0") == {"ana-ruiz": 3}
    versions = [editor.open("d0", "ana ruiz", version).marks for version in (1, 2, None)]
    assert versions == [(ANA,), (FEAR,), (ANA,)]


def test_a_layer_is_read_like_a_corpuss(holding):
    collection = holding(TEXT)
    collection.editor.save(Draft("d0", "ana", marks=(ANA, CRITICS, FEAR)))
    [opinion] = collection.summarize(Scope(documents="d0"), layer="manual/ana").opinions
    assert [source.name for source in opinion.chain[1:]] == ["Ana Ruiz", "critics"]
    assert (opinion.attitude, opinion.strength) == ("negative", "high")


def test_suggestions_are_recorded_as_such(holding):
    editor = holding(TEXT).editor
    editor.save(editor.suggest("d0", "ana"))
    draft = editor.open("d0", "ana")
    assert draft.started == "suggestions" and draft.started_from.startswith("model/")
    [fear] = [mark for mark in draft.marks if (mark.kind, mark.span) == (FEAR.kind, FEAR.span)]
    assert fear.suggested and fear.source == ("w", "ana-ruiz", "critics")
    assert editor.open("d0", "ben").started == "blank"


def test_adjudication_needs_every_dispute_settled_and_joins_agents_names(holding):
    editor = holding(TEXT).editor
    said = DraftMark("objective-speech-event", 9, 13, ("w", "ruiz"))
    bens_said = DraftMark("direct-subjective", 9, 13, ("w", "ana"))
    editor.save(Draft("d0", "ana", marks=(ANA, said, FEAR), labels={"flame": True}))
    editor.save(Draft("d0", "ben", marks=(replace(ANA, source=("w", "ana")), bens_said)))
    comparison = editor.compare("d0", "ana", "ben")
    assert [pair.differences for pair in comparison.pairs] == [[], ["kind"], ["marked by one only"]]
    with pytest.raises(InputError, match="2 to go"):
        editor.adjudicate(comparison, {"1": "second"})
    choices = {"1": "second", "2": "neither", "flame": "first"}
    editor.adjudicate(comparison, choices)
    official = editor.open("d0", "official")
    assert official.marks == (ANA, replace(bens_said, source=ANA.source))
    assert (official.labels, official.started_from) == ({"flame": True}, "ana 1 and ben 1")
    with pytest.raises(ConflictError):
        editor.adjudicate(comparison, choices)


@pytest.mark.parametrize(
    "mark", [replace(ANA, end=99), replace(FEAR, polarity="cross"), replace(ANA, source=("a,b",))]
)
def test_a_bad_mark_saves_nothing(holding, mark):
    editor = holding(TEXT).editor
    with pytest.raises(InputError):
        editor.save(Draft("d0", "ana", marks=(mark,)))
    assert editor.annotators("d0") == {}


def test_a_corpuss_layer_is_adjudicated_but_not_saved_over(empty, tmp_path):
    for path, content in {
        "docs/a": TEXT,
        "man_anns/a/gateman": '1\t0,8\tstring\tGATE_agent\tnested-source="w, ana ruiz"',
    }.items():
        (tmp_path / "corpus" / path).parent.mkdir(parents=True)
        (tmp_path / "corpus" / path).write_text(content)
    empty.add(tmp_path / "corpus")
    with pytest.raises(InputError, match="came with a corpus"):
        empty.editor.save(empty.editor.open("a", "gateman"))
    empty.editor.save(Draft("a", "ben"))
    official = empty.editor.adjudicate(empty.editor.compare("a", "gateman", "ben"), {"0": "first"})
    assert official.marks == (replace(ANA, source=("w", "ana-ruiz")),)
