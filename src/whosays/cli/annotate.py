"""`annotate`."""

import click

import whosays
from whosays.cli import options
from whosays.cli.terminal import print_json, say
from whosays.core.plurals import counted
from whosays.core.scope import Scope


@click.command()
@options.collection
@options.scope()
@options.workers
@options.scheduler
@options.model
@options.as_json
def annotate(
    collection: "whosays.Collection",
    scope: Scope,
    workers: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Analyze ahead every document that is not yet analyzed."""
    done = collection.annotate(scope, workers=workers, scheduler=scheduler)
    if as_json:
        failures = [{"document": name, "error": error} for name, error in done.failures.items()]
        counts = {"analyzed": done, "documents": len(collection), "layers": collection.layers()}
        print_json(counts | {"failed": len(failures), "failures": failures})
    else:
        say(f"Analyzed {counted(done, 'document')}; the collection has {len(collection):,}.")
        if done.failures:
            say(f"{counted(len(done.failures), 'document')} failed. The next run tries again.")
    if done.failures:
        click.get_current_context().exit(1)
