"""Nexis Uni: title, outlet, date, labelled fields, "Body", more fields, "End of Document"."""

import re
from collections.abc import Iterable, Iterator

from whosays.readers.export_parts import (
    COPYRIGHT,
    article,
    field_name,
    leading_date,
    pieces,
)
from whosays.readers.findings import Finding

_END = r"(?:End of Document|Ende des Dokuments|Fin d\w+ document\w?|Einde van (?:het )?document)"
_BODY = r"(?:Body|Textkörper|Corps|Cuerpo|Hoofdtekst)"
_FIELD = re.compile(r"(?s)([^\W\d_a-z][\w-]{1,20}(?: [\w-]{1,12}){0,2}) ?:\s*(.*)")
_FIRST_FIELDS = ("section", "length", "author", "dateline", "highlight")
_COVER = re.compile(r"(?:Client/Matter|Search Terms|Job Number|Narrowed by|Auftragsnummer)\b")
# Headings after the text, and the field that takes the paragraphs under each.
_AFTER_BODY = {
    "Graphic": "graphic",
    "Grafik": "graphic",
    "Correction": "correction",
    "Classification": None,
    "Klassifizierung": None,
}
_FURNITURE = re.compile(
    r"(?i:Link to (?:Image|PDF file)|Page \d+ of \d+)|ABSTRACT|FULL TEXT|Correction Appended"
)


def recognizes(text: str) -> bool:
    return all(re.search(rf"(?m)^[ \t\f]*{line}[ \t]*$", text) for line in (_BODY, _END))


def articles(lines: Iterable[str], origin: str) -> Iterator[Finding]:
    for number, piece in enumerate(pieces(lines, re.compile(_END).fullmatch), 1):
        place = f"{origin}, article {number}"
        if piece is None:
            yield article({}, None, place)
        elif paragraphs := [line for line in piece if line and not _FURNITURE.fullmatch(line)]:
            yield _article(paragraphs, place)


def _article(paragraphs: list[str], place: str) -> Finding:
    start = next((n for n, p in enumerate(paragraphs) if re.fullmatch(_BODY, p)), len(paragraphs))
    fields, body = _header(paragraphs[:start]), paragraphs[start + 1 :]
    marks = {
        paragraph.partition(":")[0].lower(): index
        for index, paragraph in enumerate(body)
        if paragraph in _AFTER_BODY or paragraph.lower().startswith("load-date:")
    }
    end = min(marks.values(), default=len(body))
    # A PDF repeats the title at the top of each page.
    text = [paragraph for paragraph in body[:end] if paragraph != fields["title"]] or body[:end]
    return article(_labelled(body[end:]) | fields, text, place)


def _header(lines: list[str]) -> dict[str, str]:
    """Reads back from the date, since a cover page may come first."""
    cover = max((n for n, line in enumerate(lines) if _COVER.match(line)), default=-1) + 1
    lines = lines[cover:]
    end = next((n for n, line in enumerate(lines) if n > 1 and _ends_heading(line)), len(lines))
    # A title may start like a date, so the third line is tried before the second.
    at = next((n for n in (*range(2, end), 1) if n < end and leading_date(lines[n])), end)
    *title, outlet = lines[:at] or [""]
    if at < end:
        found = {"outlet": outlet, "date": leading_date(lines[at]) or ""}
    elif title[1:] and re.search(r"\d{4}", outlet):  # a date in a spelling that is not known
        found = {"outlet": title.pop(), "date": outlet}
    else:
        found, title = {"outlet": outlet if title else ""}, title or [outlet]
    return _labelled(lines[end:]) | found | {"title": " ".join(title[-1 if cover else -3 :])}


def _ends_heading(line: str) -> bool:
    field = _FIELD.fullmatch(line)
    return bool(COPYRIGHT.match(line) or (field and field_name(field[1]) in _FIRST_FIELDS))


def _labelled(lines: list[str]) -> dict[str, str]:
    fields: dict[str, list[str]] = {}
    name, is_prose = None, False
    for line in lines:
        if line in _AFTER_BODY:
            name = _AFTER_BODY[line]
            is_prose = bool(name)
        elif COPYRIGHT.match(line) and not is_prose:
            name = None
        elif (field := _FIELD.fullmatch(line)) and (not is_prose or field[1] == "Load-Date"):
            name = field_name(field[1])
            fields[name] = [field[2]]
        elif name:
            fields.setdefault(name, []).append(line)
    return {name: " ".join(parts) for name, parts in fields.items()}
