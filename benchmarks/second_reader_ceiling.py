"""The ceiling on the pro/con key: python benchmarks/second_reader_ceiling.py DATA --db FILE

A stand-in for a language model answers from the key, over the real protocol on loopback. The
figures are the most that any second reader could make of our candidates. They are not a result.
"""

import argparse
import json
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import whosays
from whosays.answers.question import parse_question
from whosays.answers.second_reader.exam import cases
from whosays.answers.second_reader.prompt import NO_ANSWER, THE_WRITER
from whosays.core.analysis import WRITER
from whosays.core.span import Span
from whosays.experiments.keys import read_keys
from whosays.experiments.scorers.corpora import MpqaFolder
from whosays.experiments.scorers.figures import telling_words


def squeezed(text):
    return "".join(text.split())


class KeyReader:
    """Finds a passage in the keyed documents by its text, which is all that it is sent."""

    def __init__(self, data):
        mpqa = MpqaFolder(data / "mpqa-2.0")
        self.cases = {case.prompt.passage: case for case in cases()}
        self.keyed = defaultdict(lambda: defaultdict(list))  # by question and squeezed text
        for key in read_keys(data / "procon" / "questions.jsonl"):
            records = mpqa.bare_texts({segment.document for segment in key.segments})
            texts = {record["id"]: record["text"] for record in records}
            for segment in key.segments:
                text = texts[segment.document]
                span = Span(*(len(squeezed(text[:offset])) for offset in segment.span))
                self.keyed[parse_question(key.question).asked][squeezed(text)].append(
                    (span, segment)
                )

    def verdict(self, sent):
        speakers = list(sent["speakers"].values())
        if case := self.cases.get(sent["passage"]):
            return case.answer, speakers.index(case.speaker or speakers[0])
        options = [
            (is_called(segment, name), shared, -place, segment.answer)
            for shared, segment in self.touched(sent)
            for place, name in enumerate(speakers)
        ]
        *_, place, answer = max(options, default=(0, NO_ANSWER))
        return answer, -place

    def touched(self, sent):
        before, passage, after = (squeezed(sent.get(n, "")) for n in ("before", "passage", "after"))
        for text, segments in self.keyed[sent["question"]].items():
            if (found := text.find(before + passage + after)) >= 0:
                own = Span(found + len(before), found + len(before) + len(passage))
                yield from ((own.shared(at), one) for at, one in segments if own.overlaps(at))


def is_called(segment, name):
    if WRITER in (segment.source_type, name.replace(THE_WRITER, WRITER)):
        return segment.source_type == WRITER and name == THE_WRITER
    return bool(telling_words(segment.source) & telling_words(name))


def server_for(reader, port):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            answer, speaker = reader.verdict(json.loads(request["messages"][-1]["content"]))
            content = json.dumps({"answer": answer, "speaker": speaker + 1})
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": content}}]}).encode())

        def log_message(self, *arguments):
            pass

    return ThreadingHTTPServer(("127.0.0.1", port), Handler)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--db", type=Path, help="made if missing, and kept")
    parser.add_argument("--documents", nargs="+", default=(), help="only these MPQA documents")
    parser.add_argument("--limit", type=int, help="as --judge-limit")
    parser.add_argument("--serve", type=int, metavar="PORT", help="only serve, for --judge")
    args = parser.parse_args()
    if not (args.db or args.serve):
        parser.error("give --db or --serve")
    server = server_for(KeyReader(args.data), args.serve or 0)
    if args.serve:
        server.serve_forever()
    Thread(target=server.serve_forever, daemon=True).start()
    reader = whosays.SecondReader(f"http://127.0.0.1:{server.server_port}", "key", args.limit)
    with whosays.Collection(args.db, second_reader=reader) as collection:
        scores = collection.benchmark("answers", args.data, documents=args.documents)
    for question, figures in scores.questions.items():
        print(f"{figures['f1']:5.1f}  {question}")
    for name, value in scores.figures.items():
        print(f"ceiling on {name:12}", "undefined" if value is None else f"{value:5.1f}")


if __name__ == "__main__":
    main()
