import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import whosays
from whosays.core.dates import iso_date
from whosays.core.document import LONGEST_TEXT
from whosays.readers.paths import read_file

TEXT = "“It’s a café,” José said – twice.\r\nA second line."


def texts(path):
    return [entry.document.text for entry in read_file(path)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_give_the_same_text(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(TEXT.encode(encoding))
    line = json.dumps({"text": TEXT}, ensure_ascii=False)
    (tmp_path / "a.jsonl").write_bytes(f"{line}\r\n\r\n{line}".encode(encoding))
    assert texts(tmp_path / "a.txt") == [TEXT]
    assert texts(tmp_path / "a.jsonl") == [TEXT, TEXT]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_large_file_whose_first_accent_comes_late(tmp_path, encoding):
    wanted = ["Plain words only. " * 500] * 130 + [TEXT]
    lines = "\n".join(json.dumps({"text": text}, ensure_ascii=False) for text in wanted)
    (tmp_path / "a.jsonl").write_bytes(lines.encode(encoding))
    assert texts(tmp_path / "a.jsonl") == wanted


@given(st.text(min_size=1).filter(str.strip), st.booleans())
def test_any_text_comes_back_exactly(tmp_path_factory, text, escaped):
    folder = tmp_path_factory.mktemp("exact")
    line = json.dumps({"id": 7, "text": text}, ensure_ascii=escaped)
    (folder / "a.jsonl.gz").write_bytes(gzip.compress(line.encode()))
    with whosays.Collection(folder / "c.db") as collection:
        collection.add(folder / "a.jsonl.gz")
        assert [d.to_dict() for d in collection.documents()] == [{"id": "7", "text": text}]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b" \n", "a.txt, line 1: the text is empty"),
        ("a.jsonl", b"", "a.jsonl, line 1: the file is empty"),
        ("a.txt", bytes(range(256)) * 4, "a.txt, line 1: this is not text"),
        ("a.jsonl", b'{"text": "Fine."}\n{"text": ', "a.jsonl, line 2: not valid JSON"),
        ("a.jsonl", b'{"text": "Fine."}\n\n1', "a.jsonl, line 3: not a JSON object"),
        ("a.jsonl", b'{"story": "x"}', r'line 1: no "text" field \(it has: story\)'),
        ("a.jsonl", b'[{"text": "Fine."}]', "line 1: this is a JSON array"),
        ("a.jsonl", b'{"text": 5}', "must be a string"),
        ("a.jsonl", b'{"text": "\\ud83c"}', "lone surrogate"),
        ("a.jsonl.gz", b"not gzip", "a.jsonl.gz: cannot be read"),
        ("a.pdf", b"%PDF", "cannot read .pdf files"),
        ("a.txt", b"a " * LONGEST_TEXT, "2,000,000 characters at most"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_bad_input_is_named_and_changes_nothing(holding, tmp_path, name, content, message):
    collection = holding("Already here.")
    (tmp_path / "good.txt").write_text("A good file.")
    (tmp_path / name).write_bytes(content)
    with pytest.raises(whosays.InputError, match=message):
        collection.add(tmp_path / "good.txt", tmp_path / name)
    assert len(collection) == 1


def test_a_failed_first_add_leaves_no_file(empty, tmp_path):
    with pytest.raises(whosays.InputError, match="no such file"):
        empty.add(tmp_path / "absent.txt")
    assert list(tmp_path.iterdir()) == []


def test_folders_are_walked_and_skips_are_reported(empty, tmp_path):
    inner = tmp_path / "news" / "inner"
    inner.mkdir(parents=True)
    (inner / "03.47.06-11142").write_text("One.")
    (inner / "photo.jpg").write_bytes(b"\xff\xd8")
    (inner / "loop").symlink_to(inner.parent)
    (inner.parent / "B.TXT").write_text("Two.")
    report = empty.add(inner.parent)
    assert (report.added, report.skipped) == (2, [str(inner / "photo.jpg")])


def test_fields_in_any_case_and_unclear_dates(holding):
    collection = holding({"Text": "A.", " Title": "T", "DATE": "01/02/2024", "tags": ["x"]})
    [document] = collection.documents()
    assert (document.title, document.date) == ("T", None)
    assert document.metadata == {"tags": ["x"], "date_as_written": "01/02/2024"}


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("2002-3-4", "2002-03-04"),
        ("2002-03-04T10:00:00Z", "2002-03-04T10:00:00Z"),
        ("2002/03/04", "2002-03-04"),
        ("March 4, 2002", "2002-03-04"),
        ("4 Mar 2002", "2002-03-04"),
        ("14.03.2002", "2002-03-14"),
        ("March 2002", "2002-03"),
        ("2002", "2002"),
        ("03/04/2002", None),
        ("2002-02-30", None),
        ("Tuesday", None),
    ],
)
def test_dates(written, iso):
    assert iso_date(written) == iso
