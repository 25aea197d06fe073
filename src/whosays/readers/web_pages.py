"""HTML: a saved page gives its article alone, and a database's export all of its articles."""

import email
import re
import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

from whosays.readers import factiva, nexis_classic
from whosays.readers.decoding import text_stream
from whosays.readers.findings import Finding, NoText
from whosays.readers.html_blocks import Block, html_blocks
from whosays.readers.limits import LARGEST_PAGE
from whosays.readers.records import to_entry
from whosays.readers.source import Source

# Before its first article an export has styles, scripts, and perhaps a list of contents.
_EXPORT_WITHIN = 1 << 22
_FACTIVA = re.compile(rb"""class=["']article [a-z]{2,4}Article\b""")
_NEXIS = re.compile(
    rb"(?i)<DOCFULL>|<!-- LXNComment|<a name=.DOC_ID_\d"
    rb"|>(?:\d+ of \d+ DOCUMENTS?|Do[ck]ument \d+ (?:von|de) \d+)</span>"
)


def read(source: Source) -> Iterator[Finding]:
    with source.open() as stream:
        start = stream.read(_EXPORT_WITHIN).replace(b"\0", b"")
    is_bundle = source.ending.startswith(".mht")
    if _FACTIVA.search(start) and not is_bundle:
        yield from factiva.articles(_blocks(source), source.origin)
    elif _NEXIS.search(start) and not is_bundle:
        lines = (line for block in _blocks(source) for line in (*block.text.split("\n"), ""))
        yield from nexis_classic.articles(lines, source.origin)
    else:
        content = source.content(LARGEST_PAGE, "a web page")
        record = page_record(_bundled_page(content) if is_bundle else content, source.origin)
        yield to_entry(record | {"file": source.name}, source.origin)


def page_record(html: bytes, place: str, url: str | None = None) -> dict[str, Any]:
    with warnings.catch_warnings(action="ignore"):  # about proxies for its downloads, unused here
        import trafilatura

    page = trafilatura.bare_extraction(
        html,
        url=url,
        include_comments=False,
        favor_precision=True,
        with_metadata=True,
        # The extensive search makes a day out of any year on the page.
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    if page is None or isinstance(page, dict) or not page.text:
        raise NoText(f"{place}: no article was found in this page; save it again once it shows one")
    paragraphs = [line for line in map(str.strip, page.text.split("\n")) if line]
    if paragraphs[1:] and paragraphs[0] == page.title:
        del paragraphs[0]
    return {
        "text": "\n\n".join(paragraphs),
        "title": page.title,
        "date": page.date,
        "outlet": page.sitename or page.hostname,
        "author": page.author,
        "url": url or page.url,
    }


def _blocks(source: Source) -> Iterator[Block]:
    with text_stream(source) as stream:
        yield from html_blocks(iter(partial(stream.read, 1 << 16), ""))


def _bundled_page(content: bytes) -> bytes:
    """A browser's "single file" is a MIME message, whose first HTML part is the page."""
    parts = email.message_from_bytes(content).walk()
    pages = (p.get_payload(decode=True) for p in parts if p.get_content_type() == "text/html")
    return next((page for page in pages if isinstance(page, bytes)), b"")
