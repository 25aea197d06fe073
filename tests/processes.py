"""Starts real processes, waits on what they have done, and checks what they leave behind."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import pytest

import whosays

FAULTY = Path(__file__).with_name("faulty.py")
PATIENCE = 120  # seconds, which only a failing test uses up


def records(number):
    """The fourth makes the analyzer throw or crash, and the 20th stalls it: see faulty.py."""
    verbs = {3: "throw out or crash", 19: "stall"}
    return [
        {"id": f"d{i}", "text": f"Ana Ruiz will {verbs.get(i, 'praise')} plan {i}.", "n": i % 7}
        for i in range(number)
    ]


class Processes:
    def __init__(self, folder):
        self.folder, self.started = folder, []

    def start(self, *arguments, cwd=None, env=None, **options):
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            cwd=cwd or self.folder,
            env={**os.environ, "FAULTS": str(self.folder), "COLUMNS": "300", **(env or {})},
            text=True,
            start_new_session=True,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        )
        self.started.append(process)
        return process

    def whosays(self, *arguments, fault=None, **options):
        if fault:
            (self.folder / fault).touch()
        return self.start(FAULTY, *arguments, **options)

    def stalled(self):
        """The id of the process that has stalled, once one has."""
        wait_until((self.folder / "stalled").exists)
        return int((self.folder / "stalled").read_text())

    def close(self):
        for process in self.started:
            if process.poll() is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.communicate()


@pytest.fixture
def processes(tmp_path):
    with closing(Processes(tmp_path)) as started:
        yield started


@pytest.fixture
def unread(empty):
    empty.add_records(records(24))
    return empty


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


def ended(process, status=0):
    """Its output and its messages."""
    output, messages = process.communicate(timeout=PATIENCE)
    assert process.returncode == status and "Traceback" not in messages, messages
    return output, messages


def rows(path, query):
    with closing(sqlite3.connect(path, PATIENCE, isolation_level=None)) as connection:
        return connection.execute(query).fetchall()


def count(path, table):
    return rows(path, f"SELECT count(*) FROM {table}")[0][0]


def check_integrity(path):
    assert rows(path, "PRAGMA integrity_check") == [("ok",)]
    assert rows(path, "PRAGMA foreign_key_check") == []
    rows(path, "INSERT INTO words (words, rank) VALUES ('integrity-check', 1)")
    indexed, values = (rows(path, f"SELECT * FROM metadata_{x}") for x in ("index", "values"))
    assert set(indexed) == set(values)
    if rows(path, "SELECT version FROM index_state") != [(None,)]:  # an older file, not yet used
        check_index(path)


def check_index(path):
    """Each analyzed document is wholly in the index or waits for it, and every form is linked."""
    analyzed = set(rows(path, "SELECT document FROM layers WHERE name GLOB 'model/*'"))
    indexed = set(rows(path, "SELECT id FROM indexed_documents"))
    assert indexed <= analyzed <= indexed | set(rows(path, "SELECT * FROM index_queue"))
    assert indexed == set(rows(path, "SELECT document FROM printings"))
    keys = rows(path, "SELECT key FROM indexed_documents ORDER BY 1")
    assert keys == rows(path, "SELECT DISTINCT document FROM mentions ORDER BY 1")
    counts = rows(path, "SELECT form, count(*) FROM mentions GROUP BY form ORDER BY 1")
    assert counts == rows(path, "SELECT number, count FROM forms ORDER BY 1")
    linked = rows(path, "SELECT DISTINCT source FROM forms ORDER BY 1")
    assert linked == rows(path, "SELECT number FROM sources ORDER BY 1")


def layers(path):
    return set(rows(path, "SELECT * FROM layers"))


def exported(collection, format):
    with tempfile.TemporaryDirectory() as folder:
        collection.export(format, Path(folder, "export"))
        return Path(folder, "export").read_text("utf-8")


@cache
def undisturbed(number):
    """The layers and the exported frames that one process makes of `records`."""
    with tempfile.TemporaryDirectory() as folder, whosays.Collection(Path(folder, "c.db")) as own:
        own.add_records(records(number))
        assert own.annotate() == number
        return layers(own.path), exported(own, "csv")


def check_annotate_recovers(collection, kept):
    """So many layers were kept, none is partial, and a second run does just the rest."""
    number = count(collection.path, "documents")
    wanted_layers, wanted_export = undisturbed(number)
    check_integrity(collection.path)
    done = layers(collection.path)
    assert done <= wanted_layers
    assert len(done) == kept
    assert collection.annotate() == number - kept
    assert layers(collection.path) == wanted_layers
    assert exported(collection, "csv") == wanted_export
    assert count(collection.path, "failures") == 0


def write_lines(path, items):
    path.write_text("".join(json.dumps(item) + "\n" for item in items))
    return path
