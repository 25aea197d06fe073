"""`serve`."""

from pathlib import Path
from typing import Any

import click

from whosays.cli import options
from whosays.cli.terminal import warn

port = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help="The port on this machine.  [default: 8765, or any free one]",
)
no_browser = click.option("--no-browser", is_flag=True, help="Print the address, and open nothing.")


@click.command()
@options.database
@port
@no_browser
@options.model
@options.reranker
def serve(db: Path, port: int | None, no_browser: bool, **models: str | None) -> None:
    """Explore, correct and annotate the collection in your browser."""
    run_app(db, port, no_browser, **{name: given for name, given in models.items() if given})


def run_app(
    db: Path, port: int | None, no_browser: bool, first_page: str = "/", **models: Any
) -> None:
    import webbrowser
    from threading import Thread

    from whosays.web.server import listening

    server, address = listening(db, port, **models)
    click.echo(address + first_page)
    warn("whosays is running at that address. Press Ctrl-C to stop.")
    if not no_browser:
        Thread(target=webbrowser.open, args=[address + first_page], daemon=True).start()
    server.run()
