"""ARFF, the format in which Weka and others take training data."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from urllib.parse import quote

CLASS = "class"
Value = str | float


class ArffRow(NamedTuple):
    document: str
    features: Mapping[str, Value]
    label: str | None


def write_arff(
    stream: IO[str], relation: str, rows: Iterable[ArffRow], classes: Sequence[str] = ()
) -> int:
    """Says how many rows it wrote. They wait on disk, as the header must list every value."""
    columns: dict[str, set[Value]] = {}
    labels, count = set(classes), 0
    with TemporaryFile("w+", encoding="ascii") as waiting:
        for document, features, label in rows:
            for name, value in features.items():
                columns.setdefault(name, set()).add(value)
            if label is not None:
                labels.add(label)
            print(json.dumps([document, [features.get(n) for n in columns], label]), file=waiting)
            count += 1
        kinds = {name: _kind(values) for name, values in columns.items()}
        stream.write(f"% Values are percent-encoded, as in a URL.\n@relation {_name(relation)}\n\n")
        for name, kind in [*kinds.items(), (CLASS, _nominal(labels or {"unknown"}))]:
            stream.write(f"@attribute {_name(name)} {kind}\n")
        stream.write("\n@data\n")
        waiting.seek(0)
        _write_rows(stream, waiting, [kind == "numeric" for kind in kinds.values()])
    return count


def _write_rows(stream: IO[str], waiting: Iterable[str], numeric: list[bool]) -> None:
    last = None
    for document, values, label in map(json.loads, waiting):
        if document != last:
            stream.write(f"% document {_encoded(document)}\n")
        last = document
        values += [None] * (len(numeric) - len(values))  # columns that later rows brought
        stream.write(",".join([*map(_cell, values, numeric), _cell(label, False)]) + "\n")


def _kind(values: set[Value]) -> str:
    return _nominal(values) if any(isinstance(value, str) for value in values) else "numeric"


def _nominal(values: Iterable[Value]) -> str:
    return "{" + ",".join(sorted({_cell(value, False) for value in values})) + "}"


def _cell(value: Value | None, numeric: bool) -> str:
    if value is None:
        return "?"
    if isinstance(value, str):
        return f"'{_encoded(value)}'"
    written = repr(float(value)).removesuffix(".0")
    return written if numeric else f"'{written}'"


def _name(name: str) -> str:
    return f"'{_encoded(name)}'" if _encoded(name) != name else name


@lru_cache(1 << 16)
def _encoded(text: str) -> str:
    """Readers disagree on backslashes and on a quoted "?", and SciPy's takes only ASCII."""
    return quote(text, safe="!#$&()*+/:;<=>@[]^`|", errors="surrogatepass")
