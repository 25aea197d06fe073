import pytest
from hypothesis import given
from hypothesis import strategies as st

import whosays
from whosays.exchange.mpqa import parse_annotations

FRAMES = """# a comment
1\t0,3\tstring\tGATE_agent\t id="ann" nested-source="w, ann"
2\t4,9\tstring\tGATE_direct-subjective\t nested-source="w, ann" attitude-link="a1" intensity="high"
3\t4,9\tstring\tGATE_attitude\t id="a1" attitude-type="sentiment-neg" target-link="t1,t9"
4\t10,18\tstring\tGATE_target\t id="t1"
5\t10,99\tstring\tGATE_expressive-subjectivity\t nested-source="w, ghost"
"""
META = """1\t0,0\tstring\tmeta_title\t  Ann &amp; the plan
2\t0,0\tstring\tmeta_create_time\t2002-3-4T10:00:00
3\t0,0\tstring\tmeta_description\tOslo Posten in English 0448
4\t0,0\tstring\tmeta_country\tPeru
"""


def test_a_database_arrives_with_metadata_layers_and_a_count_of_flaws(empty, tmp_path):
    for name, content in {
        "docs/x/one": "Ann hates the plan.",
        "meta_anns/x/one": META,
        "man_anns/x/one/gateman.mpqa.lre.2.0": FRAMES,
    }.items():
        (tmp_path / "db" / name).parent.mkdir(parents=True)
        (tmp_path / "db" / name).write_text(content)
    report = empty.add(tmp_path / "db")
    assert report.notes == {
        "spans past the end of their text": 1,
        "sources that name an undefined agent": 1,
        "links to nothing": 1,
    }
    [d] = empty.documents()
    assert (d.id, d.title, d.date, d.outlet) == (
        "x/one",
        "Ann & the plan",
        "2002-03-04",
        "Oslo Posten",
    )
    assert (d.country, d.metadata["meta_country"]) == (None, "Peru")
    [opinion] = empty.summarize(layer="manual").to_dict()["opinions"]
    assert opinion["chain"] == ["Oslo Posten", "Ann"]
    assert (opinion["target"], opinion["attitude"], opinion["strength"]) == (
        "plan",
        "negative",
        "high",
    )
    assert empty.add(tmp_path / "db").layers == 0


@given(
    st.integers(0, 10**6),
    st.dictionaries(st.from_regex(r"[a-z][a-z-]{0,8}", fullmatch=True), st.text("aé ,\t=-")),
    st.sampled_from(["string\tGATE_", ""]),
)
def test_features_survive_parsing(start, features, prefix):
    written = " ".join(f'{name}="{value}"' for name, value in features.items())
    [found] = parse_annotations(f"9\t{start},{start + 2}\t{prefix}agent\t{written}\r\n", "f")
    assert (found.kind, found.span, found.features) == ("agent", (start, start + 2), features)


def test_a_broken_line_is_named():
    with pytest.raises(whosays.InputError, match="f, line 2"):
        parse_annotations("# fine\n1\tnonsense", "f")


def test_the_real_corpus_loads_whole(empty, data):
    report = empty.add(data / "mpqa-2.0")
    assert report.added == 692
    assert empty.layers()["manual/gateman.mpqa.lre.2.0"] == 632
    for document in empty.documents():
        assert document.text == (data / "mpqa-2.0/docs" / document.id).read_bytes().decode()
