"""A server with the OpenAI chat interface on loopback, that replies as a test tells it to."""

import json
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple

from whosays.answers.second_reader.exam import cases

CASES = {case.prompt.passage: case for case in cases()}


class Raw(NamedTuple):
    body: str = "{}"
    status: int = 200
    headers: tuple = ()


def completion(content, finish="stop", refusal=None, model="stand-in"):
    choice = {"message": {"content": content, "refusal": refusal}, "finish_reason": finish}
    usage = {"prompt_tokens": 10, "completion_tokens": 2}
    return Raw(json.dumps({"model": model, "choices": [choice], "usage": usage}))


def says(answer, speaker=1, **more):
    return completion(json.dumps({"answer": answer, "speaker": speaker}), **more)


def number_of(name, sent):
    return next(int(number) for number, own in sent["speakers"].items() if name in own)


def by_the_exams_key(sent):
    case = CASES[sent["passage"]]
    return says(case.answer, number_of(case.speaker or "", sent))


class StandIn(ThreadingHTTPServer):
    def __init__(self, reply, exam):
        super().__init__(("127.0.0.1", 0), Handler)
        self.reply, self.exam = reply, exam
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []  # each with its path, headers and body
        self.sent = []  # the prompts that are not the exam's


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        sent, server = json.loads(body["messages"][-1]["content"]), self.server
        server.requests.append((self.path, self.headers, body))
        if sent["passage"] not in CASES:
            server.sent.append(sent)
        reply = (server.exam if sent["passage"] in CASES else server.reply)(sent)
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for header in reply.headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(reply.body.encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def stand_in(reply, exam=by_the_exams_key):
    with StandIn(reply, exam) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
