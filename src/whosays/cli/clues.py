"""`clues`, and those of its commands that use a list."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import whosays
from whosays.cli import clue_learners, clue_options, options
from whosays.cli.clue_views import show_evaluation, show_rows
from whosays.cli.terminal import counted, harmless, heading, print_json, say, warn
from whosays.clues.defaults import BREAKDOWNS, SENTENCES
from whosays.core.document import Document
from whosays.core.scope import Scope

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
_texts = clue_options.together(
    click.argument("paths", nargs=-1, metavar="[FILE... | -]"),
    click.option(
        "--db",
        type=Path,
        metavar="FILE",
        help="The collection, to which any files are added.  [default with no files: whosays.db]",
    ),
    options.scope(),
    options.spacy_model,
    options.as_json,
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
@_texts
def match(
    paths: list[str], names: list[str], db: Path | None, scope: Scope, as_json: bool, **parser: Any
) -> None:
    """Find clues in files, or in a collection as a layer."""
    from whosays.clues import finding
    from whosays.lexicon.tff import load_clues

    loaded, columns = {name: load_clues(name) for name in names}, ("type", "clue")
    _check_scope(paths, scope)
    if paths and not db:
        _report(finding.match(_documents(paths), loaded, **parser), "matches", columns, as_json)
        return
    collection, scope = _collection(paths, db, scope, parser)
    kept = collection.clues.match(loaded, scope)
    _report(kept, "matches", columns, as_json)
    for layer in kept.layers.values():
        warn(f"Kept as the layer {layer}, on {counted(len(kept.documents), 'document')}.")


@clues.command()
@_texts
def patterns(paths: list[str], db: Path | None, scope: Scope, as_json: bool, **parser: Any) -> None:
    """Show every extraction pattern in files or a collection."""
    from whosays.clues import pattern_instances

    _check_scope(paths, scope)
    if paths and not db:
        found = pattern_instances.patterns(_documents(paths), **parser)
    else:
        collection, scope = _collection(paths, db, scope, parser)
        found = collection.clues.patterns(scope)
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


def _check_scope(paths: list[str], scope: Scope) -> None:
    if paths and scope != Scope():
        raise click.UsageError("Give files, or options that choose a collection's documents.")


def _documents(paths: list[str]) -> Iterator[Document]:
    from whosays.cli.analyze import _documents

    return _documents(paths)


def _collection(
    paths: list[str], db: Path | None, scope: Scope, parser: dict[str, Any]
) -> tuple["whosays.Collection", Scope]:
    """With the files added, and then as the scope."""
    collection = options.opened(db or Path("whosays.db"), **parser)
    if not paths:
        return collection, scope
    documents = list(_documents(paths))
    if "-" in paths:
        collection.add_records(document.to_dict() for document in documents)
    if named := [path for path in paths if path != "-"]:
        collection.add(*named)
    return collection, Scope(documents=[document.id for document in documents])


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
