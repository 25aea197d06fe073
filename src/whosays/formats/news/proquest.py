"""ProQuest's text export: rules of underscores, and between them "Label: value" paragraphs."""

import re
from collections.abc import Iterable, Iterator

from whosays.formats.findings import Finding
from whosays.formats.news.export_parts import article, blocks, leading_date, pieces
from whosays.formats.tables.columns import bare

_RULE = "_" * 60
_FIELD = re.compile(r"(?s)([^\W\d_][\w /()&'-]{1,40}?) ?:(?:\s+(.*)|$)")
# Compared without spaces, which the export sometimes loses.
_LABELS = {
    "text": "fulltext volltext texteintégral textocompleto",
    "id": "proquestdocumentid proquestdokumentid iddedocumentproquest iddeldocumentodeproquest",
    "title": "title titel titre título",
    "date": "publicationdate publikationsdatum datedepublication fechadepublicación",
    "outlet": "publicationtitle titelderpublikation publikationstitel titredepublication "
    "títulodepublicación",
    "author": "author autor auteur",
    "country": "countryofpublication",
    "url": "documenturl",
    "language": "languageofpublication",
    "subject": "subject thema sujet materia",
    "info": "publicationinfo",
    "year": "publicationyear",
    "company": "companyorganization",
    "keywords": "identifierkeyword",
    "document_type": "documenttype",
    "source_type": "sourcetype",
    "page": "firstpage pages",
    **{name: name for name in "section abstract publisher people location database".split()},
    "": "links copyright businessindexingterm classification lastupdated placeofpublication url "
    "narrowsubject broadsubject mesh ethnicity productname volume issue issn publicationsubject",
}
_FIELDS = {label: name for name, labels in _LABELS.items() for label in labels.split()}
_CAPTION = re.compile(r"(?i)(credit|caption|word count): ?(.*)")
_AFTER_NAME = re.compile(r"(?i)[ ,](?:opinion|contribut|staff|special to|with files|twitter:|@)")
_NONE = re.compile(r"(?i)(?:not|none) available\.?|nicht verfügbar\.?")


def recognizes(text: str) -> bool:
    return bool(
        re.search(rf"(?m)^{_RULE}[ \t]*$", text)
        and re.search(
            r"(?mi)^(?:Full text|Publication (?:title|info)|ProQuest.do[ck]\w+.?ID):", text
        )
    )


def articles(lines: Iterable[str], origin: str) -> Iterator[Finding]:
    number = 0
    for piece in pieces(lines, _RULE.__eq__):
        parts = [p for p in blocks(piece or []) if not re.fullmatch(r"\w+ \d+ \w+ \d+", p)]
        # The cover, the list of contents and the closing notice have none of these.
        if piece is None or {"text", "id", "outlet", "info"} & set(map(_name, parts)):
            number += 1
            place = f"{origin}, article {number}"
            yield article({}, None, place) if piece is None else _article(parts, place)


def _name(part: str) -> str | None:
    field = _FIELD.fullmatch(part)
    return _FIELDS.get(bare(field[1])) if field else None


def _article(parts: list[str], place: str) -> Finding:
    names = [_name(part) for part in parts]
    start = end = names.index("text") if "text" in names else len(parts)
    # The text may have empty lines and words with colons. The fields after it come in a run.
    while end < len(parts) and (end == start or not _opens_fields(parts, names, end)):
        end += 1
    fields = {"title": parts[0]} if not names[0] else {}
    for index in (*range(start), *range(end, len(parts))):
        value = parts[index].partition(":")[2].strip()
        if (name := names[index]) and not _NONE.fullmatch(value):
            fields[name] = value
    body = []
    for line in "\n".join(parts[start:end]).partition(":")[2].strip().split("\n"):
        if caption := _CAPTION.fullmatch(line):
            fields[caption[1].lower().replace(" ", "_")] = caption[2]
        elif not _NONE.fullmatch(line) and line not in ("Illustration", "Headnote", "Photograph"):
            body.append(line)
    return article(_tidied(fields), body, place)


def _opens_fields(parts: list[str], names: list[str | None], index: int) -> bool:
    run = parts[index : index + 3]
    return names[index] is not None and all(_FIELD.fullmatch(part) for part in run)


def _tidied(fields: dict[str, str]) -> dict[str, str]:
    """The short citation stands in for absent fields: "Star ; Toronto. 04 Mar 2022: A.16."."""
    info, year = fields.pop("info", ""), fields.pop("year", "")
    cited = (leading_date(info[word.start() :]) for word in re.finditer(r"\b\w", info[:300]))
    written = fields.get("date", "")
    credited = _AFTER_NAME.split(fields.get("credit", ""))[0]
    return fields | {
        "date": leading_date(written) or written or next(filter(None, cited), year),
        "outlet": re.split(r";| \[", fields.get("outlet") or info * (";" in info or "[" in info))[
            0
        ],
        "country": fields.get("country", "").partition(",")[0],
        "author": fields.get("author") or (credited if credited.count(" ") < 8 else ""),
    }
