"""The options that name a second reader."""

from functools import wraps
from typing import Any

import click

from whosays.answers.second_reader.reader import KEY_VARIABLE, TIMEOUT, SecondReader
from whosays.cli.options import Command


def judge_options(command: Command) -> Command:
    """Passes on `second_reader`. It goes above `options.collection`, which takes that."""

    @click.option(
        "--judge",
        metavar="URL",
        help="Have a language model check the answers, on this server with the OpenAI chat "
        f"interface. Any key is read from {KEY_VARIABLE}.",
    )
    @click.option("--judge-model", metavar="NAME", help="The judge's model.")
    @click.option(
        "--judge-limit",
        type=click.IntRange(1),
        metavar="N",
        help="Have it check only the N most doubtful sentences of a question.",
    )
    @click.option(
        "--judge-timeout",
        type=click.IntRange(1),
        metavar="SECONDS",
        help=f"How long to wait for each of its replies.  [default: {TIMEOUT:g}]",
    )
    @click.option("--send-text", is_flag=True, help="Allow a judge that is not on this machine.")
    @wraps(command)
    def with_reader(
        judge: str | None,
        judge_model: str | None,
        judge_limit: int | None,
        judge_timeout: int | None,
        send_text: bool,
        **options: Any,
    ) -> None:
        reader = None
        if judge is not None and judge_model is not None:
            timeout = judge_timeout or TIMEOUT
            reader = SecondReader(judge, judge_model, judge_limit, send_text, timeout)
        elif {judge, judge_model, judge_limit, judge_timeout} != {None} or send_text:
            raise click.UsageError("A judge needs both --judge URL and --judge-model NAME.")
        command(second_reader=reader, **options)

    return with_reader
