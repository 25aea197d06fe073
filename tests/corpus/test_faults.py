import json
import os
import resource
import signal
import sqlite3
from contextlib import closing

import pytest
from processes import (
    check_annotate_recovers,
    check_integrity,
    count,
    ended,
    exported,
    processes,  # noqa: F401
    records,
    rows,
    unread,  # noqa: F401
    wait_until,
    write_lines,
)

import whosays
from whosays import Scope
from whosays.corpus.analyzing import keep
from whosays.corpus.outcomes import attempt
from whosays.pipeline.analyzer import Analyzer
from whosays.store.database import Database

# ruff: noqa: F811
MANY = 2500  # three of add's batches
INTERRUPTED = "whosays: interrupted; what was finished is kept\n"


@pytest.fixture
def articles(tmp_path):
    return write_lines(tmp_path / "articles.jsonl", records(MANY))


def check_add_recovers(articles):
    path = articles.with_name("whosays.db")
    check_integrity(path)
    kept = count(path, "documents")
    with whosays.Collection(path) as again, whosays.Collection(path.with_name("calm.db")) as calm:
        report = again.add(articles)
        assert (report.already_there, report.added) == (kept, MANY - kept)
        calm.add(articles)
        assert exported(again, "jsonl") == exported(calm, "jsonl")
        assert again.search("praise").to_dict() == calm.search("praise").to_dict()
    check_integrity(path)
    return kept


def limited_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_add_stopped_inside_a_transaction(processes, articles, sent, status):
    adding = processes.whosays("add", articles, fault="hold")
    os.kill(processes.stalled(), sent)
    assert ended(adding, status)[1].endswith(INTERRUPTED) == (sent == signal.SIGINT)
    assert 0 < check_add_recovers(articles) < MANY


def test_annotate_killed_inside_a_transaction(processes, unread):
    annotating = processes.whosays("annotate", fault="hold")
    os.kill(processes.stalled(), signal.SIGKILL)
    ended(annotating, -9)
    check_annotate_recovers(unread, kept=1)


def test_ctrl_c_does_not_wait_for_a_long_document(processes, unread):
    annotating = processes.whosays("annotate", fault="stall")
    processes.stalled()
    wait_until(lambda: count(unread.path, "layers") == 19)
    annotating.send_signal(signal.SIGINT)
    assert ended(annotating, 130)[1].endswith(INTERRUPTED)
    check_annotate_recovers(unread, kept=19)


def test_add_on_a_full_disk(processes, articles):
    adding = processes.whosays("add", articles, preexec_fn=limited_to(700_000))
    [message] = ended(adding, 1)[1].splitlines()
    assert "the disk is full" in message
    assert 0 < check_add_recovers(articles) < MANY


def test_annotate_on_a_full_disk(processes, unread):
    size = unread.path.stat().st_size
    annotating = processes.whosays("annotate", preexec_fn=limited_to(size))
    assert "the disk is full" in ended(annotating, 1)[1].splitlines()[-1]
    kept = count(unread.path, "layers")
    assert 0 < kept < 24
    check_annotate_recovers(unread, kept)


def test_sqlites_own_report_of_a_full_disk_is_explained(unread):
    with closing(Database(unread.path)) as database:
        database.rows("PRAGMA max_page_count = 1")  # which means its present size
        with pytest.raises(whosays.CollectionError, match="the disk is full; free"):
            database.rows("INSERT INTO judgments VALUES ('', '', '', zeroblob(1000000))")


def test_two_adds_at_once_store_each_document_once(processes, articles):
    first = processes.whosays("add", articles, "--json", fault="hold")
    processes.stalled()
    path = articles.with_name("whosays.db")
    with closing(sqlite3.connect(path, 0)) as other, pytest.raises(sqlite3.Error, match="locked"):
        other.execute("BEGIN IMMEDIATE")
    with whosays.Collection(path) as second:
        assert second.search("praise").hits  # a reader does not wait
        # The first goes on only when the second has asked for the lock.
        second._database._connection.set_trace_callback(
            lambda sql: sql.startswith("BEGIN") and path.with_name("hold").unlink(missing_ok=True)
        )
        added = second.add(articles).added
    assert json.loads(ended(first)[0])["added"] + added == MANY
    assert check_add_recovers(articles) == MANY


def test_two_annotates_at_once_make_one_layer(processes, unread, tmp_path):
    first = processes.whosays("annotate", fault="stall")
    processes.stalled()
    assert unread.annotate() >= 5
    (tmp_path / "stall").unlink()
    ended(first)
    check_annotate_recovers(unread, kept=24)


def test_a_document_that_throws_is_recorded_and_tried_again(processes, unread):
    output, messages = ended(processes.whosays("annotate", "--json", fault="throw"), 1)
    report, error = json.loads(output), "ZeroDivisionError: on purpose"
    assert (report["analyzed"], report["failures"]) == (23, [{"document": "d3", "error": error}])
    assert "'d3'" in messages and error in messages
    assert rows(unread.path, "SELECT document, error FROM failures") == [("d3", error)]
    check_annotate_recovers(unread, kept=23)


@pytest.fixture
def throwing(holding, monkeypatch):
    analyze = Analyzer.analyze

    def faulty(self, text, identifier):
        if identifier == "d1":
            raise ValueError("\x1b[2J\nodd")
        return analyze(self, text, identifier)

    monkeypatch.setattr(Analyzer, "analyze", faulty)
    said = "Ana Ruiz said that the plan is {}."
    return holding(*({"text": said.format(x), "outlet": "Dawn"} for x in ("good", "bad", "fine")))


READINGS = {
    "ask": lambda own: own.ask("Is the plan good?"),
    "sample": lambda own: own.ask("Is the plan good?", sample=True),
    "summarize": lambda own: own.summarize(),
    "profile": lambda own: own.profile("Ana Ruiz"),
    "outlet": lambda own: own.profile("Dawn", outlet=True),
    "search": lambda own: own.search("plan", Scope(where={"is-flame": ["yes", "no"]})),
}


@pytest.mark.parametrize("reading", READINGS)
def test_a_result_counts_the_documents_that_threw(throwing, reading):
    result = READINGS[reading](throwing).to_dict()
    assert "Left out, as the analyzer failed on them: 1." in result["notes"]
    assert (result.get("documents_read") or sum(result["breakdowns"]["is-flame"].values())) == 2
    assert rows(throwing.path, "SELECT error FROM failures") == [("ValueError:  [2J odd",)]


def test_reading_just_the_document_that_throws_is_one_line(throwing):
    with pytest.raises(whosays.ModelError, match="fails on the document 'd1'"):
        throwing.read("d1")
    assert throwing.ask("Is the plan bad?", Scope(documents=["d1"])).documents_read == 0


def test_a_broken_model_is_blamed_on_no_document(unread, monkeypatch):
    monkeypatch.setattr(Analyzer, "analyze", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        unread.annotate()
    assert count(unread.path, "failures") == 0


def test_outcomes_that_are_ready_together_share_a_commit(unread):
    analyzer, statements = Analyzer(), []
    ready = [attempt(analyzer, one["id"], one["text"]) for one in records(5)]
    unread._database._connection.set_trace_callback(statements.append)
    outcomes = (ready.pop() for _ in range(5))
    assert keep(unread._database, analyzer.layer, outcomes, lambda: len(ready) not in (0, 3)) == 5
    assert statements.count("COMMIT") == 2 and count(unread.path, "layers") == 5
