"""News reports and opinion pieces, with nothing left but their bodies."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from whosays.training.stance.data import json_lines

# Where the corpus gives no genre, these parts of an address settle it.
_OPINION = re.compile(
    r"/columnists/|spectator\.org/|nationalreview\.com/(article|corner|\d)|theatlantic\.com/ideas"
)
_NEWS = re.compile(
    r"reuters\.com/|apnews\.com/|bbc\.com/news|aljazeera\.com/news|npr\.org/\d|cbsnews\.com/"
    r"|abcnews\.go\.com/|bloomberg\.com/news|nationalreview\.com/news|politico\.com/news"
)
_NOTE = re.compile(
    r"editor['’]?s['’]? note|story highlights|opinions expressed|views expressed|click here"
    r"|^follow |on twitter at|sign up|newsletter|contributed (to this|reporting)|https?://"
    r"|is (a|an|the) .{0,60}(columnist|contributor|author|fellow|professor|editor)",
    re.IGNORECASE,
)
_DATELINE = re.compile(r"^.{0,40}\((CNN|AP|Reuters)\)[\s—–-]*|^[A-Z][A-Z .,]+\s*(—|–|--)\s*")
_PROSE = re.compile(r"""[a-z].*[.!?]["'”’)]*$""", re.DOTALL)
_BOILERPLATE = 4  # a paragraph in this many articles belongs to the site


@dataclass(frozen=True)
class GenreArticle:
    id: str
    site: str
    is_opinion: bool | None
    paragraphs: tuple[str, ...]

    def excerpt(self, size: int, random: Random) -> str:
        """Paragraphs of about `size` characters in all, half the time from the start."""
        first = random.choice([0, random.randrange(len(self.paragraphs) * 2 // 3 + 1)])
        text = self.paragraphs[first]
        for paragraph in self.paragraphs[first + 1 :]:
            if len(text) >= size:
                break
            text += f"\n\n{paragraph}"
        return text[: 2 * size]


def read_articles(data: Path) -> list[GenreArticle]:
    records = list(json_lines(data / "news.jsonl.gz"))
    blocks = [[p.strip() for p in record["text"].split("\n\n")] for record in records]
    seen = Counter(paragraph for paragraphs in blocks for paragraph in set(paragraphs))
    articles = []
    for record, paragraphs in zip(records, blocks, strict=True):
        url = record["url"] or ""
        genre = record["genre"] or (
            "opinion" if _OPINION.search(url) else "news" if _NEWS.search(url) else None
        )
        body = [
            _DATELINE.sub("", paragraph)
            for paragraph in paragraphs
            if seen[paragraph] < _BOILERPLATE
            and _PROSE.search(paragraph[-60:])
            and not _NOTE.search(paragraph[:300])
        ]
        if len(body) > 2:
            site = ".".join((urlsplit(url).hostname or "").split(".")[-2:])
            is_opinion = genre == "opinion" if genre else None
            articles.append(GenreArticle(record["id"], site, is_opinion, tuple(body)))
    return articles


def balanced(articles: list[GenreArticle], most: int) -> list[GenreArticle]:
    """Keeps `most` of each genre from each site, so that no house style stands for a genre."""
    taken: Counter[tuple[str, bool]] = Counter()
    kept = []
    for article in articles:
        if article.is_opinion is not None:
            taken[article.site, article.is_opinion] += 1
            if taken[article.site, article.is_opinion] <= most:
                kept.append(article)
    return kept
