"""Writes the bracket notation."""

import re
from collections import Counter
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import accumulate, zip_longest

from whosays.core.document import Annotation
from whosays.core.scheme import ELEMENT_TYPES, FLAME_ELEMENT, STRENGTHS
from whosays.core.span import Span
from whosays.formats.annotated.brackets import FLAME, TAG, UNTYPED
from whosays.formats.annotated.carried import within

_CONTROL = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]"


def format_brackets(text: str, elements: Sequence[Annotation], notes: Counter[str]) -> str:
    """Counts in `notes` the elements that the notation cannot hold whole."""
    tagged: dict[Span, list[str]] = {}
    for element in elements:
        span, tags = within(element.span, text), _tags(element)
        tagged[span] = list(dict.fromkeys([*tagged.get(span, []), *tags]))
    # Sorted so that the outer opens first. One that crosses another's end is opened again there.
    waiting = sorted((span.start, -span.end, tags) for span, tags in tagged.items())
    ends: list[int] = []
    pieces, done = [], 0

    def write_to(offset: int) -> None:
        nonlocal done
        pieces.append(_escaped(text[done:offset], bool(ends)))
        done = offset

    while waiting or ends:
        if ends and (not waiting or ends[-1] <= waiting[0][0]):
            write_to(ends[-1])
            ends.pop()
            pieces.append(")")
            continue
        start, negated_end, tags = heappop(waiting)
        write_to(start)
        if ends and -negated_end > ends[-1]:
            notes["elements cut in two, since they cross another's end"] += 1
            heappush(waiting, (ends[-1], negated_end, tags))
        ends.append(min([-negated_end, *ends[-1:]]))
        pieces.append("(" + "".join(f"({tag})" for tag in tags))
    write_to(len(text))
    return "".join(pieces)


def _tags(element: Annotation) -> list[str]:
    if element.kind == FLAME_ELEMENT:
        return [FLAME]
    strengths = [one.strip() for one in element.features.get("strengths", "").split(",")]
    return [
        kind + (strength if strength in STRENGTHS else "")
        for kind, strength in zip_longest(element.listed("types"), strengths)
        if kind in ELEMENT_TYPES
    ] or [UNTYPED]


def _escaped(piece: str, is_inside: bool) -> str:
    """Escapes only what would be misread: a parenthesis unpaired in an element, or before a tag."""
    depths = list(accumulate(1 if one == "(" else -1 for one in re.findall("[()]", piece)))
    is_unpaired = is_inside and depths and (min(depths) < 0 or depths[-1])
    is_like_tag = re.search(rf"\({TAG}", piece) or (is_inside and re.match(TAG, piece))
    piece = re.sub(rf"\\(?=[\\()#x]|{_CONTROL}|\Z)", r"\\\\", piece)
    piece = re.sub(_CONTROL, lambda found: f"\\x{ord(found[0]):02x}", piece)
    return re.sub("[()]", r"\\\g<0>", piece) if is_unpaired or is_like_tag else piece
