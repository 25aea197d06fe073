"""One attempt at one document, in a form that can be sent to another process and stored."""

from typing import NamedTuple

from whosays.formats.annotated.native import to_annotations
from whosays.pipeline.analyzer import Analyzer
from whosays.pipeline.index_entry import IndexEntry, index_entry
from whosays.store.layers import packed_layer

_LONGEST_ERROR = 200


class Outcome(NamedTuple):
    document: str
    layer: bytes | None
    error: str = ""
    entry: IndexEntry | None = None


def attempt(analyzer: Analyzer, identifier: str, text: str) -> Outcome:
    """Runs in a thread other than the main one, so it never catches a Ctrl-C."""
    try:
        analysis = analyzer.analyze(text, identifier)
        layer = packed_layer(to_annotations(analysis))
        return Outcome(identifier, layer, entry=index_entry(analysis))
    except BaseException as error:  # a panic in the tokenizer is no Exception
        warm_up(analyzer)  # if this throws too, the model is at fault, and the run ends
        return Outcome(identifier, None, described(error))


def described(error: BaseException) -> str:
    said = f"{type(error).__name__}: {error}"[:_LONGEST_ERROR].removesuffix(": ")
    return "".join(c if c.isprintable() else " " for c in said)


def warm_up(analyzer: Analyzer) -> None:
    analyzer.analyze("She said that it was good.", "")
