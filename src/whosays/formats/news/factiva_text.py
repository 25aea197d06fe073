"""Factiva's RTF and PDF, where only the order of the lines tells what each one is."""

import re
from collections.abc import Iterable, Iterator

from whosays.formats.documents.wrapping import unwrapped
from whosays.formats.findings import Finding
from whosays.formats.news.export_parts import article, leading_date, pieces
from whosays.formats.news.factiva import ACCESSION, CODES, TIME, WORD_COUNT, coded_fields

_LAST_LINE = re.compile(rf"(?m)^(?:AN\s+)?{ACCESSION.pattern}[ \t]*$")
_BOUNDARY = "\0"
# A page's foot, and a line of the list of contents.
_FURNITURE = re.compile(
    r"(?:Page|Seite) ?\d+ ?\w+ ?\d+(?:$|.*Factiva)|©.{0,8}Factiva|.*\.{6} ?\d+$"
)
_NOTICE = re.compile(r"(?i)copyright|©|\(c\)|rights reserved")
_NAME = r"[A-ZÀ-Þ][\w.'’-]*(?: [A-ZÀ-Þ][\w.'’-]*){1,3}"
_NAMES = re.compile(rf"{_NAME}(?:(?:, | and | und | et ){_NAME})*")
_BY = re.compile(r"(?:By|BY|Von|Par) [A-ZÀ-Þ]")
# In the text, a line may well start with "IN" or "CO".
_CODE_AFTER_TEXT = re.compile(r"(?:TD|RF|CT|ART|IPC|IPD|PUB) |(?:CO|IN|NS|RE) \w+ ?: ")


def recognizes(text: str) -> bool:
    last = _LAST_LINE.search(text)
    lines = [x for line in text[: last.start() if last else 0].split("\n") if (x := line.strip())]
    return _has_codes(lines) or _word_count_at(lines) is not None


def articles(lines: Iterable[str], origin: str) -> Iterator[Finding]:
    marked = (x for line in lines for x in (line, _BOUNDARY)[: 1 + _is_last(line)])
    for number, piece in enumerate(pieces(marked, _BOUNDARY.__eq__), 1):
        place = f"{origin}, article {number}"
        if piece is None:
            yield article({}, None, place)
            continue
        piece = [line for line in piece if line and not _FURNITURE.match(line)]
        last = _LAST_LINE.match(piece[-1]) if piece else None
        # After the last article comes the search summary.
        if last or _has_codes(piece) or _word_count_at(piece) is not None:
            own = piece[:-1] if last else piece
            fields, body = coded_fields(_codes_apart(own)) if _has_codes(own) else _plain(own)
            yield article(fields | {"id": last[1] if last else ""}, unwrapped(body), place)


def _is_last(line: str) -> bool:
    return bool(_LAST_LINE.match(line.replace("\xa0", " ").strip()))


def _has_codes(lines: list[str]) -> bool:
    return {"WC", "PD", "SN"} <= {line.split()[0] for line in lines}


def _codes_apart(lines: list[str]) -> Iterator[tuple[str, bool]]:
    """Each part, and whether it is a code. A PDF has a code and its value on one line."""
    is_apart, in_text = "PD" in lines, False
    for line in lines:
        code, *value = line.split(maxsplit=1)
        may_be_code = not is_apart and (not in_text or _CODE_AFTER_TEXT.match(line))
        if code in CODES and (not value or may_be_code):
            in_text = CODES[code] == "text"
            yield from [(code, True), *((part, False) for part in value)]
        else:
            yield line, False


def _word_count_at(lines: list[str]) -> int | None:
    counts = (n for n, line in enumerate(lines[:-1]) if WORD_COUNT.fullmatch(line))
    return next((n for n in counts if lines[n][-1].isalpha() and leading_date(lines[n + 1])), None)


def _plain(lines: list[str]) -> tuple[dict[str, str], list[str]]:
    """The order is: section, headline, author, word count, date, time, outlet, copyright."""
    at = _word_count_at(lines)
    if at is None:
        return {}, lines
    fields = _heading(lines[max(0, at - 6) : at]) | {"date": leading_date(lines[at + 1]) or ""}
    rest = lines[at + 2 :]
    rest = rest[bool(rest and TIME.fullmatch(rest[0])) :]
    fields["outlet"] = rest.pop(0) if rest else ""
    # Codes, pages and the language are short, and then comes the notice, if there is one.
    start = next((n for n, x in enumerate(rest) if len(x) > 40 or _NOTICE.search(x)), 0)
    while start < len(rest) and _NOTICE.search(rest[start]) and len(rest[start]) < 300:
        start += 1
        if "reserved" in rest[start - 1].lower():
            break
    body = rest[start:]
    if body[1:] and _is_publisher(body[-1]):
        fields["publisher"] = body.pop()
    return fields, body


def _heading(lines: list[str]) -> dict[str, str]:
    by = next((n for n in range(len(lines) - 1, 0, -1) if _BY.match(lines[n])), None)
    if by is None and lines[1:] and _NAMES.fullmatch(lines[-1]) and lines[-2].count(" ") > 2:
        by = len(lines) - 1
    author, lines = ("", lines) if by is None else (lines[by], lines[:by])
    start = len(lines) - 1
    while start > 0 and len(lines[start - 1]) > 55:  # the headline runs over several lines
        start -= 1
    section = lines[start - 1] if start > 0 else ""
    return {"title": " ".join(lines[start:]), "section": section, "author": author}


def _is_publisher(line: str) -> bool:
    words = re.findall(r"[^\W\d]{4,}", line)
    is_named = 0 < len(words) < 8 and not any(map(str.islower, words))
    return is_named and not re.search(r"""(?<!Inc)(?<!Ltd)(?<!Co)\.$|[!?"”:]|\d""", line)
