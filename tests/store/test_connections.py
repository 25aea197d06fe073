"""A collection is one file, which can be read where it cannot be written."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest
from processes import check_integrity, ended, processes, records, write_lines  # noqa: F401
from stored import QUESTION, RECORDS, RELEASES

import whosays
from whosays.annotation.editor.marks import Draft
from whosays.pipeline.analyzer import Analyzer

# ruff: noqa: F811


def held(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("mode", ["WAL", "DELETE"])
@pytest.mark.parametrize("how", ["add", "add_records"])
def test_the_log_of_a_deleted_file_does_not_damage_a_new_one(tmp_path, mode, how):
    (folder := tmp_path / "news").mkdir()
    with closing(sqlite3.connect(tmp_path / "old.db", isolation_level=None)) as old:
        old.executescript(
            f"""PRAGMA journal_mode = {mode}; PRAGMA cache_size = 1;
            CREATE TABLE t AS SELECT randomblob(99999) AS x;
            BEGIN; UPDATE t SET x = randomblob(999999);"""
        )
        for side in tmp_path.glob("old.db-*"):  # as a kill leaves them
            shutil.copy(side, folder / side.name)
    assert held(folder)
    with whosays.Collection(folder / "old.db") as new:
        getattr(new, how)(RECORDS if how == "add_records" else whosays.SAMPLE)
    check_integrity(new.path)
    assert list(held(folder)) == ["old.db"]


@pytest.mark.parametrize("sent", [signal.SIGHUP, signal.SIGTERM])
def test_a_closed_terminal_or_a_kill_is_a_ctrl_c(processes, tmp_path, sent):
    articles = write_lines(tmp_path / "articles.jsonl", records(1100))
    adding = processes.whosays("add", articles, fault="hold")
    os.kill(processes.stalled(), sent)
    assert "interrupted" in ended(adding, 130)[1]
    assert [path.name for path in tmp_path.glob("whosays.db*")] == ["whosays.db"]


def test_the_file_alone_is_a_whole_copy_even_while_it_is_open(holding, tmp_path):
    collection = holding("One.")
    collection.add_records([{"text": "Two."}])
    with whosays.Collection(shutil.copy(collection.path, tmp_path / "copy.db")) as copy:
        assert len(copy) == 2


def test_an_older_file_becomes_one_file_though_a_read_only_log_lies_beside_it(tmp_path):
    path = shutil.copy(RELEASES / "0.2.0.sqlite", tmp_path / "c.db")
    for ending in ("-wal", "-shm"):
        (tmp_path / f"c.db{ending}").touch(0o444)
    with whosays.Collection(path) as collection:
        assert collection.add_records([{"text": "New."}]).added == 1
        assert list(held(tmp_path)) == ["c.db"]


@pytest.fixture(params=["file", "folder", "0.1.0", "0.2.0"])
def locked(request, tmp_path):
    """A collection that is not analyzed by today's model, and cannot be written."""
    (folder := tmp_path / "an archive? #1").mkdir()
    path = folder / "c.db"
    if request.param in ("file", "folder"):
        with whosays.Collection(path) as collection:
            collection.add_records(RECORDS)
    else:
        shutil.copy(RELEASES / f"{request.param}.sqlite", path)
    (folder if request.param == "folder" else path).chmod(0o555)
    before = held(folder)
    yield path
    assert held(folder) == before
    folder.chmod(0o755)


def test_a_read_only_collection_is_read_and_nothing_is_kept(locked, tmp_path, monkeypatch):
    with whosays.Collection(locked) as collection:
        assert [hit.document.id for hit in collection.search("rigged").hits] == ["one"]
        assert collection.export("jsonl", tmp_path / "out.jsonl").documents == 3
        reply = collection.ask(QUESTION)
        assert ("Ana Ruiz", "no") in {(a.source.name, a.answer) for a in reply.answers}
        assert "Tom Beck" in str(collection.sources().to_dict())
        assert not collection.ask("Was the vot rigd?").answers  # it looks for near spellings
    monkeypatch.setattr(Analyzer, "analyze", None)
    with whosays.Collection(locked) as again:  # as the app does, for each page
        assert again.analysis("one").frames


def test_a_read_only_collection_refuses_a_users_work(locked):
    changes = [
        lambda own: own.add(whosays.SAMPLE),
        lambda own: own.add_records([{"text": "New."}]),
        lambda own: own.annotate(),
        lambda own: own.remove("one"),
        lambda own: own.briefs.check_name("second"),
        lambda own: own.search("vote", save="mine"),
        lambda own: own.correct(QUESTION).add("one", 0, 20, "no", "Ana Ruiz"),
        lambda own: own.editor.save(Draft("two", "ben")),
    ]
    with whosays.Collection(locked) as collection:
        for _ in ("before it has a working copy", "and after"):
            for change in changes:
                with pytest.raises(whosays.CollectionError, match="read-only"):
                    change(collection)
            collection.analysis("two")
