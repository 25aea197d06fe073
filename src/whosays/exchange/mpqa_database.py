"""An MPQA database: docs/, with meta_anns/ and man_anns/ beside it."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from whosays.core.dates import iso_date
from whosays.core.document import Annotation, Entry
from whosays.core.scheme import MANUAL
from whosays.exchange.mpqa import parse_annotations
from whosays.readers.paths import visible_contents
from whosays.readers.plain_text import decoded
from whosays.readers.records import to_document

# "Seoul Yonhap in English 0448" and "Amman Jordan Times (Internet Version-WWW)".
_AFTER_OUTLET = re.compile(r"\s+(?:\(|WWW|in(?: [A-Z]|$)).*")


def is_database(folder: Path) -> bool:
    return (folder / "docs").is_dir() and any(
        (folder / f"{a}_anns").is_dir() for a in ("man", "meta")
    )


def read_database(folder: Path) -> Iterator[Entry]:
    for path in _files(folder / "docs"):
        name = path.relative_to(folder / "docs")
        described = [a for file in _files(folder / "meta_anns" / name) for a in _annotations(file)]
        record = {**_metadata(described), "id": name.as_posix(), "text": _text(path)}
        layers = {MANUAL + f.name: _annotations(f) for f in _files(folder / "man_anns" / name)}
        yield Entry(to_document(record, str(path)), str(path), layers)


def _files(path: Path) -> list[Path]:
    if path.is_dir():
        return [file for inner in visible_contents(path) for file in _files(inner)]
    return [path] if path.is_file() else []


def _text(path: Path) -> str:
    with path.open("rb") as stream:
        return decoded(stream, str(path))


def _annotations(path: Path) -> tuple[Annotation, ...]:
    return parse_annotations(_text(path), path)


def _metadata(annotations: list[Annotation]) -> dict[str, Any]:
    values: dict[str, list[str]] = defaultdict(list)
    for annotation in annotations:
        if value := annotation.features.get("value"):
            values[annotation.kind].append(html.unescape(value))
    times = [t.partition("T")[0] for t in values["meta_document_time"] + values["meta_create_time"]]
    # meta_country lists the countries that a story is about, so it is not the outlet's country.
    return {
        "title": " ".join(values.pop("meta_title", [])),
        "date": next(filter(iso_date, times), times[0] if times else None),
        "outlet": _AFTER_OUTLET.sub("", " ".join(values["meta_description"])).strip('" '),
        **{kind: found if len(found) > 1 else found[0] for kind, found in values.items() if found},
    }
