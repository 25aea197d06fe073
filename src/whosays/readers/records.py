"""A record of named fields, as a document."""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import Any

from whosays.core.dates import iso_date
from whosays.core.document import DESCRIPTIVE_FIELDS, LONGEST_TEXT, Document
from whosays.core.errors import InputError

WRITTEN_DATE = "date_as_written"
_SURROGATE = re.compile("[\ud800-\udfff]")


def check_text(text: str, origin: str) -> None:
    if not text.strip():
        raise InputError(f"{origin}: the text is empty; give it one or leave it out")
    if len(text) > LONGEST_TEXT:
        raise too_long(origin)
    if _SURROGATE.search(text):
        raise _broken(origin)


def too_long(origin: str) -> InputError:
    return InputError(
        f"{origin}: a document may have {LONGEST_TEXT:,} characters at most; split it"
    )


def _broken(origin: str) -> InputError:
    return InputError(f"{origin}: holds half of a character (a lone surrogate); export it again")


def to_document(record: Mapping[str, Any], origin: str) -> Document:
    metadata, known = dict(record), {}
    spellings = {name.strip().lower(): name for name in record}
    for name in ("id", "text", *DESCRIPTIVE_FIELDS):
        if (key := name if name in record else spellings.get(name)) is not None:
            known[name] = metadata.pop(key)
    if "text" not in known:
        fields = ", ".join(record) or "none"
        raise InputError(
            f'{origin}: no "text" field (it has: {fields}); rename the one with the article'
        )
    text = known.pop("text") or ""
    if not isinstance(text, str):
        raise InputError(f'{origin}: "text" is a {type(text).__name__}; it must be a string')
    check_text(text, origin)
    if _SURROGATE.search(json.dumps([known, metadata], ensure_ascii=False)):
        raise _broken(origin)
    values = {name: _as_text(value) for name, value in known.items()}
    if written := values.get("date"):
        values["date"] = iso_date(written)
        if not values["date"]:
            metadata[WRITTEN_DATE] = written
    identifier = values.pop("id", None) or _content_id(values, text)
    return Document(identifier, text, **values, metadata=metadata)


def _as_text(value: Any) -> str | None:
    if isinstance(value, list):
        return ", ".join(filter(None, map(_as_text, value))) or None
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # pandas writes a column of integers with gaps as floats
    if value is None or isinstance(value, str):
        return value if value and value.strip() else None
    return json.dumps(value, ensure_ascii=False)


def _content_id(values: Mapping[str, str | None], text: str) -> str:
    """A reprint differs in its outlet or date, so it keeps an id of its own."""
    parts = [values.get("title"), values.get("date"), values.get("outlet"), text]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
