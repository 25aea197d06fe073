"""`search`."""

from dataclasses import replace

import click
from click.core import ParameterSource

import whosays
from whosays.cli import options
from whosays.cli.terminal import print_json, say, table
from whosays.core.plurals import counted
from whosays.core.scope import LISTED_HITS, WIDE_DEPTH, Scope


@click.command()
@click.argument("words", nargs=-1)
@options.collection
@options.scope()
@options.labels
@click.option(
    "--by",
    type=click.Choice(["is-opinion-piece", "is-flame"]),
    multiple=True,
    help="Count the best matches by this label.",
)
@options.count("--depth", WIDE_DEPTH, "How many matches to read for their labels.")
@options.model
@click.option("--like", multiple=True, metavar="DOCUMENT", help="Find more like this one.")
@click.option("--unlike", multiple=True, metavar="DOCUMENT", help="Find fewer like this one.")
@options.count("--limit", LISTED_HITS, "How many documents to list.")
@click.option(
    "--save", metavar="NAME", help="Keep all the matches, or the best --limit, for --scope NAME."
)
@options.overwrite
@options.as_json
def search(
    collection: "whosays.Collection",
    words: list[str],
    scope: Scope,
    by: list[str],
    depth: int | None,
    like: list[str],
    unlike: list[str],
    limit: int | None,
    save: str | None,
    overwrite: bool,
    as_json: bool,
) -> None:
    """Find documents by their words."""
    scope = replace(scope, where={**{label: ["yes", "no"] for label in by}, **scope.where})
    is_usual = click.get_current_context().get_parameter_source("limit") is ParameterSource.DEFAULT
    results = collection.search(
        " ".join(words),
        scope,
        like=like,
        unlike=unlike,
        limit=... if is_usual else limit,
        depth=depth,
        save=save,
        overwrite=overwrite,
    )
    if as_json:
        print_json(results.to_dict())
        return
    matched = counted(results.documents_matched, "matching document")
    say(
        (
            f"Showing {len(results.hits):,} of {matched}.",
            "dim",
        )
    )
    if results.undated_left_out:
        say(
            (
                f"Undated, and so left out by the range of dates: {results.undated_left_out:,}.",
                "dim",
            )
        )
    for note in results.notes:
        say((note, "dim"))
    for label in by:
        table([label, "documents read"], sorted(results.breakdowns.get(label, {}).items()))
    if results.added_words:
        say((f"Also searched for: {', '.join(results.added_words)}.", "dim"))
    for hit in results.hits:
        document = hit.document
        say()
        say((document.title or "Untitled", "bold"))
        say((" · ".join(filter(None, [document.outlet, document.date, document.id])), "dim"))
        say(hit.snippet, indent=2)
    if save is not None:
        say()
        say(f"Saved {results.saved:,} of {matched} as {save}. Use --scope {save} with any command.")
