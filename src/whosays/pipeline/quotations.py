"""Finds what stands in quotation marks, across sentences and paragraphs."""

import re
from collections.abc import Iterator, Sequence

from whosays.core.span import Span, overlapping
from whosays.lexicon.speech_events import SPEECH_EVENTS

_MARK = re.compile(r"``|''|[\"“”„«»‘’'`]")
_AFTER_COMMA = re.compile(r",(?=((?:\s+[\w.]+){1,4}))")
_SINGLE = set("‘’'`")
_BEFORE_OPENING = ' \t\r\n\u00a0([{—–-:"“'


def find_quotations(text: str, paragraphs: Sequence[Span], sentences: Sequence[Span]) -> list[Span]:
    """The outermost quotations, with their marks.

    One left open goes on into the next paragraph if that starts with a mark, as newspapers
    set long quotations. Otherwise its closing mark was forgotten, and it ends before
    ", she said" or with its sentence.
    """
    found: list[Span] = []
    carried: int | None = None
    for index, paragraph in enumerate(paragraphs):
        for start, end in _within(text, paragraph):
            begun, carried = (start if carried is None else carried), None
            if end is not None:
                found.append(Span(begun, end))
            elif index + 1 < len(paragraphs) and _opens_like(text, paragraphs[index + 1], start):
                carried = begun
            elif begun < start:
                found.append(Span(begun, paragraph.end))
            elif text[start] not in _SINGLE:
                found.append(
                    _unclosed(text, start, overlapping(sentences, Span(start, paragraph.end)))
                )
    return found


def _unclosed(text: str, start: int, sentences: list[Span]) -> Span:
    for clause in _AFTER_COMMA.finditer(text, start, sentences[-1].end):
        events = (SPEECH_EVENTS.get(word.strip(".")) for word in clause[1].split())
        if any(event and event.strength == "neutral" for event in events):
            return Span(start, clause.start() + 1)
    return Span(start, sentences[0].end)


def _opens_like(text: str, paragraph: Span, earlier: int) -> bool:
    mark = text[paragraph.start : paragraph.start + 2]
    is_alike = mark[0] == text[earlier] or {mark[0], text[earlier]} == {'"', "“"}
    return is_alike and not mark[1:].isspace()


def _within(text: str, paragraph: Span) -> Iterator[tuple[int, int | None]]:
    opened: int | None = None
    single, is_first = False, True
    for mark in _MARK.finditer(text, *paragraph):
        before = text[mark.start() - 1] if mark.start() > paragraph.start else " "
        after = text[mark.end()] if mark.end() < paragraph.end else " "
        opening = mark[0] in ("“", "``", "«", "„") or (
            mark[0] not in "”»’" and before in _BEFORE_OPENING and not after.isspace()
        )
        if mark[0] == "“" and before in ",." and after.isspace():
            opening = False  # the wrong mark was typed
        if mark[0] in _SINGLE:
            if opened is None and opening and after.isalpha():
                opened, single = mark.start(), True
            elif opened is not None and single and _closes_single(text, mark.start(), opened):
                yield opened, mark.end()
                opened = None
        elif opened is None or single:
            if opening and not (single and opened == paragraph.start):
                opened, single = mark.start(), False
            elif is_first and opened is None and before == "," and after.isspace():
                yield paragraph.start, mark.end()  # the opening mark was forgotten
        elif not opening:
            yield opened, mark.end()
            opened = None
        is_first = is_first and mark[0] in _SINGLE and opened is None
    if opened is not None:
        yield opened, None


def _closes_single(text: str, at: int, opened: int) -> bool:
    """Tells a closing mark from the apostrophes of "don't" and "the miners' union"."""
    if text[at + 1 : at + 2].isalnum() or text[at - 1].isspace():
        return False
    is_possessive = text[at - 1] == "s" and text[at + 1 : at + 2] == " "
    return not is_possessive or (at - opened < 30 and "." not in text[opened:at])
