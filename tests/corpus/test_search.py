import pytest
from click.testing import CliRunner

import whosays
from whosays import Scope
from whosays.cli.main import cli


def ids(results):
    return [hit.document.id for hit in results.hits]


def test_snippets_hold_the_match_and_filters_apply(sample):
    results = sample.search("sanctions", Scope(start="2031-07"))
    assert results.hits
    assert all(
        "sanction" in hit.snippet.lower() and hit.document.date >= "2031-07" for hit in results.hits
    )


def test_feedback_steers_toward_and_away(sample):
    def on_the_dam(**feedback):
        found = ids(sample.search("government minister", limit=10, **feedback))
        assert not set(found) & set(feedback.get("unlike", []))
        return sum(name.startswith("dam") for name in found)

    dam, vote = ["dam-02", "dam-03"], ["vote-02", "vote-03"]
    assert on_the_dam(like=vote, unlike=dam) < on_the_dam() < on_the_dam(like=dam, unlike=vote)


def test_a_saved_search_is_a_scope(sample):
    saved = set(ids(sample.search("observers", limit=3, save="watchers")))
    scope = Scope(saved="watchers")
    assert {document.id for document in sample.documents(scope)} == saved
    assert {
        a.document.id for a in sample.ask("Was the election in Marovia fair?", scope).answers
    } <= saved
    assert sample.summarize(scope).extent.documents_read == 3
    with pytest.raises(whosays.InputError, match="saved: watchers"):
        sample.sources(scope=Scope(saved="watcher"))


def test_saving_keeps_every_match_and_replaces_no_other_search_unasked(holding):
    collection = holding(*(f"Dam {n}." for n in range(12)), "Vote.")

    def command(*arguments):
        return CliRunner().invoke(cli, ["search", *arguments, "--db", str(collection.path)])

    def saved():
        return len(list(collection.documents(Scope(saved="mine"))))

    for _ in range(2):
        assert "Saved 12 of 12" in command("dam", "--save", "mine").stdout and saved() == 12
    assert "--overwrite" in str(command("vote", "--save", "mine").exception) and saved() == 12
    before = collection.revision()
    assert (
        "Saved 10 of 12" in command("dam", "--save", "mine", "--limit", "10", "--overwrite").stdout
    )
    assert saved() == 10 and collection.revision() != before
    results = collection.search("dam", save="mine", overwrite=True)
    assert (len(results.hits), results.saved, saved()) == (10, 12, 12)
