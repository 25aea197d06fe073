"""Options that take a file of document ids."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from whosays.cli import options
from whosays.cli.options import Command
from whosays.core.errors import InputError
from whosays.core.scope import Scope


def _identifiers(context: click.Context, parameter: click.Parameter, path: Path | None) -> Any:
    from whosays.readers.plain_text import decoded

    if path is None:
        return []
    try:
        with path.open("rb") as stream:
            lines = decoded(stream, str(path)).splitlines()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check the path") from error
    if not (found := [line.strip() for line in lines if line.strip()]):
        raise InputError(f"{path} lists no documents; write one id a line")
    return found


def listed(flag: str, explanation: str) -> Callable[[Command], Command]:
    return click.option(flag, type=Path, metavar="FILE", callback=_identifiers, help=explanation)


def scope(command: Command) -> Command:
    """The usual options of a scope, and --documents."""

    @options.scope()
    @listed("--documents", "Only the documents whose ids this file lists, one a line.")
    @wraps(command)
    def with_documents(scope: Scope, documents: list[str], **others: Any) -> None:
        command(scope=replace(scope, documents=documents), **others)

    return with_documents
