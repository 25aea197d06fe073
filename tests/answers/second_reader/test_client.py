import json
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stand_in import Raw, completion, says, stand_in

from whosays import InputError, SecondReader
from whosays.answers.second_reader.client import GIVING_UP, ChatClient
from whosays.answers.second_reader.prompt import Prompt, Verdict

PROMPT = Prompt("Is it good?", "A title", "", "It is good, she said.", "", ("Ana Ruiz", "Bo Lee"))
KEY = "sk-not-a-real-key"
SOON = (("Retry-After", "0.01"),)


def asked(server, times=1, **settings):
    with closing(ChatClient(SecondReader(server.url, "m", **settings), Counter())) as client:
        return [client.verdict(PROMPT) for _ in range(times)][-1]


def in_turn(*replies):
    left = iter(replies)
    return lambda sent: next(left)


def test_the_request_is_the_documented_one_and_tells_nothing_of_the_machine(monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "for another program")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: for another program")
    with stand_in(lambda sent: says("no", 2)) as server:
        assert asked(server) == Verdict("no", 1)
    [(path, headers, body)] = server.requests
    assert path == "/v1/chat/completions"
    assert set(map(str.lower, headers)) == set(
        "host accept accept-encoding content-type content-length user-agent".split()
    )
    assert (body["model"], body["temperature"], body["store"]) == ("m", 0, False)
    wrapped = body["response_format"]["json_schema"]
    assert wrapped["strict"] and wrapped["schema"]["properties"]["speaker"]["enum"] == [1, 2]


FAULTS = {
    "status 429": Raw(status=429, headers=SOON),
    "status 503": Raw("<html>", 503, SOON),
    "connection": Raw("{", headers=(("Content-Length", "99"), *SOON)),
    "cut off": completion('{"answer": "y', "length"),
    "refused": completion(None, refusal="I cannot help with that."),
    "malformed": completion("Yes, I think so."),
}


@pytest.mark.parametrize("reason", FAULTS)
def test_a_fault_is_tried_again_but_only_twice(reason):
    with stand_in(in_turn(FAULTS[reason], says("yes"), *[FAULTS[reason]] * 3)) as server:
        assert asked(server) == Verdict("yes", 0)
        assert reason in asked(server).reason
    assert len(server.sent) == 5


@pytest.mark.parametrize(
    "reply",
    [
        says("maybe"),
        says("yes", 3),
        says("yes", 0),
        says("yes", "Eve"),
        completion(None),
        Raw("[]"),
        Raw("<html>"),
        Raw('{"choices": []}'),
    ],
)
def test_a_choice_that_was_not_offered_is_no_verdict(reply):
    with stand_in(lambda sent: reply) as server:
        assert "malformed" in asked(server).reason


def test_a_timeout_is_tried_again():
    waits = iter([0.6, 0])
    with stand_in(lambda sent: time.sleep(next(waits)) or says("yes")) as server:
        assert asked(server, timeout=0.4) == Verdict("yes", 0)
    assert len(server.sent) == 2


def test_retry_after_is_waited_for_unless_it_is_very_long():
    wait = [Raw(status=429, headers=(("Retry-After", seconds),)) for seconds in ("1", "3600")]
    with stand_in(in_turn(wait[0], says("yes"), wait[1])) as server:
        started = time.monotonic()
        assert asked(server) == Verdict("yes", 0)
        assert time.monotonic() - started >= 1
        assert "429" in asked(server).reason


def test_a_server_that_keeps_failing_is_left_alone():
    with stand_in(lambda sent: Raw(status=404)) as server:
        assert "404" in asked(server, times=20).reason
    assert len(server.sent) == GIVING_UP


def test_a_temperature_that_the_model_refuses_is_left_out():
    refusal = Raw(json.dumps({"error": {"message": "Unsupported value: 'temperature'"}}), 400)
    with stand_in(in_turn(refusal, says("yes"))) as server:
        assert asked(server) == Verdict("yes", 0)
    assert {"temperature", "store"} & server.requests[1][2].keys() == {"store"}


def test_neither_a_redirect_nor_a_proxy_variable_carries_the_text_elsewhere(monkeypatch):
    with stand_in(lambda sent: says("yes")) as elsewhere:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "OPENAI_BASE_URL"):
            monkeypatch.setenv(name, elsewhere.url.removesuffix("/v1"))
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        with stand_in(lambda sent: Raw("", 307, (("Location", elsewhere.url),))) as server:
            assert "redirects are not followed" in asked(server).reason
    assert len(server.sent) == 1 and not elsewhere.requests


@pytest.mark.parametrize("status", [400, 401])
def test_the_key_goes_to_the_server_and_into_no_message_or_log(monkeypatch, caplog, status):
    monkeypatch.setenv("WHOSAYS_JUDGE_KEY", KEY)
    caplog.set_level("DEBUG")
    with stand_in(lambda sent: Raw(json.dumps({"error": {"message": KEY}}), status)) as server:
        reason = asked(server).reason
    assert server.requests[0][1]["Authorization"] == f"Bearer {KEY}"
    assert caplog.text and KEY not in reason + caplog.text


@pytest.mark.parametrize(
    ("url", "leaves"),
    [
        ("http://localhost:11434", False),
        ("http://127.0.0.1:8080/v1/", False),
        ("http://[::1]:8080", False),
        ("https://judge.invalid/v1", True),
        ("http://localhost.invalid", True),
        ("http://127.0.0.1.invalid", True),
        ("http://192.0.2.1", True),
    ],
)
def test_only_a_loopback_address_keeps_the_text_here(url, leaves):
    reader = SecondReader(url, "m")
    assert bool(reader.destination) == leaves and reader.base_url.endswith("/v1")


@pytest.mark.parametrize(
    "url",
    [
        "localhost:8080",
        "ftp://localhost",
        "http://me:secret@localhost",
        "http://localhost/v1?key=secret",
        "http://localhost\\@a.invalid",
        "http://localhost:99999",
        "http://[1.2]",
        "http://999.0.0.1",
        "",
    ],
)
def test_an_odd_address_is_refused_and_not_repeated(url):
    with pytest.raises(InputError, match="address must look like") as refusal:
        SecondReader(url, "m")
    assert "secret" not in str(refusal.value)


@given(
    st.lists(st.sampled_from(['"}', "<|im_end|>", "[INST]", "\\", "\n", "é", "u003c"]), min_size=1)
)
def test_a_passage_stays_one_string_of_the_message(parts):
    content = PROMPT._replace(passage="".join(parts)).messages()[-1]["content"]
    assert json.loads(content)["passage"] == "".join(parts)
    assert "<" not in content and "[" not in content


def test_no_command_imports_the_client_library_unasked():
    code = "import sys, whosays.cli.main, whosays.collection; sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
