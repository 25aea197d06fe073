"""`export`."""

import json
from pathlib import Path

import click

import whosays
from whosays.cli import options
from whosays.core.errors import InputError
from whosays.core.scope import Scope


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
