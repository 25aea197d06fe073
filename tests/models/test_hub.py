"""Downloads, against a stand-in for the hub on loopback."""

import hashlib
import json
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from whosays.models.hub import _PINNED, DEFAULT_RERANKER

COMMIT = _PINNED[DEFAULT_RERANKER]
FILES = {"config.json": b"{}", "model.safetensors": b"w" * 2000, "README.md": b"Not needed."}
LOCATE = """
import logging, sys
from whosays import ModelError
from whosays.models import hub
logging.getLogger("whosays").addHandler(logging.StreamHandler())
hub.log.setLevel(logging.INFO)
hub._PATIENCE = 2
for name in sys.argv[1:]:
    try:
        print(*sorted(file.name for file in hub.locate(name, ["config.json", "model.safetensors"]).iterdir()))
    except ModelError as error:
        print(error)
"""
FOUND = "config.json model.safetensors"


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(path := self.path.partition("?")[0])
        if self.server.state == "hanging":
            self.server.closing.wait()
            return
        sizes = {name: len(content) for name, content in FILES.items()}
        if self.server.state == "login page":
            body = b"<html>Sign in to the Wi-Fi</html>"
        elif "/resolve/" in path:
            body = FILES[path.rpartition("/")[2]]
        elif "/tree/" in path:
            tree = [{"type": "file", "path": n, "size": s, "oid": n} for n, s in sizes.items()]
            body = json.dumps(tree).encode()
        else:
            siblings = [{"rfilename": name, "size": size} for name, size in sizes.items()]
            body = json.dumps({"id": "a/b", "sha": COMMIT, "siblings": siblings}).encode()
        self.send_response(200)
        self.send_header("Content-Length", len(body))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.asked, server.state, server.closing = [], "working", Event()
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def locate(hub, tmp_path):
    """A line for each name, and the notices. The hub's client reads its address on import."""

    def in_a_new_process(*names):
        env = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        env |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path)}
        command = [sys.executable, "-c", LOCATE, *names]
        done = subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=120, check=True
        )
        return done.stdout.splitlines(), done.stderr

    return in_a_new_process


def test_the_reranker_is_downloaded_once_at_its_pinned_revision(hub, locate, tmp_path):
    found, notices = locate(DEFAULT_RERANKER)
    assert found == [FOUND] and f"Downloading {DEFAULT_RERANKER}" in notices
    assert hub.asked and all(COMMIT in path for path in hub.asked)
    hub.asked.clear()
    assert locate(DEFAULT_RERANKER) == ([FOUND], "") and hub.asked == []
    next(tmp_path.glob("hub/*/snapshots/*/model.safetensors")).unlink()  # as if interrupted
    assert locate(DEFAULT_RERANKER)[0] == [FOUND]


def test_a_mistyped_folder_is_not_sent_out(hub, locate):
    names = ["modle", "models/mine", "./mine", "../a/b", "/no/such", "a/b/c", "~/mine", "a b/c"]
    refusals, _ = locate(*names)
    assert [line.partition(";")[0] for line in refusals] == [
        f"there is no folder {name}" for name in names
    ]
    assert "hf://models/mine" in refusals[1] and hub.asked == []


def test_a_name_that_was_downloaded_needs_no_prefix_and_no_hub(hub, locate):
    assert locate("hf://desk/model")[0] == [FOUND]
    hub.asked.clear()
    assert locate("desk/model", "hf://desk/model", f"hf://desk/model@{COMMIT}")[0] == [FOUND] * 3
    assert hub.asked == []


@pytest.mark.parametrize("state", ["hanging", "login page"])
def test_a_first_download_that_fails_says_so_and_caches_nothing(hub, locate, tmp_path, state):
    hub.state = state
    [refusal], _ = locate(DEFAULT_RERANKER)
    assert "could not be downloaded" in refusal and len(hub.asked) == 1
    assert not list(tmp_path.glob("hub/*/snapshots/*/*"))
