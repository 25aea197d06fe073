"""Excel and OpenDocument workbooks: every sheet with a text column."""

import re
import zipfile
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from whosays.core.errors import InputError
from whosays.formats import limits
from whosays.formats.findings import Finding, Skip
from whosays.formats.input_file import InputFile
from whosays.formats.tables.rows import Row, read_records, under_header

_LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')
_MOST_CELLS = 50_000_000


def read(source: InputFile) -> Iterator[Finding]:
    _check_size(source)
    with source.open() as stream:
        workbook = CalamineWorkbook.from_filelike(stream)
    names, textless, found = workbook.sheet_names, [], False
    for name in names:
        origin = source.origin if len(names) == 1 else f"{source.origin}, sheet {name}"
        try:
            for finding in _read_sheet(workbook.get_sheet_by_name(name), origin, source):
                found = True
                yield finding
        except InputError as error:
            textless.append((error, origin))
    for fault, origin in textless:
        yield Skip.of(fault, origin, failed=not found, is_record=False)


def first_sheet(source: InputFile) -> Iterator[Row]:
    _check_size(source)
    try:
        with source.open() as stream:
            sheet = CalamineWorkbook.from_filelike(stream).get_sheet_by_index(0)
    except CalamineError as error:
        raise InputError(f"cannot read {source.origin}: {error}") from error
    return _rows(sheet, source.origin)


def _rows(sheet: CalamineSheet, origin: str) -> Iterator[Row]:
    for number, cells in enumerate(sheet.iter_rows() if sheet.height else (), 1):
        yield f"{origin}, row {number}", cells


def _read_sheet(sheet: CalamineSheet, origin: str, source: InputFile) -> Iterator[Finding]:
    choices = source.choices
    return read_records(
        lambda: under_header(_rows(sheet, origin), origin, choices), origin, choices
    )


def _check_size(source: InputFile) -> None:
    """The library holds a whole sheet, empty cells too, and ends the process if it cannot."""
    size = source.path.stat().st_size
    limits.check_size(size, limits.LARGEST_HELD, source.origin, "a workbook")
    if not zipfile.is_zipfile(source.path):
        return
    with zipfile.ZipFile(source.path) as package:
        unpacked = sum(part.file_size for part in package.infolist())
        limit = min(limits.unpacked_limit(size), 4 * limits.LARGEST_HELD)
        limits.check_unpacked(unpacked, limit, source.origin)
        for name in package.namelist():
            with package.open(name) as part:
                last = _LAST_CELL.search(part.read(4096))
            width = sum(26**n * (c - 64) for n, c in enumerate(last[1][::-1])) if last else 0
            if last and width * int(last[2]) > _MOST_CELLS:
                raise limits.TooLarge(
                    f"{source.origin}: a sheet may span {_MOST_CELLS:,} cells at most; "
                    "save it as CSV"
                )
