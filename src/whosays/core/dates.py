"""Dates as people write them, in ISO form."""

import re
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from dateutil import parser

from whosays.core.errors import InputError

DAY_FIRST, MONTH_FIRST = ORDERS = ("dmy", "mdy")
_LONGEST = 80
_TIME = r"(?:,?[T ]+(?:at |um |[-–|] )?\d{1,2}(?:[:.h]\d\d| ?[apAP]\.?[mM]).*|Z|[-+]\d\d:\d\d)?"
_ISO = re.compile(r"(\d{4})(?:-(\d{1,2})(?:-(\d{1,2})([T ]\d\d:\d\d.*)?)?)?")
_YEAR_AND_MONTH = re.compile(r"((?:19|20)\d\d)(0[1-9]|1[0-2])")
_YEAR_FIRST = re.compile(
    rf"(\d{{4}}) ?[-/.年년] ?(\d{{1,2}}) ?[-/.月월] ?(\d{{1,2}}) ?[.日일]?{_TIME}"
)
_YEAR_LAST = re.compile(
    rf"(?:[^\W\d]{{2,10}}\.?,? )?(\d{{1,2}})([-/. ]) ?(\d{{1,2}})\2 ?(\d{{4}}|\d\d){_TIME}"
)
_SHORT_YEAR = re.compile(rf"(\d{{1,2}}[- ][a-z]{{3,9}}[- ]|[a-z]{{3,9}} \d{{1,2}}, )(\d\d){_TIME}")
# Seconds or milliseconds since 1970. Twelve digits that start like a year are a date and a time.
_UNIX_TIME = re.compile(r"([3-9]\d{8}|1\d{9})(?:\d{3}|\.\d+)?")
_SERIAL = re.compile(r"([2-5]\d{4})(?:\.\d+)?")  # a spreadsheet's count of days
_LABEL = re.compile(r"(?i)(?:first |last )?(?:published|posted|updated)(?: on)?:? ")
# A magazine's issue: "March 3-9, 2002", "3-9 March 2002".
_DAYS = re.compile(r"(?<![-/\d:])\b\d\d? ?[-–/] ?\d\d?(?=,? (?:[a-z]+,? )?\d{4}$)")
_WORD = re.compile(r"[^\W\d_]+\.?")
# Two readings that differ in every part: whatever they disagree on was not in the text.
_FILLERS = (datetime(2000, 1, 1), datetime(2004, 3, 2))

# The languages that news databases print their dates in.
_MONTH_NAMES = """
    january jan januar jänner janvier janv enero gennaio janeiro januari января январь
    february feb februar février févr fevrier febrero febbraio fevereiro februari февраля февраль
    march mar märz mär mrz maerz mars marzo março maart марта март
    april apr avril avr abril aprile апреля апрель
    may mai mayo maggio maio mei maj мая май
    june jun juni juin junio giugno junho июня июнь
    july jul juli juillet juil julio luglio julho июля июль
    august aug août aout agosto augustus augusti августа август
    september sep sept septembre septiembre settembre setembro сентября сентябрь
    october oct oktober okt octobre octubre ottobre outubro октября октябрь
    november nov novembre noviembre novembro ноября ноябрь
    december dec dezember dez décembre déc decembre diciembre dicembre dezembro декабря декабрь
"""
MONTHS = {name: row.split()[0] for row in _MONTH_NAMES.split("\n") for name in row.split()}
# A weekday goes too: given one without a day, dateutil picks the day.
WEEKDAYS = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri
    sat sun montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag lundi mardi
    mercredi jeudi vendredi samedi dimanche lunes martes miércoles jueves viernes sábado domingo
    lunedì martedì mercoledì giovedì venerdì sabato domenica maandag dinsdag woensdag donderdag
    vrijdag zaterdag zondag""".split()
)
_PLAIN_WORDS = {**MONTHS, **dict.fromkeys([*WEEKDAYS, "de", "del", "er", "г", "um", "uhr"], " ")}


@lru_cache(maxsize=4096)
def iso_date(written: str, order: str | None = None) -> str | None:
    """None for an impossible or ambiguous date. A missing day or month stays missing."""
    if parts := _ISO.fullmatch(written.strip()):
        day = _day(parts[1], parts[2] or "1", parts[3] or "1")
        return day and day[: 10 if parts[3] else 7 if parts[2] else 4] + (parts[4] or "")
    written = _trimmed(written)
    if len(written) > _LONGEST:
        return None
    if parts := _YEAR_AND_MONTH.fullmatch(written):
        return "-".join(parts.groups())
    if parts := _YEAR_FIRST.fullmatch(written):
        return _day(*parts.groups())
    if readings := readings_by_order(written):
        if order:
            return readings.get(order)
        return next(iter(readings.values())) if len(set(readings.values())) == 1 else None
    if _YEAR_LAST.fullmatch(written):
        return None
    if parts := _UNIX_TIME.fullmatch(written):
        return datetime.fromtimestamp(int(parts[1]), UTC).date().isoformat()
    if parts := _SERIAL.fullmatch(written):
        return (date(1899, 12, 30) + timedelta(int(parts[1]))).isoformat()
    return _in_words(written)


def readings_by_order(written: str) -> dict[str, str]:
    """What a date like 03/04/2002 means in each order that makes it a real day."""
    parts = _YEAR_LAST.fullmatch(_trimmed(written))
    if not parts:
        return {}
    first, _, second, year = parts.groups()
    year = _full_year(year)
    days = {DAY_FIRST: _day(year, second, first), MONTH_FIRST: _day(year, first, second)}
    return {order: day for order, day in days.items() if day}


def _trimmed(written: str) -> str:
    """Without a label before it, or the ".0" that pandas gives a column of integers with gaps."""
    written = " ".join(written.split())
    label = _LABEL.match(written)
    return written[label.end() if label else 0 :].removesuffix(".0")


def _full_year(year: str) -> str:
    """Two digits mean 1950 to 2049, as in a spreadsheet."""
    return year if len(year) == 4 else ("20" if year < "50" else "19") + year


def _day(year: str, month: str, day: str) -> str | None:
    try:
        return date(int(year), int(month), int(day)).isoformat()
    except ValueError:
        return None


def _in_words(written: str) -> str | None:
    plain = _WORD.sub(lambda word: _PLAIN_WORDS.get(word[0].lower().rstrip("."), word[0]), written)
    plain = " ".join(plain.split()).strip(", ")
    if parts := _SHORT_YEAR.fullmatch(plain):
        plain = parts[1] + _full_year(parts[2])
    if any(map(str.isalpha, plain)):
        plain = _DAYS.sub("", plain)
    if not re.search(r"\d{4}", plain):
        return None
    try:
        readings = [
            parser.parse(plain, default=filler, dayfirst=order, ignoretz=True).date().isoformat()
            for order in ((False,) if plain[:4].isdigit() else (False, True))
            for filler in _FILLERS
        ]
    except (ValueError, ArithmeticError):
        return None
    # The library takes a number that is left over for the year, and the year for a time of day.
    if readings[:2] != readings[-2:] or readings[0][:4] not in plain:
        return None
    return next((readings[0][:n] for n in (10, 7, 4) if readings[0][:n] == readings[1][:n]), None)


def bound(written: str) -> str:
    """One end of a range of dates."""
    if found := iso_date(written):
        return found[:10]
    raise InputError(f"{written!r} is not a clear date: write it like 2002, 2002-03 or 2002-03-14")
