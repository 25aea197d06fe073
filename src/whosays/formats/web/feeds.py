"""Saved RSS and Atom feeds."""

import io
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qs, urlsplit

import feedparser

from whosays.core.errors import InputError
from whosays.formats.findings import Finding, Note
from whosays.formats.input_file import InputFile
from whosays.formats.limits import LARGEST_PAGE, check_size
from whosays.formats.records import to_finding
from whosays.formats.web.html_blocks import html_text

_ITEM = re.compile(rb"<(?:item|entry)[\s>]")
_END = re.compile(rb"</(?:channel|rss|feed|(?:\w+:)?RDF)\s*>")
_CLOSINGS = {b"<rss": b"</channel></rss>", b"<rdf:RDF": b"</rdf:RDF>", b"<feed": b"</feed>"}


def read(source: InputFile) -> Iterator[Finding]:
    number = 0
    for part in _parts(source):
        # Given a string, the library would fetch it if it looked like an address.
        parsed = feedparser.parse(
            io.BytesIO(part), sanitize_html=False, resolve_relative_uris=False
        )
        for item in parsed.entries:
            number += 1
            record = _record(item, parsed.feed)
            if record["title"] and not record["text"]:
                record["text"] = record["title"]
                yield Note("feed items with only a headline, which is taken as their text")
            yield to_finding(record, f"{source.origin}, item {number}")


def _parts(source: InputFile) -> Iterator[bytes]:
    """The library holds all that it is given, so a long feed goes to it as several short ones."""
    head = held = b""
    with source.open() as stream:
        while chunk := stream.read(1 << 20):
            held += chunk
            check_size(len(held), LARGEST_PAGE, source.origin, "an item of a feed")
            if not head and b"<!ENTITY" in held.replace(b"\0", b""):
                raise InputError(f"{source.origin}: declares XML entities; remove its DOCTYPE")
            if not head and (first := _ITEM.search(held)):
                head, held = held[: first.start()], held[first.start() :]
            last = max(held.rfind(b"</item>"), held.rfind(b"</entry>"))
            if head and last > 0 and len(chunk) == 1 << 20:
                cut = held.index(b">", last) + 1
                closing = next((end for root, end in _CLOSINGS.items() if root in head), b"")
                yield head + held[:cut] + closing
                held = held[cut:]
    yield head + held
    if head and not _END.search(held):
        raise InputError(f"{source.origin}: the feed is cut short; save it again")


def _record(item: Any, feed: Any) -> dict[str, Any]:
    versions = [*item.get("content", []), item.get("summary_detail")]
    link, outlet = item.get("link"), item.get("source", {}).get("title")
    if link and "//www.google.com/url?" in link:  # an alert, which is not the publisher
        link = parse_qs(link.partition("?")[2]).get("url", [link])[0]
        outlet = (urlsplit(link).hostname or "").removeprefix("www.")
    record = {
        "id": item.get("id"),
        "text": max(map(_plain, versions), key=len),
        "title": _plain(item.get("title_detail")),
        "date": item.get("published") or dict.get(item, "updated"),
        "outlet": outlet or _plain(feed.get("title_detail")),
        "author": item.get("author"),
        "url": link,
    }
    tags = [tag["term"] for tag in item.get("tags", []) if tag.get("term")]
    return record | {"tags": tags} if tags else record


def _plain(detail: Any) -> str:
    value: str = detail.get("value", "") if detail else ""
    return html_text(value) if value and "html" in detail.get("type", "") else value.strip()
