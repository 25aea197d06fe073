import csv
import tarfile
from collections import Counter

import pytest
from exchanging import collection_of, entries, layers_in, write
from hypothesis import given
from hypothesis import strategies as st

import whosays
from whosays.formats.annotated.gate import read_gate
from whosays.formats.annotated.mpqa import parse_annotations
from whosays.formats.annotated.mpqa_frames import marked_frames

FRAMES = """# a comment
1\t0,3\tstring\tGATE_agent\t id="ann" nested-source="w, ann"
2\t4,9\tstring\tGATE_direct-subjective\t nested-source="w, ann" attitude-link="a1" intensity="high"
3\t4,9\tstring\tGATE_attitude\t id="a1" attitude-type="sentiment-neg" target-link="t1,t9"
4\t10,18\tstring\tGATE_target\t id="t1"
5\t10,99\tstring\tGATE_expressive-subjectivity\t nested-source="w, ghost"
"""
OLDER = """100 0,3 string agent id="s" nested-source="w,s"
101 4,9 string on nested-source="w,s" onlyfactive="no" strength="high" polarity="negative"
102 0,0 string on nested-source="w" onlyfactive="yes"
103 14,18 string expressive-subjectivity nested-source="w,s" strength="low"
"""
NEWER = """1\t0,3\tagent\tid="ann" nested-source="w,ann"
2\t4,9\tdirect-subjective\tid="ds1" nested-source="w,ann" attitude-link="a1"
3\t4,9\tattitude\tid="a1" attitude-type="sentiment-neg" targetFrame-link="tf1"
4\t4,4\ttargetFrame\tid="tf1" sTarget-link="t1" newETarget-link="none"
5\t10,18\tsTarget\tid="t1" eTarget-link="e1"
6\t14,18\teTarget\tid="e1" type="entity"
7\t4,9\texpressive-subjectivity\tid="ese1" nested-source="w" targetFrame-link="tf2"
8\t4,4\ttargetFrame\tid="tf2" sTarget-link="none" newETarget-link="e2"
9\t0,3\teTarget\tid="e2" type="entity"
"""
META = """1\t0,0\tstring\tmeta_title\t  Ann &amp; the plan
2\t0,0\tstring\tmeta_create_time\t2002-3-4T10:00:00
3\t0,0\tstring\tmeta_description\tOslo Posten in English 0448
4\t0,0\tstring\tmeta_country\tPeru
"""


def database(folder, lines):
    layer = {"man_anns/x/one/gateman.mpqa.lre.2.0": lines}
    return write(folder, {"docs/x/one": "Ann hates the plan.", "meta_anns/x/one": META, **layer})


def frames_of(collection, *columns):
    collection.export("csv", path := collection.path.with_suffix(".csv"), layers="manual")
    rows = csv.DictReader(path.read_text("utf_8_sig").splitlines())
    return [tuple(row[column] for column in columns) for row in rows]


def test_a_database_arrives_with_metadata_layers_and_a_count_of_flaws(empty, tmp_path):
    report = empty.add(database(tmp_path / "db", FRAMES))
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


@pytest.mark.parametrize(
    "line",
    [
        "1\tnonsense",
        "1\t0,3\tstring",
        '1\t0,3\tstring\tid="a"',
        "1\t9,3\tstring\tGATE_agent",
        '1\t0,3\tstring\tGATE_agent\tid="a nested-source="w"',
        '1\t0,3\tstring\tGATE_agent\tid="a" nested-source=w',
    ],
)
def test_a_broken_line_is_named(tmp_path, line):
    with pytest.raises(whosays.InputError, match=r"gateman\.mpqa\.lre\.2\.0, line 2"):
        entries(database(tmp_path, f"# fine\n{line}"))


@pytest.mark.parametrize(("ending", "encoding"), [("\r\n", "utf_16"), ("\r", "utf_8_sig")])
def test_a_file_saved_otherwise_reads_the_same(tmp_path, ending, encoding):
    saved = FRAMES.replace("\n", ending).encode(encoding)
    assert layers_in(database(tmp_path / "a", saved)) == layers_in(database(tmp_path / "b", FRAMES))


def test_a_broken_line_costs_only_its_own_document(empty, tmp_path):
    others = {f"docs/{name}": "Text." for name in "ayz"} | {"man_anns/y/bo": "1 agent"}
    report = empty.add(write(database(tmp_path / "db", "nonsense"), others))
    assert [document.id for document in empty.documents()] == ["a", "z"]
    [failure] = map(str, report.failures)
    assert "2.0, line 1" in failure and "bo, line 1" in failure


def test_the_reports_older_terms_give_frames(empty, tmp_path):
    assert not empty.add(database(tmp_path / "db", OLDER)).notes
    assert frames_of(empty, "kind", "source", "intensity") == [
        ("objective-speech", "writer", ""),
        ("direct-subjective", "Ann", "high"),
        ("expressive", "Ann", "low"),
    ]
    [opinion] = empty.summarize(layer="manual").to_dict()["opinions"]
    assert (opinion["chain"][-1], opinion["attitude"]) == ("Ann", "negative")


def test_version_3_gives_targets(empty, tmp_path):
    assert not empty.add(database(tmp_path / "db", NEWER)).notes
    assert frames_of(empty, "target") == [("the plan",), ("Ann",)]


@pytest.mark.parametrize("lines", [FRAMES, OLDER, NEWER])
@pytest.mark.parametrize(
    ("version", "line"),
    [
        ("2.0", "\t4,9\tstring\tGATE_direct-subjective\t"),
        ("3.0", "\t4,9\tdirect-subjective\t"),
        ("report", "\t4,9\tstring\ton\t"),
    ],
)
def test_any_version_is_written_as_any_other_with_the_same_frames(
    empty, tmp_path, lines, version, line
):
    empty.add(database(tmp_path / "db", lines))
    empty.export("mpqa", tmp_path / "out", mpqa_version=version)
    [written] = (tmp_path / "out/man_anns/x/one").iterdir()
    assert line in written.read_text("utf-8")
    columns = ("kind", "start", "end", "source_chain", "target", "intensity", "attitudes")
    with collection_of(tmp_path / "back.db", tmp_path / "out") as back:
        assert frames_of(back, *columns) == frames_of(empty, *columns)


@pytest.mark.parametrize("lines", [OLDER, NEWER])
def test_a_layer_keeps_its_own_terms_unless_asked(empty, tmp_path, lines):
    empty.add(database(tmp_path / "db", lines))
    empty.export("mpqa", tmp_path / "out")
    assert (
        tmp_path / "out/man_anns/x/one/gateman.mpqa.lre.2.0"
    ).read_text().split() == lines.split()


def test_gate_files_stand_in_for_manual_layers_that_were_never_converted(empty, tmp_path):
    empty.add(database(tmp_path / "db", OLDER))
    folder = write(tmp_path / "new", {"docs/one": "Ann hates the plan.", "gate_anns/.keep": ""})
    empty.export("gate", folder / "gate_anns/one.xml")
    assert list(layers_in(folder).values()) == list(layers_in(tmp_path / "db").values())


def test_the_real_corpus_loads_whole(empty, data):
    report = empty.add(data / "mpqa-2.0")
    assert report.added == 692
    assert empty.layers()["manual/gateman.mpqa.lre.2.0"] == 632
    for document in empty.documents():
        assert document.text == (data / "mpqa-2.0/docs" / document.id).read_bytes().decode()
    assert report.notes["frames with no source"] == 334
    assert report.notes["spans past the end of their text"] == 2


@pytest.mark.parametrize("format", ["gate", "brat", "mpqa"])
def test_part_of_the_real_corpus_comes_back_whole(empty, tmp_path, data, format):
    corpus = data / "mpqa-2.0"
    names = (corpus / "doclist.opqaSubset").read_text().split()[::12]
    places = [corpus / area / name for area in ("docs", "meta_anns", "man_anns") for name in names]
    files = [file for place in places for file in (place, *place.glob("*")) if file.is_file()]
    empty.add(write(tmp_path / "db", {f.relative_to(corpus): f.read_bytes() for f in files}))
    empty.export(format, tmp_path / "out")
    back = layers_in(tmp_path / "out")
    assert back == layers_in(tmp_path / "db")
    assert sum(len(marked_frames(layer)) for layer in back.values()) > 300
    again = empty.add(tmp_path / "out")
    assert (again.added, again.layers) == (0, 0)


def test_version_3_is_the_same_from_xml_and_from_stand_off(tmp_path, data):
    def counted(layer):
        return Counter((a.kind, a.span, frozenset(a.features.items())) for a in layer)

    with tarfile.open(data / "mpqa-3.0.tar.gz") as archive:
        archive.extractall(tmp_path, (m for m in archive if "temp_fbis" in m.name), filter="data")
    found = entries(tmp_path / "mpqa-3.0")
    assert len(found) > 5
    for entry in found:
        [file] = (tmp_path / "mpqa-3.0/gate_anns" / entry.document.id).iterdir()
        xml = read_gate(file)
        assert xml.document.id == entry.document.id
        assert counted(xml.layers["manual/MPQA"]) == counted(
            entry.layers["manual/gateman.mpqa.lre.3.0"]
        )
