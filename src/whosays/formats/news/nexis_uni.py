"""Nexis Uni: title, outlet, date, labelled fields, "Body", more fields, "End of Document"."""

import re
from collections.abc import Iterable, Iterator

from whosays.formats.documents.wrapping import unwrapped
from whosays.formats.findings import Finding
from whosays.formats.news.export_parts import (
    COPYRIGHT,
    article,
    field_name,
    leading_date,
    pieces,
)
from whosays.formats.tables.columns import bare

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
_FURNITURE = re.compile(r"(?i:Link to (?:Image|PDF file))|ABSTRACT|FULL TEXT|Correction Appended")
# Of a printed page.
_HEAD = re.compile(r"(?:Page|Seite) \d+ (?:of|von) \d+")
_FOOT = re.compile(r"\| [^|]*LexisNexis \|")
ends_article = re.compile(_END).fullmatch


def recognizes(text: str) -> bool:
    return _has_line(text, _BODY) and _has_line(text, rf"(?:{_END}|Load-Date:.*)")


def is_list_of_results(text: str) -> bool:
    """The cover page alone, which a zip of articles holds as its "doclist"."""
    return _has_line(text, r"Job Number:\s*\d+") and _has_line(text, "Client/Matter:.*")


def _has_line(text: str, line: str) -> bool:
    return bool(re.search(rf"(?m)^[ \t\f]*{line}[ \t\xa0]*$", text))


def articles(lines: Iterable[str], origin: str) -> Iterator[Finding]:
    found = (one for piece in pieces(lines, ends_article) for one in _apart(piece))
    for number, paragraphs in enumerate(found, 1):
        place = f"{origin}, article {number}"
        yield article({}, None, place) if paragraphs is None else _article(paragraphs, place)


def _apart(piece: list[str] | None) -> Iterator[list[str] | None]:
    """Where "End of Document" is missing, the Load-Date before another Body ends an article."""
    if piece is None:
        yield None
        return
    lines = [line for line in piece if line and not _FURNITURE.fullmatch(line)]
    start = loaded = 0
    for number, line in enumerate(lines):
        if line.startswith("Load-Date:"):
            loaded = number + 1
        elif loaded > start and re.fullmatch(_BODY, line):
            yield lines[start:loaded]
            start = loaded
    if not all(_HEAD.fullmatch(line) or _FOOT.match(line) for line in lines[start:]):
        yield lines[start:]


def _article(paragraphs: list[str], place: str) -> Finding:
    start = next((n for n, p in enumerate(paragraphs) if re.fullmatch(_BODY, p)), len(paragraphs))
    fields = _header([line for line in paragraphs[:start] if not _HEAD.fullmatch(line)])
    body = list(_without_margins(paragraphs[start + 1 :], fields["title"]))
    marks = {
        paragraph.partition(":")[0].lower(): index
        for index, paragraph in enumerate(body)
        if paragraph in _AFTER_BODY or paragraph.lower().startswith("load-date:")
    }
    end = min(marks.values(), default=len(body))
    text = [paragraph for paragraph in body[:end] if paragraph != fields["title"]] or body[:end]
    return article(_labelled(body[end:]) | fields, unwrapped(text), place)


def _without_margins(lines: list[str], title: str) -> Iterator[str]:
    """A PDF repeats the title, or its start, under each page's number."""
    unseen = ""
    for line in lines:
        if _HEAD.fullmatch(line):
            unseen = bare(title)
        elif unseen and unseen.startswith(letters := bare(line)):
            unseen = unseen.removeprefix(letters)
        elif not _FOOT.match(line):
            unseen = ""
            yield line


def _header(lines: list[str]) -> dict[str, str]:
    """Reads back from the date, since a cover page may come first."""
    cover = max((n for n, line in enumerate(lines) if _COVER.match(line)), default=-1) + 1
    foot = max((n + 1 for n in range(cover, len(lines)) if _FOOT.match(lines[n])), default=0)
    # A printed cover ends with its page, so all the lines of a long title can be told from it.
    lines, cover = (lines[foot:], 0) if cover and foot else (lines[cover:], cover)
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
    return _labelled(lines[end:]) | found | {"title": " ".join(title[-1 if cover else -8 :])}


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
