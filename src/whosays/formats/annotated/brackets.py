"""Reads the bracket notation of Wiebe and others: the NAM ((u2)(e-3)warns) in a statement."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from whosays.core.document import Annotation
from whosays.core.errors import InputError
from whosays.core.scheme import ELEMENT, FLAME_ELEMENT
from whosays.core.span import Span

FLAME, UNTYPED = "f", "s"  # the paper has no tag for either
# Wider than the valid tags, so that a slip is reported and does not pass for text.
TAG = r"\((?:e[-+?−–] ?\d*|[euofs] ?\d+|[uofs])\)"
_ESCAPE = r"\\(?:[\\()#]|x(?:0[0-8bcef]|[189][0-9a-f]|7f))"
_MARK = re.compile(rf"(?P<escape>{_ESCAPE})|\((?P<tags>(?:{TAG})*)|\)")
_SHORT = re.compile(r"(?<!\\)\(((?:e[-+?−–]|[uo])[123]?) ")


@dataclass
class _Open:
    tags: list[str]
    start: int
    written_at: int
    depth: int = 0  # how many plain parentheses are open inside it


def in_long_form(marked: str) -> str:
    """Section 6.2 writes (e+ well) for ((e+)well). Beside the long form, "(u know)" is prose."""
    return marked if re.search(rf"\({TAG}", marked) else _SHORT.sub(r"((\1)", marked)


def parse_brackets(
    marked: str, origin: str | Path, first_line: int = 1, bare_flames: bool = False
) -> tuple[str, tuple[Annotation, ...]]:
    """The text and its elements. With `bare_flames`, outermost parentheses are flame elements."""

    def error(offset: int, cause: str) -> InputError:
        line = first_line + marked.count("\n", 0, offset)
        return InputError(f"{origin}, line {line}: {cause}")

    pieces, length, done = [], 0, 0
    stack: list[_Open] = []
    found = []
    for mark in _MARK.finditer(marked):
        length += mark.start() - done
        pieces.append(marked[done : mark.start()])
        done, kept = mark.end(), ""
        if mark["escape"]:
            kept = chr(int(mark[0][2:], 16)) if len(mark[0]) > 2 else mark[0][1]
        elif mark["tags"] or (mark[0] == "(" and bare_flames and not stack):
            tags = re.sub("[−–]", "-", mark["tags"]).replace(" ", "")[1:-1].split(")(")
            if wrong := [t for t in tags if not re.fullmatch(r"(e[-+?]|[uo])[123]?|[fs]?", t)]:
                raise error(
                    mark.start(),
                    f"({wrong[0]}) is no tag; give e+, e-, e?, u or o, and a strength from 1 to 3",
                )
            stack.append(_Open([tag or FLAME for tag in tags], length, mark.start()))
        elif mark[0] == ")" and stack and not stack[-1].depth:
            found.append((stack.pop(), length))
        else:
            kept = mark[0]
            if stack:
                stack[-1].depth += 1 if kept == "(" else -1
        pieces.append(kept)
        length += len(kept)
    if stack:
        raise error(
            stack[-1].written_at, r"an element is never closed; add ), or write \( for text"
        )
    found.sort(key=lambda pair: pair[0].written_at)
    marks = [(*mark, Span(one.start, end)) for one, end in found for mark in _marks(one.tags)]
    return "".join(pieces) + marked[done:], tuple(
        Annotation(str(number), kind, span, features)
        for number, (kind, features, span) in enumerate(marks, 1)
    )


def _marks(tags: list[str]) -> Iterator[tuple[str, dict[str, str]]]:
    typed = [tag for tag in tags if tag not in (FLAME, UNTYPED)]
    types = [tag.rstrip("123") for tag in typed]
    strengths = [tag.removeprefix(kind) for tag, kind in zip(typed, types, strict=True)]
    if typed or UNTYPED in tags:
        features = {"types": types, "strengths": strengths}
        yield ELEMENT, {name: ",".join(items) for name, items in features.items() if any(items)}
    if FLAME in tags:
        yield FLAME_ELEMENT, {}
