import json

import pytest

import whosays
from whosays import Scope
from whosays.pipeline.analyzer import Analyzer
from whosays.sources.indexing import remove_from_index

PAIR = "Ann Lee praised the plan.", "Paul Roe condemned the tax."


def heard(collection, **scope):
    return {
        one.source.name: one.documents for one in collection.sources(None, Scope(**scope)).sources
    }


def source(collection, name, **scope):
    [found] = (
        one.source
        for one in collection.sources(None, Scope(**scope)).sources
        if one.source.name == name
    )
    return found


@pytest.mark.parametrize(("document", "name"), [("d0", "Ann Lee"), ("d1", "Paul Roe")])
def test_a_merge_is_split_again_under_either_old_name(holding, document, name):
    collection = holding(*PAIR)
    collection.edit_sources.merge("Ann Lee", "Paul Roe")
    assert heard(collection) == {"Paul Roe": ["d0", "d1"]}
    collection.edit_sources.split("Paul Roe", [document], name)
    assert heard(collection) == {"Ann Lee": ["d0"], "Paul Roe": ["d1"]}


def test_a_named_merge_is_one_step_and_ids_last(holding):
    collection = holding(*PAIR, "Eva Marsh criticized the mayor.")
    before, editor = collection.sources().sources, collection.edit_sources
    made = editor.merge(["Ann Lee", "Eva Marsh"], "Paul Roe", "The Three")
    assert {collection.profile(one.source.id).name for one in before} == {"The Three"}
    assert editor.merge("Ann Lee", "Paul Roe", "The Three") == []
    assert editor.undo(made[-1].number) == made
    assert collection.sources().sources == before and not editor.edits()


def test_an_edit_holds_under_any_spelling_and_in_articles_that_come_later(holding):
    collection = holding("Wendy R. Sherman praised the deal.", "Sherman condemned the delay.")
    collection.annotate()
    collection.edit_sources.group("Envoys", ["Wendy Sherman"])
    collection.edit_sources.rename("Sherman", "W. Sherman")
    collection.add_records([{"id": "d2", "text": "Wendy Sherman criticized the sanctions."}])
    for document in ("d0", "d1", "d2"):
        assert source(collection, "W. Sherman", documents=[document]).groups == ("Envoys",)


def test_an_edit_outlives_the_article_that_it_was_made_on(holding):
    collection = holding(PAIR[0], "Ann Lee condemned the tax.", "Ann Lee criticized the mayor.")
    collection.annotate()
    collection.edit_sources.split("Ann Lee", ["d2"], "Ann Lee (Ohio)")
    [edit] = collection.edit_sources.set("Ann Lee", "party", "Green")
    with collection._database.transaction():
        remove_from_index(collection._database, [edit.anchors[0].document, "d2"])
    [left] = collection.sources(depth=1).sources
    assert (left.source.name, left.source.party) == ("Ann Lee", "Green")
    assert [one.action for one in collection.edit_sources.edits()] == ["party"]


def test_authors_and_outlets_are_edited_and_editorial_boards_kept_apart(holding):
    board = {"author": "The Editorial Board"}
    collection = holding(
        {"text": "The plan is a disgrace.", "outlet": "Dawn", **board},
        {"text": "The tax is a fine idea.", "outlet": "Echo", **board},
        {"text": "The mayor is wrong.", "outlet": "Dawn", "author": "Jo Bell"},
        {"text": "The vote was a farce.", "outlet": "Post"},
    )
    assert heard(collection)["The Editorial Board (Dawn)"] == ["d0"]
    collection.edit_sources.group("Columnists", ["Jo Bell", "Post"])
    collection.edit_sources.merge("Jo Bell", "Post")
    assert heard(collection, where={"group": ["Columnists"]}) == {"Post": ["d2", "d3"]}


def test_a_name_in_use_is_refused_and_no_document_is_read(holding, monkeypatch):
    collection = holding(*PAIR)
    collection.annotate()
    monkeypatch.setattr("whosays.corpus.stored_layers.get_layer", lambda *_: pytest.fail("read"))
    with pytest.raises(whosays.InputError, match="another source is called 'Paul Roe'; merge"):
        collection.edit_sources.rename("Ann Lee", "Paul Roe")
    collection.edit_sources.rename("Ann Lee", "A. Lee")
    assert heard(collection) == {"A. Lee": ["d0"], "Paul Roe": ["d1"]}


def test_namesakes_are_told_apart_by_id(holding):
    collection = holding("Sen. Ann Lee praised the plan.", "Ann Lee condemned the tax.")
    collection.annotate()
    collection.edit_sources.split("Ann Lee", ["d1"], "Ann Lee")
    found = {one.documents[0]: one.source for one in collection.sources().sources}
    assert (found["d0"].country, found["d1"].country) == ("US", None)
    with pytest.raises(whosays.InputError, match=found["d1"].id):
        collection.edit_sources.group("Greens", ["Ann Lee"])
    collection.edit_sources.group("Greens", [found["d1"].id])
    assert heard(collection, where={"group": ["Greens"]}) == {"Ann Lee": ["d1"]}


def test_a_source_named_in_a_correction_has_its_words_until_that_is_undone(holding):
    collection = holding(PAIR[1])
    corrector = collection.correct("Is the tax good?")
    made = corrector.add("d0", 0, len(PAIR[1]), "no", "Noor Quill")
    collection.annotate()
    assert collection.profile("Noor Quill").tone.negative == 1
    assert [one.source.name for one in collection.statements()] == ["Noor Quill"]
    corrector.undo(made.number)
    assert heard(collection) == {"Paul Roe": ["d0"]}


def test_the_edits_of_an_earlier_release_find_their_mentions(holding, monkeypatch):
    collection = holding(*PAIR, "Eva Marsh criticized the mayor.")
    collection.annotate()
    old = [
        ["rename", "Ann Lee", "Paul Roe", []],  # which then merged the two
        ["group", "Paul Roe", "Greens", []],
        ["split", "Paul Roe", "Eva Marsh", ["d1"]],
    ]
    database = collection._database
    database.many("INSERT INTO source_edits (edit) VALUES (?)", [[json.dumps(e)] for e in old])
    database.rows("UPDATE index_state SET version = NULL")
    monkeypatch.setattr(Analyzer, "analyze", lambda *_: pytest.fail("the model ran"))
    assert heard(collection) == {"Ann Lee": ["d0"], "Eva Marsh": ["d1", "d2"]}
    assert source(collection, "Ann Lee").groups == ("Greens",)
