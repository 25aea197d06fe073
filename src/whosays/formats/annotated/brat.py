"""Reads the lines of a brat .ann file."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from whosays.core.document import Annotation
from whosays.core.errors import InputError
from whosays.core.span import Span
from whosays.formats.annotated.attributes import CONTROL, split_features
from whosays.formats.annotated.carried import restored

# Lines with no span of their own, by their first letter. Each keeps its "arguments" as written.
STRUCTURES = {
    "E": "brat-event",
    "R": "brat-relation",
    "*": "brat-equivalence",
    "N": "brat-normalization",
}
FRAGMENTS, NOTE, LINK = "fragments", "note", "-link"
_TEXT_BOUND = re.compile(r"(T\S+)\s+(\S+) +(\d{1,9} \d{1,9}(?:;\d{1,9} \d{1,9})*)(?:\s(.*))?")
_OTHER = re.compile(r"([ERN*AM#]\S*)\s+([^\t]+)(?:\t(.*))?")
_ONE_LINE = re.compile(f"[^{CONTROL}]+")
Placing = Callable[[int], int]  # from an offset in the file to one in the text


def parse_brat(content: str, text: str, origin: str | Path) -> tuple[Annotation, ...]:
    """The quoted words show whether offsets were counted with other line ends, or in UTF-16."""
    try:
        return _parse(content, text, origin, int)
    except InputError:
        for placing in _other_placings(text):
            with suppress(InputError):
                return _parse(content, text, origin, placing)
        raise


def line_by_line(span: Span, text: str) -> list[Span]:
    """brat breaks a span at the end of each line."""
    fragments = [Span(*found.span()) for found in _ONE_LINE.finditer(text, *span)]
    return fragments or [Span(span.start, span.start)]


def _other_placings(text: str) -> Iterator[Placing]:
    def counting(width: Callable[[str], int]) -> Placing:
        starts = list(accumulate(map(width, text), initial=0))
        return lambda offset: bisect_left(starts, offset)

    yield lambda offset: max(0, offset - 1)  # a byte-order mark was counted
    yield counting(lambda character: character != "\r")
    yield counting(lambda character: 1 + (character == "\n"))
    yield counting(lambda character: 1 + (character > "\uffff"))


def _parse(content: str, text: str, origin: str | Path, placing: Placing) -> tuple[Annotation, ...]:
    found: dict[str, Annotation] = {}
    later: list[tuple[re.Match[str], str]] = []
    overflow: list[str] = []  # old versions of brat let quoted words run over several lines
    for number, line in enumerate(map(str.strip, content.split("\n")), 1):
        place = f"{origin}, line {number}"
        if overflow and line == overflow.pop(0).strip():
            continue
        if fields := _TEXT_BOUND.fullmatch(line):
            annotation, overflow = _text_bound(fields, text, placing, place)
            _define(found, fields[1], annotation, place)
        elif fields := _OTHER.fullmatch(line):
            later.append((fields, place))
        elif line:
            raise InputError(
                f"{place}: not a brat annotation; it needs an id, then a type and offsets, "
                "such as: T1<tab>Cue 12 16<tab>said"
            )
    for fields, place in sorted(later, key=lambda item: _turn(item[0])):
        _attach(found, fields, place)
    return tuple(map(restored, found.values()))


def _text_bound(
    fields: re.Match[str], text: str, placing: Placing, place: str
) -> tuple[Annotation, list[str]]:
    identifier, kind, offsets, quoted = fields.groups("")
    fragments = [Span(*map(placing, map(int, fragment.split()))) for fragment in offsets.split(";")]
    if not all(start <= end <= len(text) for start, end in fragments):
        raise InputError(f"{place}: {offsets} is no span of the text; mend the offsets")
    words = " ".join(fragment.of(text) for fragment in fragments)
    first, *overflow = words.split("\n")
    if _bare(quoted) not in ("", _bare(words), _bare(first)):
        raise InputError(
            f"{place}: quotes {quoted[:40]!r}, but the text has {words[:40]!r} there; "
            "restore the text that was annotated, or mend the offsets"
        )
    span = Span(
        min(fragment.start for fragment in fragments), max(fragment.end for fragment in fragments)
    )
    is_whole = len(fragments) == 1 or fragments == line_by_line(span, text)
    features = {} if is_whole else {FRAGMENTS: ";".join(f"{a} {b}" for a, b in fragments)}
    annotation = Annotation(identifier[1:], kind, span, features)
    return annotation, overflow if _bare(quoted) == _bare(first) else []


def _bare(words: str) -> str:
    return "".join(words.split())


def _define(found: dict[str, Annotation], name: str, annotation: Annotation, place: str) -> None:
    if name in found:
        raise InputError(f"{place}: the id {name} is used twice; give this line another")
    found[name] = annotation


def _attach(found: dict[str, Annotation], fields: re.Match[str], place: str) -> None:
    identifier, body, free_text = fields.groups("")
    letter, words = identifier[0], body.split()
    names = [word.rpartition(":")[2] for word in (words if letter == "E" else words[1:])]

    def named(index: int) -> Annotation:
        if index >= len(names) or names[index] not in found:
            raise InputError(f"{place}: {identifier} refers to nothing in this file; mend it")
        return found[names[index]]

    def add(index: int, name: str, value: str) -> None:
        features = named(index).features
        value = f"{features[name]},{value}" if name in features else value
        found[names[index]] = replace(named(index), features={**features, name: value})

    span = named(0).span
    if _is_link(fields):
        if "id" not in named(1).features:
            add(1, "id", names[1])
        add(0, words[0], named(1).features["id"])
    elif letter in STRUCTURES:
        features = {"arguments": " ".join(words)} | ({"text": free_text} if free_text else {})
        key = f"*{len(found)}" if letter == "*" else identifier
        _define(found, key, Annotation(identifier, STRUCTURES[letter], span, features), place)
    elif letter == "#":
        features, note = split_features(free_text)
        for name, value in (features | ({NOTE: note} if note else {})).items():
            add(0, name, value)
    else:
        add(0, words[0], " ".join(words[2:]) or "true")


def _is_link(fields: re.Match[str]) -> bool:
    """A relation such as target-link stands for MPQA's feature of that name."""
    return fields[1].startswith("R") and fields[2].split()[0].endswith(LINK)


def _turn(fields: re.Match[str]) -> tuple[bool, int]:
    """A line may refer to one further down, so each kind waits for those that it can refer to."""
    return _is_link(fields), "ER*NAM#".index(fields[1][0])
