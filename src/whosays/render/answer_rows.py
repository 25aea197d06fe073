"""A reply's counted passages, for a spreadsheet."""

import io
from operator import itemgetter
from typing import Any

from whosays.formats.tables.safe_csv import write_csv
from whosays.render.position_rows import position_rows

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
    # A brief of 0.2.0 has none of these.
    table = {row.source["id"]: row for row in position_rows(reply)}
    quoted = {id(passage) for row in table.values() for passage in row.quotes}
    later: dict[str, Any] = {
        "position": lambda p: table[p["source"]["id"]].answer if table else None,
        "position_confidence": lambda p: (
            table[p["source"]["id"]].position["confidence"] if table else None
        ),
        "quotation": lambda p: p.get("quotation"),
        "in_table": lambda p: "yes" if id(p) in quoted else None,
        "role": lambda p: p["source"].get("role"),
        "party": lambda p: p["source"].get("party"),
        "judged_by": lambda p: p.get("judged_by"),
    }
    columns |= {name: itemgetter(name) for name in plain}
    columns |= {"question": lambda p: reply["question"], **later}
    rows = ([cell(p) for cell in columns.values()] for p in reply["answers"])
    stream = io.StringIO(newline="")
    write_csv(stream, [list(columns), *rows])
    return _BYTE_ORDER_MARK + stream.getvalue()
