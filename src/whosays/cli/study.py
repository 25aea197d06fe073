"""`study`."""

import click


@click.command()
def study() -> None:
    raise NotImplementedError
