"""`clues`, and those of its commands that use a list."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

import whosays
from whosays.cli import clue_learners, clue_options, clue_texts, options
from whosays.cli.clue_texts import Files, Stored
from whosays.cli.clue_views import show_evaluation, show_rows
from whosays.cli.terminal import harmless, heading, print_json, say, warn
from whosays.clues.defaults import BREAKDOWNS, SENTENCES
from whosays.core.plurals import counted

if TYPE_CHECKING:
    from whosays.clues.finding import Matches
    from whosays.clues.pattern_instances import Patterns

_lists = click.option(
    "--clues",
    "names",
    multiple=True,
    required=True,
    metavar="TFF|NAME",
    help="A TFF file, or a list that `clues lists` names. May be repeated.",
)


@click.group(commands=clue_learners.COMMANDS)
def clues() -> None:
    """Match, learn and evaluate clues of subjectivity."""


@clues.command()
@click.argument("name", required=False, metavar="[TFF|NAME]")
@options.as_json
def lists(name: str | None, as_json: bool) -> None:
    """Name the bundled lists, or print one as TFF."""
    from whosays.lexicon.tff import about_list, bundled_lists, load_clues, to_tff

    if name and as_json:
        print_json({"list": name, "clues": [clue.to_dict() for clue in load_clues(name)]})
    elif name:
        about = about_list(name) if name in bundled_lists() else ""
        click.echo("\n".join(map(harmless, to_tff(load_clues(name), about).splitlines())))
    elif as_json:
        described = [
            {"list": one, "clues": len(load_clues(one)), "about": about_list(one)}
            for one in bundled_lists()
        ]
        print_json({"lists": described})
    else:
        for one in bundled_lists():
            say((one, "bold"), (f"  {counted(len(load_clues(one)), 'clue')}", "dim"))
            say(about_list(one).partition("\n")[0], indent=2)


@clues.command()
@_lists
@clue_texts.texts
@options.as_json
def match(texts: Files | Stored, names: list[str], as_json: bool) -> None:
    """Find clues in files, or in a collection as a layer."""
    from whosays.clues import finding

    columns = ("type", "clue")
    if isinstance(texts, Files):
        found = finding.match(texts.documents, names, spacy_model=texts.spacy_model)
        _report(found, "matches", columns, as_json)
        return
    kept = texts.collection.clues.match(names, texts.scope)
    _report(kept, "matches", columns, as_json)
    for layer in kept.layers.values():
        warn(f"Kept as the layer {layer}, on {counted(len(kept.documents), 'document')}.")


@clues.command()
@clue_texts.texts
@options.as_json
def patterns(texts: Files | Stored, as_json: bool) -> None:
    """Show every extraction pattern in files or a collection."""
    from whosays.clues import pattern_instances

    found = (
        pattern_instances.patterns(texts.documents, spacy_model=texts.spacy_model)
        if isinstance(texts, Files)
        else texts.collection.clues.patterns(texts.scope)
    )
    _report(found, "patterns", ("pattern", "syntax", "extracted"), as_json)


@clues.command()
@_lists
@clue_options.labels(SENTENCES)
@click.option("--by", type=click.Choice(BREAKDOWNS), help="Also give each type, or each clue.")
@options.count("--show", 30, "How many of those to print.")
@clue_options.corpus
def evaluate(
    collection: "whosays.Collection",
    names: list[str],
    show: int | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Measure a list's frequency, precision and gain."""
    evaluation = collection.clues.evaluate(names, **settings)
    if as_json:
        print_json(evaluation.to_dict())
    else:
        show_evaluation(evaluation, show)


def _report(
    results: Iterable["Matches | Patterns"], key: str, columns: tuple[str, ...], as_json: bool
) -> None:
    for result in results:
        record, document = result.to_dict(), result.document
        if as_json:
            print_json(record)
            continue
        heading(str(document.title or document.metadata.get("file") or document.id))
        if record[key]:
            show_rows(record[key], ("start", "end", "text", *columns))
        else:
            say((f"No {key}.", "dim"))
