"""`imports`."""

from datetime import datetime

import click

import whosays
from whosays.cli import options
from whosays.cli.terminal import print_json, say, table


@click.command()
@options.collection
@options.as_json
def imports(collection: "whosays.Collection", as_json: bool) -> None:
    """List what each `add` brought."""
    found = collection.imports()
    if as_json:
        print_json([one.to_dict() for one in found])
    elif found:
        rows = [(i.number, _local(i.made), i.origin, i.added, i.documents) for i in found]
        table(["import", "made", "from", "added", "still there"], rows)
        say(("Take one out with `whosays remove --import N`.", "dim"))
    else:
        say("The collection holds no documents. Add some with `whosays add PATH`.")


def _local(time: str | None) -> str:
    return f"{datetime.fromisoformat(time).astimezone():%Y-%m-%d %H:%M}" if time else ""
