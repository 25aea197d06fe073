"""Reads a document's form."""

from typing import NamedTuple

from whosays.pipeline.form.furniture import furniture
from whosays.pipeline.form.parts import Turn, blanked
from whosays.pipeline.form.signatures import letters, signed_passages
from whosays.pipeline.form.transcripts import transcript


class Form(NamedTuple):
    prose: str  # the text at the same offsets, with spaces for all that nobody says
    turns: list[Turn]  # in order and apart


def read_form(text: str) -> Form:
    prose = blanked(text, furniture(text))
    for reader in (transcript, letters, signed_passages):
        turns, unspoken = reader(prose)
        prose = blanked(prose, unspoken)
        if turns:
            return Form(prose, _apart(turns))
    return Form(prose, [])


def _apart(turns: list[Turn]) -> list[Turn]:
    kept: list[Turn] = []
    for turn in sorted(turns):
        if not kept or kept[-1].span.end <= turn.span.start:
            kept.append(turn)
    return kept
