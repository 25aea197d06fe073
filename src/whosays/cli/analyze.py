"""`analyze`."""

import sys
from collections import defaultdict, deque
from collections.abc import Iterator
from pathlib import Path

import click

import whosays
from whosays.cli import options
from whosays.cli.terminal import STYLES, heading, one_line, print_json, say, warn
from whosays.core.analysis import DIRECT, EXPRESSIVE, OBJECTIVE, Analysis, Frame
from whosays.core.document import Document
from whosays.core.span import places

_KINDS = {DIRECT: "opinion", OBJECTIVE: "speech", EXPRESSIVE: "wording"}


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="FILE... | -")
@options.model
@options.as_json
def analyze(paths: list[str], model: str | None, as_json: bool) -> None:
    """Show who thinks what in these texts. Needs no collection."""
    titles: deque[str] = deque()

    def titled(document: Document) -> Document:
        titles.append(document.title or document.metadata.get("file") or document.id)
        return document

    for analysis in whosays.analyze_documents(map(titled, _documents(paths)), model=model):
        title = titles.popleft()
        if as_json:
            print_json(analysis.to_dict())
        else:
            _show(analysis, str(title))


def _documents(paths: list[str]) -> Iterator[Document]:
    from whosays.exchange.intake import Intake
    from whosays.readers.paths import read_piped

    for path in paths:
        intake = Intake([Path(path)])
        yield from (
            entry.document for entry in (read_piped(sys.stdin.buffer) if path == "-" else intake)
        )
        for skipped in intake.skipped:
            warn(f"Skipped {skipped}: neither plain text nor JSON Lines.")


def _show(analysis: Analysis, title: str) -> None:
    spans = [sentence.span for sentence in analysis.sentences]
    frames = defaultdict(list)
    for frame in analysis.frames:
        if not frame.implicit:
            frames[places(spans, frame.span).start].append(frame)
    heading(title)
    for index, sentence in enumerate(analysis.sentences):
        say()
        say(
            sentence.span.words(analysis.text),
            ("  [subjective]" if sentence.subjective else "", "dim"),
        )
        for frame in frames[index]:
            _show_frame(analysis, frame)


def _show_frame(analysis: Analysis, frame: Frame) -> None:
    described = ", ".join(
        filter(None, [_KINDS[frame.kind], frame.polarity, frame.intensity, *frame.attitudes])
    )
    targets = "; ".join(one_line(target.of(analysis.text), 60) for target in frame.targets)
    say(
        (" > ".join(analysis.names(frame.source)), "bold"),
        ": ",
        (f"“{frame.span.words(analysis.text)}”", STYLES.get(frame.polarity or "", "")),
        f" → {targets}" if targets else "",
        (f"  ({described})", "dim"),
        indent=4,
    )
