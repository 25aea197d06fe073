"""The text of a PDF, with its lines joined into paragraphs."""

import re
import threading
from collections.abc import Iterator

import pypdfium2

from whosays.core.errors import InputError
from whosays.readers.findings import Finding, Note
from whosays.readers.prose import read_paragraphs
from whosays.readers.source import Source

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe
_HYPHEN_MARK = re.compile("[\x02\ufffe]")
_PAGE_NUMBER = re.compile(r"(?i)(?:page )?\d{1,4}(?: of \d+)?")
_SENTENCE_END = re.compile(r"""[.!?:]["'”’)]?$""")


def read(source: Source) -> Iterator[Finding]:
    blank = 0

    def paragraphs() -> Iterator[str]:
        nonlocal blank
        pages, held = 0, ""
        for lines in _pages(source):
            pages += 1
            blank += not lines
            *whole, held = _paragraphs(lines, held)
            yield from whole
        if blank == pages:
            raise InputError(f"{source.origin}: this PDF has no text and needs OCR; try OCRmyPDF")
        yield held

    yield from read_paragraphs(paragraphs(), source)
    if blank:
        yield Note(
            f"pages of {source.origin} that have no text, and need OCR if they are scans", blank
        )


def _pages(source: Source) -> Iterator[list[str]]:
    with _ONE_AT_A_TIME:
        document = pypdfium2.PdfDocument(source.path)
        size = len(document)
    try:
        for index in range(size):
            with _ONE_AT_A_TIME:
                page = document[index]
                text = page.get_textpage().get_text_range()
                page.close()
            lines = [line.strip() for line in _HYPHEN_MARK.sub("", text).splitlines()]
            lines = [line for line in lines if line]
            edges = (0, len(lines) - 1)
            yield [x for n, x in enumerate(lines) if not (n in edges and _PAGE_NUMBER.fullmatch(x))]
    finally:
        with _ONE_AT_A_TIME:
            document.close()


def _paragraphs(lines: list[str], held: str) -> list[str]:
    """A line that stops well short of the margin ends one. The last may go on, on the next page."""
    full = max(40, sorted(map(len, lines))[len(lines) * 4 // 5]) if lines else 0
    paragraphs = [held]
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        paragraphs[-1] = f"{paragraphs[-1]} {line}".lstrip()
        is_short = len(line) < full * (0.85 if _SENTENCE_END.search(line) else 0.6)
        if is_short and not following[:1].islower():
            paragraphs.append("")
    return paragraphs
