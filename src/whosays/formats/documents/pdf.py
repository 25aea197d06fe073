"""The text of a PDF, with its lines joined into paragraphs."""

import re
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

import pypdfium2

from whosays.core.document import LONGEST_TEXT
from whosays.core.errors import InputError
from whosays.formats.documents.prose import read_paragraphs
from whosays.formats.documents.wrapping import by_margin
from whosays.formats.findings import Finding, Note
from whosays.formats.input_file import InputFile
from whosays.formats.news import factiva_text, nexis_uni

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe
_BREAK = "\x02"  # PDFium's mark for a hyphen that ends a line
_BROKEN = re.compile(rf"\b(\w*){_BREAK}(\w*)")
_PAGE_NUMBER = re.compile(r"(?i)(?:page )?\d{1,4}(?: of \d+)?")
Page = list[str]


def read(source: InputFile) -> Iterator[Finding]:
    blank: list[int] = []
    rest, opening, size = _pages(source, blank), [], 0
    for page in rest:
        opening.append(page)
        if (size := size + sum(map(len, page))) > LONGEST_TEXT:
            break
    if not opening:
        raise InputError(f"{source.origin}: this PDF has no text and needs OCR; try OCRmyPDF")
    text, pages = "\n".join(chain(*opening)), chain(opening, rest)
    if export := next((e for e in (nexis_uni, factiva_text) if e.recognizes(text)), None):
        # These databases break no words, so each hyphen is the writer's.
        footer = _on_most(page[-1] for page in opening if not nexis_uni.ends_article(page[-1]))
        lines = (x.replace(_BREAK, "-") for x in chain.from_iterable(pages) if x != footer)
        yield from export.articles(lines, source.origin)
    else:
        yield from read_paragraphs(_paragraphs(pages, opening), source)
    if blank:
        note = f"pages of {source.origin} that have no text, and need OCR if they are scans"
        yield Note(note, len(blank))


def _pages(source: InputFile, blank: list[int]) -> Iterator[Page]:
    with _ONE_AT_A_TIME:
        document = pypdfium2.PdfDocument(source.path)
        size = len(document)
    try:
        for index in range(size):
            with _ONE_AT_A_TIME:
                page = document[index]
                text = page.get_textpage().get_text_range()
                page.close()
            lines = [line.strip() for line in text.replace("\ufffe", _BREAK).splitlines()]
            if _unnumbered(lines := [line for line in lines if line]):
                yield lines
            else:
                blank.append(index)
    finally:
        with _ONE_AT_A_TIME:
            document.close()


def _unnumbered(page: Page) -> Page:
    edges = (0, len(page) - 1)
    return [x for n, x in enumerate(page) if not (n in edges and _PAGE_NUMBER.fullmatch(x))]


def _on_most(lines: Iterable[str]) -> str | None:
    """The running head or foot among one line from each page, if there is one."""
    counts = Counter(lines)
    return next((x for x, n in counts.most_common(1) if n > max(1, counts.total() / 2)), None)


def _paragraphs(pages: Iterable[Page], opening: list[Page]) -> Iterator[str]:
    """A running head is kept the first time, since it may be the title."""
    opening = [_unnumbered(page) for page in opening]
    head, foot = _on_most(page[0] for page in opening), _on_most(page[-1] for page in opening)
    words = set(re.findall(r"\w+", _BROKEN.sub("", " ".join(chain(*opening)).lower())))
    held = ""
    for number, page in enumerate(map(_unnumbered, pages)):
        page = page[bool(number and page[0] == head) : -1 if page[-1] == foot else None]
        lines = [_BROKEN.sub(lambda x: _mended(x[1], x[2], words), line) for line in page]
        *whole, held = by_margin([line.replace(_BREAK, "-") for line in lines], held)
        yield from whole
    yield held


def _mended(left: str, right: str, words: set[str]) -> str:
    """The hyphen stays in "Miami-Dade" and "drug-smuggling", and goes from "govern-ment"."""
    starts_as_word = left.lower() in words and (len(left) > 3 or right in words)
    is_compound = not right.islower() or (starts_as_word and (left + right).lower() not in words)
    return f"{left}-{right}" if is_compound else left + right
