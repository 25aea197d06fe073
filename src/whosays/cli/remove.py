"""`remove`."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import click
from rich.console import Console

import whosays
from whosays.cli import options
from whosays.cli.terminal import one_line, print_json, say, warn
from whosays.core.errors import InputError
from whosays.core.plurals import counted
from whosays.core.scope import Scope

if TYPE_CHECKING:
    from whosays.corpus.removing import Removal


@click.command()
@click.argument("identifiers", nargs=-1, metavar="[ID]...")
@click.option("--import", "import_number", type=int, metavar="N", help="What this `add` brought.")
@options.collection
@options.scope()
@click.option("--yes", is_flag=True, help="Do not ask first.")
@options.as_json
def remove(
    collection: "whosays.Collection",
    identifiers: list[str],
    import_number: int | None,
    scope: Scope,
    yes: bool,
    as_json: bool,
) -> None:
    """Take documents out, with their annotations and corrections. It cannot be undone."""
    planned = collection.removal(replace(scope, documents=identifiers), import_number=import_number)
    _announce(planned)
    if not yes and not _is_confirmed():
        raise InputError("nothing was removed; answer y, or give --yes")
    # By their ids, so that nothing which was added during the question goes unseen.
    with Console(stderr=True).status("Removing"):
        removed = collection.remove(planned.documents)
    if as_json:
        print_json(removed.to_dict())
    else:
        say(f"Removed {counted(len(removed.documents), 'document')}; {len(collection):,} left.")


def _announce(removal: "Removal") -> None:
    warn(f"To remove: {counted(len(removal.documents), 'document')}.")
    for cited in removal.first:
        warn(f"  {one_line(' · '.join(filter(None, cited.values())), 150)}")
    if more := len(removal.documents) - len(removal.first):
        warn(f"  and {more:,} more")
    if removal.consequences:
        warn("With them go:")
    for consequence in removal.consequences:
        warn(f"  {consequence}")
    for note in removal.kept:
        warn(note)


def _is_confirmed() -> bool:
    with suppress(click.Abort):  # a script has no one to answer
        return click.confirm("Remove them for good?", err=True)
    warn("")
    return False
