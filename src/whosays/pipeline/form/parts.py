"""The parts of a document that its form marks."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from whosays.core.span import Span

UPPER = "A-ZÀ-ÖØ-ÞĆČĐİŁŚŞŠŻŽ"
PARTICLE = r"(?:van|von|de|der|den|da|del|di|dos|du|bin|al|el|la|le)"
NAME_WORD = rf"(?:(?:al|el)-|d['’])?[{UPPER}][\w'’.-]{{0,30}}+"
SENTENCE_END = re.compile(r"""[.!?…]["'”’)\]]*\s*$""")
# The speaker of an interview's answers, whom only the introduction names.
INTERVIEWEE = "<interviewee>"
REPORTED_QUOTATION = re.compile(r"""[,?!]["”’] (?:[\w.]+ ){0,4}(?:said|says|told|added|wrote)\b""")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_NOT_A_LINE_END = re.compile(r"[^\n]")


class Turn(NamedTuple):
    """Someone's own words, with no quotation marks to say so."""

    span: Span
    label: Span  # the words that name the speaker here
    speaker: str  # their fullest label in the document, or INTERVIEWEE, or IMPLICIT


class Division(NamedTuple):
    """Turns, and the labels and signatures around them, which nobody says."""

    turns: list[Turn]
    unspoken: list[Span]


def lines(text: str) -> list[Span]:
    return [Span(*line.span()) for line in _LINE.finditer(text)]


def ends_sentence(text: str, end: int) -> bool:
    return bool(SENTENCE_END.search(text, max(0, end - 8), end))


def blanked(text: str, spans: Iterable[Span]) -> str:
    """The text with spaces for the spans, so that every offset holds."""
    parts, at = [], 0
    for start, end in sorted(spans):
        if end > at:
            parts += [text[at:start], _NOT_A_LINE_END.sub(" ", text[max(at, start) : end])]
            at = end
    return "".join([*parts, text[at:]])
