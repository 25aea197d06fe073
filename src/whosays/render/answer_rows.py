"""A reply's counted passages, for a spreadsheet."""

import io
from typing import Any

from whosays.formats.tables.safe_csv import write_csv

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads UTF-8 as Windows-1252


def to_csv(reply: dict[str, Any]) -> str:
    arguments = {group["id"]: group["label"] for group in reply["groups"]}
    columns: dict[str, Any] = {
        "answer": lambda p: p["answer"],
        "source": lambda p: p["source"]["name"],
        "source_type": lambda p: p["source"]["type"],
        "country": lambda p: p["source"]["country"],
        "text": lambda p: p["text"],
        "correction": lambda p: p["correction"] and p["correction"]["action"],
        "chain": lambda p: " > ".join(p["chain"]),
        "argument": lambda p: arguments.get(p["group"]),
    }
    plain = "basis confidence date outlet title url story document start end".split()
    rows = (
        [*(cell(p) for cell in columns.values()), *(p[name] for name in plain), reply["question"]]
        for p in reply["answers"]
    )
    stream = io.StringIO(newline="")
    write_csv(stream, [[*columns, *plain, "question"], *rows])
    return _BYTE_ORDER_MARK + stream.getvalue()
