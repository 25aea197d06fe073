"""`learn`."""

import click


@click.command()
def learn() -> None:
    raise NotImplementedError
