"""Forum messages, toxic comments, and news that only reports an insult."""

import csv
import json
import re
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from whosays.training.documents.opinion_articles import GenreArticle
from whosays.training.stance.data import json_lines

MESSAGES = "flames.jsonl.gz"
_INSULT = re.compile(
    r"\b(idiot|moron|stupid|dumb|loser|liar|fool|clown|pathetic|disgusting|scum|jerk|crazy|coward"
    r"|ignorant|hypocri|bigot|trash|garbage|crap|damn|shit|bitch|asshole|ridiculous|pig)",
    re.IGNORECASE,
)
_SHORT = 400


@dataclass(frozen=True)
class Message:
    id: str
    thread: str
    text: str
    flame: bool

    @property
    def fifth(self) -> int:
        """Fifth 0 of the threads is the test set, which training never reads."""
        return crc32(self.thread.encode()) % 5


@dataclass(frozen=True)
class Comment:
    text: str
    toxic: frozenset[int]  # offsets

    def f1(self, found: set[int]) -> float:
        """SemEval-2021 Task 5's measure for one comment."""
        total = len(found) + len(self.toxic)
        return 2 * len(found & self.toxic) / total if total else 1.0


def read_messages(data: Path) -> list[Message]:
    return [Message(**row) for row in json_lines(data / MESSAGES)]


def read_comments(data: Path, part: str) -> list[Comment]:
    with (data / f"toxic-spans/tsd_{part}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [Comment(row["text"], frozenset(json.loads(row["spans"]))) for row in rows]


def reported_insults(articles: list[GenreArticle]) -> list[str]:
    """One paragraph with a rude word from each news report that has one."""
    rude = (
        [p for p in article.paragraphs if len(p) < _SHORT and _INSULT.search(p)]
        for article in articles
        if article.is_opinion is False
    )
    return [paragraphs[0] for paragraphs in rude if paragraphs]
