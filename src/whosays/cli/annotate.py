"""`annotate`."""

import click

import whosays
from whosays.cli import options
from whosays.cli.terminal import counted, print_json, say
from whosays.core.scope import Scope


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
