"""`clues`."""

import click


@click.command()
def clues() -> None:
    raise NotImplementedError
