"""Dates as people write them, in ISO form."""

import re
from datetime import date, datetime

from dateutil import parser

from whosays.core.errors import InputError

_ISO = re.compile(r"(\d{4})(?:-(\d{1,2})(?:-(\d{1,2})([T ]\d\d:\d\d.*)?)?)?")
# Two readings that differ in every part: whatever they disagree on was not in the text.
_FILLERS = (datetime(2000, 1, 1), datetime(2004, 3, 2))


def iso_date(written: str) -> str | None:
    """None for an impossible or ambiguous date. A missing day or month stays missing."""
    written = written.strip()
    try:
        if parts := _ISO.fullmatch(written):
            day = date(int(parts[1]), int(parts[2] or 1), int(parts[3] or 1))
            return day.isoformat()[: 10 if parts[3] else 7 if parts[2] else 4] + (parts[4] or "")
        if not re.search(r"\d{4}", written):
            return None
        orders = (False,) if written[:4].isdigit() else (False, True)
        readings = [
            parser.parse(written, default=filler, dayfirst=order, ignoretz=True).date().isoformat()
            for order in orders
            for filler in _FILLERS
        ]
    except (ValueError, OverflowError):
        return None
    if readings[:2] != readings[-2:]:
        return None
    return next((readings[0][:n] for n in (10, 7, 4) if readings[0][:n] == readings[1][:n]), None)


def bound(written: str) -> str:
    """One end of a range of dates."""
    if found := iso_date(written):
        return found[:10]
    raise InputError(f"{written!r} is not a clear date: write it like 2002, 2002-03 or 2002-03-14")
