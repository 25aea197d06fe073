"""HTML as a stream of paragraphs, for HTML that is all text: exports, feed items, mail."""

from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from typing import NamedTuple

_BLOCKS = frozenset(
    """address article aside blockquote body caption dd div dl dt figcaption figure footer h1 h2 h3
    h4 h5 h6 header hr li ol p pre section table td th tr ul""".split()
)
_UNSEEN = ("script", "style", "title", "template")


class Block(NamedTuple):
    text: str
    marks: tuple[str, ...]  # the classes and ids of the tags opened since the block before
    is_quoted: bool


def html_blocks(chunks: Iterable[str]) -> Iterator[Block]:
    parser = _Parser()
    for chunk in chunks:
        parser.feed(chunk)
        yield from parser.blocks
        parser.blocks.clear()
    parser.close()
    parser.end_block()
    yield from parser.blocks


def html_text(html: str) -> str:
    return "\n\n".join(block.text for block in html_blocks([html]))


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._pieces: list[str] = []
        self._marks: list[str] = []
        self._open = dict.fromkeys((*_UNSEEN, "pre", "blockquote"), 0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BLOCKS:
            self.end_block()
        elif tag == "br":
            self._pieces.append("\n")
        if tag in self._open:
            self._open[tag] += 1
        for name, value in attrs:
            if name in ("class", "id") and value:
                self._marks += value.split()

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.end_block()
        if self._open.get(tag):
            self._open[tag] -= 1

    def handle_data(self, data: str) -> None:
        if not any(self._open[tag] for tag in _UNSEEN):
            self._pieces.append(data if self._open["pre"] else data.replace("\n", " "))

    def end_block(self) -> None:
        lines = (" ".join(line.split()) for line in "".join(self._pieces).split("\n"))
        self._pieces.clear()
        if text := "\n".join(lines).strip():
            self.blocks.append(Block(text, tuple(self._marks), bool(self._open["blockquote"])))
            self._marks.clear()
