"""`agree`."""

import click


@click.command()
def agree() -> None:
    raise NotImplementedError
