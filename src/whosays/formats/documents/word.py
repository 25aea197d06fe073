"""DOCX, a paragraph at a time, with the paragraphs in its tables."""

import re
import zipfile
from collections.abc import Iterator

from lxml import etree

from whosays.formats import limits
from whosays.formats.documents.prose import read_paragraphs
from whosays.formats.findings import Finding
from whosays.formats.input_file import InputFile

_MAIN_PART = re.compile(r"word/document\d*\.xml")
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}
_SEEN = [f"{{*}}{name}" for name in ("t", *_CHARACTERS)]
# A text box is stored twice, and moved text stays at its old place too.
_UNSEEN = ("{*}Fallback", "{*}moveFrom", "{*}pPr")


def read(source: InputFile) -> Iterator[Finding]:
    return read_paragraphs(_paragraphs(source), source)


def _paragraphs(source: InputFile) -> Iterator[str]:
    with zipfile.ZipFile(source.path) as package:
        names = (name for name in package.namelist() if _MAIN_PART.fullmatch(name))
        part = package.getinfo(next(names, "word/document.xml"))
        limit = limits.unpacked_limit(source.path.stat().st_size)
        limits.check_unpacked(part.file_size, limit, source.origin)
        with package.open(part) as stream:
            events = etree.iterparse(stream, tag="{*}p", resolve_entities=False, no_network=True)
            for _, paragraph in events:
                if next(paragraph.iterancestors(*_UNSEEN), None) is None:
                    etree.strip_elements(paragraph, *_UNSEEN)
                    yield "".join(map(_text, paragraph.iter(*_SEEN)))
                paragraph.clear()
                parent = paragraph.getparent()
                while parent is not None and paragraph.getprevious() is not None:
                    del parent[0]


def _text(element: "etree._Element") -> str:
    return _CHARACTERS.get(etree.QName(element).localname) or element.text or ""
