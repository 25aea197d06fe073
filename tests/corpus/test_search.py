import pytest

import whosays
from whosays import Scope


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
