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
    toward, away = (
        ids(sample.search("government minister", like=[a], unlike=[b], limit=5))
        for a, b in [("dam-02", "vote-03"), ("vote-03", "dam-02")]
    )
    assert all(name.startswith("dam") for name in toward)
    assert all(name.startswith("vote") for name in away)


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
