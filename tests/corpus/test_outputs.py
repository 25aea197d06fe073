"""Every command that writes a file has one policy on what it may replace."""

import shutil

import pytest
from click.testing import CliRunner

import whosays
from whosays.cli.main import cli
from whosays.corpus.outputs import Output

FAIR = "Was the vote fair?"
COMMANDS = {
    "export": ["export", "--output"],
    "ask": ["ask", FAIR, "--csv"],
    "brief": ["briefs", "show", "first", "--html"],
}


def held(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def added(empty, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "news").mkdir()
    (tmp_path / "news/in.csv").write_text("text\nTom Beck said that the vote was fair.\n")
    (tmp_path / "news/a.txt").write_text("Ana left.")
    (tmp_path / "news/a.ann").write_text("T1\tSource 0 3\tAna\n")
    empty.add("news")
    return empty


@pytest.mark.parametrize("command", COMMANDS)
def test_what_a_command_replaces(added, tmp_path, command):
    def refusal(*arguments):
        before = held(tmp_path)
        error = CliRunner().invoke(cli, [*COMMANDS[command], *arguments]).exception
        assert error is None or held(tmp_path) == before
        return error and str(error)

    added.briefs.freeze("first", added.ask(FAIR))
    shutil.copy(added.path, "other.db")
    (tmp_path / "link").symlink_to("news/in.csv")
    for name in ("locked", "notes"):
        (tmp_path / name).write_text("Mine.")
    (tmp_path / "locked").chmod(0o444)
    never = {
        "is a collection": ["other.db", "whosays.db", "other.db-journal"],
        "read by `add`": ["news/in.csv", "link", "news/a.ann"],
        "is read-only": ["locked"],
    }
    for cause, names in never.items():
        for name in names:
            assert cause in refusal(name, "--overwrite")
    assert "--overwrite" in refusal("notes")
    assert not refusal("notes", "--overwrite") and "Mine." not in (tmp_path / "notes").read_text()
    assert not refusal("notes")  # its own output now
    (tmp_path / "notes").write_text((tmp_path / "notes").read_text() + "My remark.")
    assert "--overwrite" in refusal("notes")


def test_an_output_that_is_added_is_an_input_until_it_is_deleted(added, tmp_path):
    added.export("jsonl", "all.jsonl")
    added.add("all.jsonl")
    with pytest.raises(whosays.InputError, match="read by `add`"):
        added.export("jsonl", "all.jsonl")
    (tmp_path / "all.jsonl").unlink()
    for _ in range(2):
        added.export("jsonl", "all.jsonl")


def test_a_folder_is_renewed_until_someone_works_in_it(added, tmp_path):
    added.write("out", {"a": "1", "sub/b": "2"})
    added.write("out", {"a": "3", "c": "4"})
    assert held(tmp_path / "out") == {"a": b"3", "c": b"4"}
    (tmp_path / "out/notes").write_text("Mine.")
    for _ in range(2):
        with pytest.raises(whosays.InputError, match="--overwrite"):
            added.write("out", {"a": "5"})
        added.write("out", {"a": "6"}, overwrite=True)
        assert held(tmp_path / "out") == {"a": b"6", "c": b"4", "notes": b"Mine."}


def test_an_export_into_the_folder_that_was_added_changes_nothing(added, tmp_path):
    before = held(tmp_path / "news")
    with pytest.raises(whosays.InputError, match="read by `add`"):
        added.export("brat", "news", layers=list(added.layers()), overwrite=True)
    assert held(tmp_path / "news") == before


def test_an_interrupted_output_leaves_what_was_there(tmp_path):
    def files():
        yield "a/b.txt", b"text"
        raise KeyboardInterrupt

    (old := tmp_path / "old").write_text("Old.")
    with pytest.raises(KeyboardInterrupt):
        Output(tmp_path / "out").write_folder(files())
    with pytest.raises(KeyboardInterrupt), Output(old, overwrite=True).stream() as stream:
        stream.writelines(name for name, _ in files())
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "Old."


def test_a_file_that_appears_during_the_work_is_kept(tmp_path):
    with pytest.raises(whosays.InputError, match="already there"), Output(tmp_path / "a").stream():
        (tmp_path / "a").write_text("Mine.")
    assert held(tmp_path) == {"a": b"Mine."}
