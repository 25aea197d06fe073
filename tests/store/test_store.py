import sqlite3
from contextlib import closing

import pytest

import whosays
from whosays import Scope
from whosays.core.document import Annotation
from whosays.core.span import Span
from whosays.store.database import Database
from whosays.store.layers import get_layer, put_layer
from whosays.store.schema import MIGRATIONS, migrate


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def test_adding_twice_changes_nothing(empty):
    assert empty.add(whosays.SAMPLE).added == 40
    before = dump(empty.path)
    again = empty.add(whosays.SAMPLE)
    assert (again.added, again.already_there, again.notes) == (0, 40, {})
    assert dump(empty.path) == before


def test_a_new_collection_knows_its_length_at_once(empty):
    assert len(empty) == 0
    empty.add_records([{"text": "One."}, {"text": "Two."}])
    assert len(empty) == 2


def test_the_same_id_with_another_text_is_refused(holding):
    collection = holding("One text.")
    with pytest.raises(whosays.CollectionError, match="record 2: the id 'd0' already belongs"):
        collection.add_records([{"text": "New."}, {"id": "d0", "text": "Another."}])
    assert len(collection) == 1


def test_a_second_add_fills_gaps_and_reports_conflicts(holding):
    collection = holding({"text": "One text.", "outlet": "Dawn"})
    report = collection.add_records(
        [{"id": "d0", "text": "One text.", "outlet": "Dusk", "title": "Walrus"}]
    )
    assert any("another outlet" in note for note in report.notes) and not report.added
    [hit] = collection.search("walrus").hits
    assert (hit.document.title, hit.document.outlet) == ("Walrus", "Dawn")


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 99", "upgrade whosays"),
        ("PRAGMA application_id = 1", "another program"),
    ],
)
def test_a_newer_or_foreign_file_is_refused_untouched(holding, statement, message):
    collection = holding("A text.")
    collection.close()
    with closing(sqlite3.connect(collection.path)) as connection:
        connection.execute(statement)
    before = collection.path.read_bytes()
    with pytest.raises(whosays.CollectionError, match=message):
        whosays.Collection(collection.path)
    assert collection.path.read_bytes() == before


def test_a_migration_keeps_the_data_and_a_failed_one_changes_nothing(holding):
    path = holding("A text.").path
    step = ("ALTER TABLE documents ADD COLUMN language TEXT DEFAULT 'en'",)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        with pytest.raises(sqlite3.OperationalError):
            migrate(connection, path, [*MIGRATIONS, (*step, "NOT SQL")])
        migrate(connection, path, [*MIGRATIONS, step])
        rows = connection.execute("SELECT text, language FROM documents").fetchall()
        assert rows == [("A text.", "en")]
        assert connection.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS) + 1,)


def test_layers_are_versioned_and_never_edited(holding):
    first, second = ([Annotation("1", "note", Span(0, 1), {"n": n})] for n in (1, 2))
    with closing(Database(holding("A text.").path)) as database:
        stored = [put_layer(database, "d0", "mine", one) for one in (first, second, second, first)]
        assert stored == [True, True, False, True]
        assert not put_layer(database, "d0", "mine", second, revise=False)
        assert get_layer(database, "d0", "mine") == first
        assert get_layer(database, "d0", "mine", version=2) == second
        for statement in ("UPDATE layers SET version = 9", "UPDATE documents SET text = ''"):
            with pytest.raises(sqlite3.IntegrityError, match="never changes"):
                database.rows(statement)


def test_a_stored_analysis_equals_a_fresh_one(sample):
    stored = sample.analysis("vote-03")
    fresh = whosays.analyze(stored.text)
    assert (stored.sentences, stored.agents, stored.frames) == (
        fresh.sentences,
        fresh.agents,
        fresh.frames,
    )
    assert sample.annotate() == 0


@pytest.mark.parametrize(
    ("scope", "wanted"),
    [
        (Scope(start="2002-03", end="2002-03"), ["d0", "d1"]),
        (Scope(end="2002"), ["d0", "d1"]),
        (Scope(start="2002-03-15"), ["d1", "d2"]),
        (Scope(where={"outlet": ["ÉCHO"]}), ["d0"]),
        (Scope(where={"month": ["unknown"]}), ["d3"]),
        (Scope(where={"tags": ["b"]}), ["d0"]),
        (Scope(where={"tags": ["unknown"]}), ["d1", "d2", "d3"]),
        (Scope(where={"page'": ["4"], "paid": ["true"]}), ["d2"]),
    ],
)
def test_scopes(holding, scope, wanted):
    collection = holding(
        {"text": "A.", "date": "2002-03-14", "outlet": "Écho", "tags": ["a", "b"]},
        {"text": "B.", "date": "2002-03-31T23:00:00"},
        {"text": "C.", "date": "2003-01-01", "page'": 4, "paid": True},
        "D.",
    )
    assert [document.id for document in collection.documents(scope)] == wanted
