import tarfile

import pytest
from exchanging import collection_of, entries, marks, write

import whosays
from whosays.formats.annotated.corpora import corpus_at, is_companion

TEXT = "😀 Ana said:\n\nno vote, she added, is fair.\n"
LINES = """T1\tSource 2 5\tAna
T2\tAttribution 6 10\tsaid
T3\tContent 13 20;33 40\tno vote is fair
E1\tAttribution:T2 Source:T1 Content:T3
T4\tSource 22 25\tshe
R1\tRefers Arg1:T4 Arg2:T1
*\tSame T1 T4
N1\tReference T1 People:7\tAna Ruiz
A1\tNegation E1
A2\tCertainty T2 High
#1\tAnnotatorNotes T3\tIs this "one" quote?
"""


def test_every_kind_of_line_passes_through(tmp_path):
    folder = write(tmp_path / "ana", {"vote.txt": TEXT, "vote.ann": LINES, "annotation.conf": ""})
    [entry] = entries(folder)
    assert marks(entry, "manual/ana")[1:3] == [
        ("Attribution", "said", {"Certainty": "High"}),
        (
            "Content",
            "no vote, she added, is fair",
            {"fragments": "13 20;33 40", "note": 'Is this "one" quote?'},
        ),
    ]
    with collection_of(tmp_path / "c.db", folder) as collection:
        collection.export("gate", tmp_path / "gate")
    with collection_of(tmp_path / "d.db", tmp_path / "gate") as collection:
        collection.export("brat", tmp_path / "out")
    written = (tmp_path / "out/vote.ann").read_text("utf-8")
    assert sorted(written.replace("A1", "A").replace("A2", "A").splitlines()) == sorted(
        LINES.replace("A1", "A").replace("A2", "A").splitlines()
    )
    declared = (tmp_path / "out/annotation.conf").read_text("utf-8")
    assert "[entities]\nContent\nSource\n" in declared and "Attribution\tContent*:" in declared


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (TEXT.replace("\n", "\r\n").encode("utf_16"), "T1\tS 22 25\tshe"),
        (TEXT, "T1\tS 24 27\tshe"),  # annotated while it had CRLF
        (TEXT, "T1\tS 23 26\tshe"),  # counted in UTF-16
        (TEXT[2:].encode("utf_8_sig"), "T1\tS 21 24\tshe"),  # the mark was counted
    ],
)
def test_offsets_follow_the_quoted_words_when_the_file_was_saved_otherwise(tmp_path, text, line):
    [entry] = entries(write(tmp_path / "x", {"a.txt": text, "a.ann": f"\ufeff{line}\r\n\r\n"}))
    assert marks(entry, "manual/x") == [("S", "she", {})]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("T9\tSource two five\tAna", "not a brat annotation"),
        ("T9\tSource 2 5\tBob", "quotes 'Bob'"),
        ("T9\tSource 2 500\tAna", "no span of the text"),
        ("T1\tSource 2 5\tAna", "used twice"),
        ("A9\tNegation T77", "refers to nothing"),
    ],
)
def test_a_malformed_line_is_named(tmp_path, line, message):
    with pytest.raises(whosays.InputError, match=f"a.ann, line 12: .*{message}"):
        entries(write(tmp_path, {"a.txt": TEXT, "a.ann": LINES + line}))


@pytest.mark.parametrize(
    "names",
    [
        ["ana/v.txt", "ana/v.ann", "bo/v.txt", "bo/v.ann"],
        ["v.txt", "v_ana.ann", "v.bo.ann"],
        ["text/v.txt", "marks/v_ana.ann", "marks/v_bo.ann"],
        ["text/v.txt", "ana/v.ann", "bo/v.ann"],
    ],
)
def test_each_annotator_gets_a_layer_of_the_one_document(empty, tmp_path, names):
    folder = write(tmp_path / "c", {n: TEXT if n.endswith("txt") else LINES for n in names})
    assert empty.add(folder).added == 1
    assert empty.layers() == {"manual/ana": 1, "manual/bo": 1}


def test_an_ann_file_with_no_text_is_not_passed_over_in_silence(tmp_path):
    write(tmp_path, {"a.txt": TEXT, "b.ann": LINES})
    assert corpus_at(tmp_path / "a.txt") is None and not is_companion(tmp_path / "b.ann")


def test_polnear_has_six_annotators(empty, tmp_path, data):
    with tarfile.open(data / "polnear.tar.gz") as archive:
        # The other has quoted words that run over several lines.
        wanted = [m for m in archive if "annotator-training" in m.name or "khans-trump" in m.name]
        archive.extractall(tmp_path, wanted, filter="data")
    assert empty.add(tmp_path / "polnear").added == 5
    assert sorted(empty.layers().values()) == [4, 4, 4, 4, 4, 5]
