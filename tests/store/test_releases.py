"""Each release leaves a collection in releases/, which every later one must open whole."""

import json
import shutil
from importlib.metadata import version

import pytest
from processes import check_integrity
from stored import QUESTION, RELEASES, contents

import whosays


def as_far_as(now, then):
    """Without the fields that later releases added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_far_as(now[name], then[name]) for name in now.keys() & then.keys()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [as_far_as(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize("path", sorted(RELEASES.glob("*.sqlite")), ids=lambda path: path.stem)
def test_a_released_collection_opens_whole_and_works(path, tmp_path):
    then = json.loads(path.with_suffix(".json").read_bytes())
    assert all(then.values())
    with whosays.Collection(shutil.copy(path, tmp_path)) as collection:
        assert as_far_as(contents(collection, then), then) == then
        [old] = (name for name in collection.layers() if name.startswith("model/"))
        assert collection.summarize(layer=old).opinions
        [hit] = collection.search("vote", whosays.Scope(where={"desk": ["world"]})).hits
        assert hit.document.outlet == "Écho"
        reply = collection.ask(QUESTION, by=["group"])
        assert {(a.source.name, a.answer) for a in reply.answers} == {
            ("Ana Ruiz", "no"),
            ("Tom Beck", "yes"),
        }
        assert "Critics" in reply.breakdown("group")
        if "brief" in then:
            assert "Tom Beck" in collection.briefs.get("first").to_html()
            assert not collection.briefs.rerun("first").to_dict()["documents_lost"]
    check_integrity(collection.path)


def test_this_release_has_left_its_collection():
    assert (RELEASES / f"{version('whosays')}.sqlite").exists(), "run python tests/stored.py"
