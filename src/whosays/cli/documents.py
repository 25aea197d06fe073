"""`add`, `annotate`, `search` and `export`."""

import json
from pathlib import Path

import click

import whosays
from whosays.cli import options
from whosays.cli.terminal import counted, print_json, say, warn
from whosays.core.errors import InputError
from whosays.core.scope import Scope

_SKIPS_NAMED = 10


@click.command()
@click.argument("paths", nargs=-1, required=True, type=Path)
@options.collection
@options.as_json
def add(collection: "whosays.Collection", paths: list[Path], as_json: bool) -> None:
    """Add text files, JSON Lines, folders or an MPQA database."""
    report = collection.add(*paths)
    for path in report.skipped[:_SKIPS_NAMED]:
        warn(f"Skipped {path}: neither plain text nor JSON Lines.")
    if len(report.skipped) > _SKIPS_NAMED:
        warn(f"Skipped {len(report.skipped) - _SKIPS_NAMED:,} more; --json lists them all.")
    for note, number in report.notes.items():
        warn(f"{note.capitalize()}: {number:,}")
    if as_json:
        print_json(report.to_dict())
        return
    layers = f" and {counted(report.layers, 'annotation layer')}" if report.layers else ""
    say(
        f"Added {counted(report.added, 'document')}{layers}; "
        f"{report.already_there:,} already there, "
        f"{counted(len(report.skipped), 'file')} skipped."
    )


@click.command()
@options.collection
@options.scope()
@options.model
@options.as_json
def annotate(collection: "whosays.Collection", scope: Scope, as_json: bool) -> None:
    """Analyze ahead every document that is not yet analyzed."""
    done = collection.annotate(scope)
    if as_json:
        print_json({"analyzed": done, "documents": len(collection), "layers": collection.layers()})
    else:
        say(f"Analyzed {counted(done, 'document')}; the collection has {len(collection):,}.")


@click.command()
@click.argument("words", nargs=-1)
@options.collection
@options.scope()
@click.option("--like", multiple=True, metavar="DOCUMENT", help="Find more like this one.")
@click.option("--unlike", multiple=True, metavar="DOCUMENT", help="Find fewer like this one.")
@options.count("--limit", 10, "How many documents to list, and to save.")
@click.option("--save", metavar="NAME", help="Keep those listed, for --scope NAME.")
@options.as_json
def search(
    collection: "whosays.Collection",
    words: list[str],
    scope: Scope,
    like: list[str],
    unlike: list[str],
    limit: int | None,
    save: str | None,
    as_json: bool,
) -> None:
    """Find documents by their words."""
    results = collection.search(
        " ".join(words), scope, like=like, unlike=unlike, limit=limit, save=save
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
        say(f"Saved these {len(results.hits):,} as {save}. Use --scope {save} with any command.")


@click.command()
@options.collection
@options.scope()
@click.option(
    "--format", "_format", type=click.Choice(["jsonl"]), default="jsonl", show_default=True
)
@click.option(
    "--output", type=Path, default="-", metavar="PATH", help="A file; by default, standard output."
)
def export(collection: "whosays.Collection", scope: Scope, _format: str, output: Path) -> None:
    """Write the documents out again, one JSON object a line."""
    documents = collection.documents(scope)
    if output.exists() and output.samefile(collection.path):
        raise InputError(f"{output} is the collection itself; name another file")
    if output.is_dir():
        raise InputError(f"{output} is a folder; name a file")
    try:
        with click.open_file(output, "wb", atomic=output.is_file()) as file:
            for document in documents:
                file.write(json.dumps(document.to_dict(), ensure_ascii=False).encode() + b"\n")
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {output}: {error.strerror}; name another file") from error
