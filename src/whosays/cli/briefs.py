"""`briefs`: frozen replies, and what has changed since."""

from typing import TYPE_CHECKING, Any

import click

import whosays
from whosays.cli import options
from whosays.cli.report_files import ReportFiles, report_files
from whosays.cli.second_reader import judge_options
from whosays.cli.terminal import heading, one_line, print_json, say, table

if TYPE_CHECKING:
    from whosays.answers.review.changes import Changes


@click.group(cls=options.ListsByDefault)
def briefs() -> None:
    """List frozen replies, show one, or see what has changed since."""


@briefs.command("list")
@options.collection
@options.as_json
def list_briefs(collection: "whosays.Collection", as_json: bool) -> None:
    """List the briefs, newest first. This is the default."""
    found = collection.briefs.listed()
    if as_json:
        print_json(found)
    elif found:
        table(["name", "question", "frozen"], [list(brief.values()) for brief in found])
    else:
        say("No briefs yet. Make one with `whosays ask QUESTION --freeze NAME`.")


@briefs.command()
@click.argument("name")
@options.collection
@report_files
@options.count("--show", 5, "How many sources to print for each side.")
@options.as_json
def show(
    collection: "whosays.Collection", name: str, files: ReportFiles, show: int | None, as_json: bool
) -> None:
    """Show a brief as it was frozen."""
    from whosays.cli.positions_view import show_positions

    brief = collection.briefs.get(name)
    files.write(brief)
    if as_json:
        print_json(brief.to_dict())
        return
    pinned = brief.pinned
    heading(pinned["question"])
    reading = pinned.get("reading") or f"Documents read: {pinned['documents_read']:,}."
    for line in (f"Frozen at {brief.made}.", reading, *pinned["notes"]):
        say(line)
    if pinned.get("positions"):
        show_positions(pinned, show)
        return
    tally = pinned["tally"]
    table(["side", *next(iter(tally.values()))], [[s, *n.values()] for s, n in tally.items()])


@briefs.command()
@click.argument("name")
@judge_options
@options.collection
@click.option("--same-documents", is_flag=True, help="Read only those that the brief read.")
@options.model
@options.reranker
@options.as_json
def rerun(collection: "whosays.Collection", name: str, same_documents: bool, as_json: bool) -> None:
    """Ask a brief's question again, and show what changed."""
    changes = collection.briefs.rerun(name, same_documents=same_documents)
    if as_json:
        print_json(changes.to_dict())
    elif changes.unchanged:
        say("Nothing has changed.")
    else:
        _show_changes(changes)


def _show_changes(changes: "Changes") -> None:
    heading(changes.question)
    before, after = changes.tally_before, changes.tally_after
    rows = [
        (side, *(tally[side]["sources"] if side in tally else "" for tally in (before, after)))
        for side in before | after
    ]
    table(["sources", "frozen", "now"], rows)
    for cause in changes.causes:
        say(cause)
    if changes.positions_changed:
        heading("Whose position changed")
        moves = [
            (move["source"]["name"], *(move[when] or "not counted" for when in ("before", "after")))
            for move in changes.positions_changed
        ]
        table(["source", "frozen", "now"], moves)
    if changes.documents_removed:
        heading("Removed from the collection")
    for document in changes.documents_removed:
        say(
            " · ".join(filter(None, map(document.get, ("id", "title", "date", "outlet")))), indent=2
        )
    for title, passages in (("Now counted", changes.gained), ("No longer counted", changes.lost)):
        if passages:
            heading(title)
        for passage in passages:
            say((f"{_view(passage)}: ", "bold"), one_line(passage["text"], 200), indent=2)
    if changes.altered:
        heading("Changed")
    for pair in changes.altered:
        change = f"{_view(pair['before'])} is now {_view(pair['after'])}: "
        say((change, "bold"), one_line(pair["after"]["text"], 200), indent=2)


def _view(passage: dict[str, Any]) -> str:
    return ", ".join(filter(None, [passage["source"]["name"], passage["answer"]]))
