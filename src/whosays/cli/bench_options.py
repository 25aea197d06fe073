"""The options that `agree`, `study`, `learn`, `evaluate` and `export` share."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from whosays.cli import options
from whosays.cli.options import Command
from whosays.cli.terminal import print_json
from whosays.core.errors import InputError
from whosays.core.scope import Scope

if TYPE_CHECKING:
    from whosays.agreement.reports import Part


def _identifiers(context: click.Context, parameter: click.Parameter, path: Path | None) -> Any:
    from whosays.formats.documents.plain_text import decoded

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


def reading(command: Command) -> Command:
    """Adds --db, the scope, --model and --json."""
    return options.collection(scope(options.model(options.as_json(command))))


def on_layers(command: Command) -> Command:
    return click.argument("layers", nargs=-1)(reading(command))


def print_result(result: "Part", as_json: bool, show: "Callable[[Part], None]") -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        show(result)
