"""`study`."""

from typing import TYPE_CHECKING, Any

import click

import whosays
from whosays.cli import options
from whosays.cli.agreement_view import figure, p_value, short, show_extent, show_notes, show_rest
from whosays.cli.bench_options import on_layers, reading
from whosays.cli.terminal import heading, print_json, say, table

if TYPE_CHECKING:
    from whosays.agreement.reports import Report

_kind = click.option(
    "--kind",
    default="subjective",
    show_default=True,
    help="What counts as a subjective element, such as expressive or flame-element.",
)
_depth = options.depth("all")


def _begun(report: "Report[Any]", as_json: bool) -> bool:
    """Prints the JSON, or else what was read. Says whether the rest is still to print."""
    if as_json:
        print_json(report.to_dict())
    else:
        show_extent(report)
    return not as_json


@click.group()
def study() -> None:
    """Study the subjective language in a collection.

    With no layer named, it takes the one that came with MPQA, or else the model's.
    """


@study.command()
@on_layers
@_kind
@click.option("--without-names", is_flag=True, help="Leave out proper names and numbers.")
@_depth
@options.spacy_model
def unique(collection: "whosays.Collection", as_json: bool, **asked: Any) -> None:
    """The share of unique words that are inside subjective elements."""
    report = collection.study.unique(**asked)
    if not _begun(report, as_json):
        return
    say()
    rows = [
        (
            short(layer),
            found.words,
            figure(found.words_share),
            found.unique,
            figure(found.unique_share),
            figure(found.significance[0], ".1f"),
            p_value(found.significance[1]),
        )
        for layer, found in report.results.items()
    ]
    table(["layer", "all words", "inside", "unique words", "inside", "G²", "p"], rows)


@study.command()
@on_layers
@_kind
@_depth
@options.count("--show", 20, "How many words to print.")
@options.spacy_model
def types(collection: "whosays.Collection", show: int | None, as_json: bool, **asked: Any) -> None:
    """The words that are used in subjective elements of several types."""
    report = collection.study.types(**asked)
    if not _begun(report, as_json):
        return
    for layer, found in report.results.items():
        heading(short(layer))
        say(
            f"Words in more than one element: {found.repeated:,}. "
            f"Of those, with several types: {len(found.words):,} ({figure(found.share)})."
        )
        rows = [
            (one.word, one.pos, "; ".join(f"{name} {times}" for name, times in one.types.items()))
            for one in found.words[:show]
        ]
        if rows:
            table(["word", "part of speech", "types"], rows)
        show_rest(len(found.words), show)


@study.command()
@click.argument("layer", required=False)
@reading
@click.option(
    "--by",
    default="opinion-piece",
    show_default=True,
    metavar="LABEL|FIELD",
    help="The kind of document: opinion-piece, flame, or a field such as outlet.",
)
@click.option("--labels-from", metavar="LAYER", help="The layer that has the label, if another.")
@_depth
@options.count("--show", 20, "How many kinds to print.")
def mix(collection: "whosays.Collection", show: int | None, as_json: bool, **asked: Any) -> None:
    """The share of subjective sentences in each kind of document."""
    report = collection.study.mix(**asked)
    if not _begun(report, as_json):
        return
    say()
    rows = [
        (
            kind,
            m.documents,
            m.sentences,
            *map(figure, (m.inside, m.outside, m.share, m.expected_precision)),
        )
        for kind, m in list(report.results.items())[:show]
    ]
    table(
        ["kind", "documents", "sentences", "subjective", "elsewhere", "baseline", "precision"], rows
    )
    show_rest(len(report.results), show)
    show_notes(
        [
            "Precision is what a clue that found just the subjective sentences would have for "
            "this kind. The baseline is the kind's share of all sentences."
        ]
    )


@study.command()
@click.option("--share", type=float, required=True, help="Of all sentences, those in the kind.")
@click.option("--inside", type=float, required=True, help="Of those, the subjective share.")
@click.option("--outside", type=float, required=True, help="Of the rest, the subjective share.")
@options.as_json
def precision(as_json: bool, **shares: float) -> None:
    """The precision to expect of a clue for one kind of document, from three shares."""
    from whosays.agreement import expected_precision

    expected = expected_precision(**shares)
    if as_json:
        print_json(shares | {"expected_precision": expected})
    else:
        say(
            f"Expected precision: {figure(expected)}, over a baseline of {figure(shares['share'])}."
        )
