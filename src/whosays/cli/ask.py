"""`ask` and `demo`."""

import tempfile
from collections import defaultdict
from pathlib import Path

import click

import whosays
from whosays.cli import options
from whosays.cli.terminal import print_json, say
from whosays.core.scope import DEPTH, Scope

DEMO_QUESTION = "Was the election in Marovia fair?"
_by = click.option(
    "--by",
    multiple=True,
    metavar="FIELD",
    help="Break down by country, region, source-type, body, group, source, outlet, outlet-country, "
    "author, month, year, attitude, intensity, basis or any metadata field.",
)


@click.command()
@click.argument("question", nargs=-1, required=True)
@options.collection
@options.depth(DEPTH)
@_by
@options.scope("source", "source-type", "country", "region", "group")
@click.option(
    "--example", nargs=2, multiple=True, metavar="LABEL PASSAGE", help="Seed a group of arguments."
)
@options.count("--show", 5, "How many passages to print for each side.")
@options.model
@click.option("--reranker", metavar="FOLDER|NAME", help="The cross-encoder for open questions.")
@options.as_json
def ask(
    collection: "whosays.Collection",
    question: list[str],
    scope: Scope,
    depth: int | None,
    by: list[str],
    example: list[tuple[str, str]],
    show: int | None,
    as_json: bool,
) -> None:
    """See who says yes and who says no, or what answers an open question."""
    from whosays.cli.reply_view import show_reply

    examples = defaultdict(list)
    for label, passage in example:
        examples[label].append(passage)
    reply = collection.ask(" ".join(question), scope, depth=depth, by=by, examples=examples)
    if as_json:
        print_json(reply.to_dict())
    else:
        show_reply(reply, show)


@click.command()
@click.argument("question", default=DEMO_QUESTION)
@_by
@click.option(
    "--db",
    type=Path,
    metavar="FILE",
    help="Keep the sample in this collection, to try other commands.",
)
@options.as_json
def demo(question: str, by: list[str], db: Path | None, as_json: bool) -> None:
    """Ask a question of the bundled sample, which is fiction."""
    from whosays.cli.reply_view import show_reply

    scratch = click.get_current_context().with_resource(tempfile.TemporaryDirectory())
    collection = options.opened(db or Path(scratch, "demo.db"))
    collection.add(whosays.SAMPLE)
    reply = collection.ask(question, by=by or ["source-type"])
    if as_json:
        print_json(reply.to_dict())
        return
    say(
        (
            "The sample is fiction: every person, place and event in it is invented.",
            "italic",
        )
    )
    show_reply(reply, 3)
    say()
    say('Try also:          whosays demo "Should the Velmar Dam be built?"')
    say('On your own files: whosays add PATH, then whosays ask "QUESTION"')
