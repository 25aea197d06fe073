"""Articles whose speakers are labelled, as the frame model reads them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from whosays.core.errors import InputError
from whosays.core.span import Span
from whosays.models.model_folder import ModelFolder
from whosays.pipeline.findings import Findings
from whosays.pipeline.frame_model import FrameModel
from whosays.pipeline.outline import Outline
from whosays.training.stance.data import json_lines


@dataclass(frozen=True)
class LabelledArticle:
    outline: Outline
    findings: Findings
    speakers: dict[Span, list[str]]  # for a sentence, the words that name its speaker
    is_held_out: bool

    def names_at(self, span: Span) -> list[str]:
        """Of the speaker of the first labelled sentence that a span touches."""
        return next((self.speakers[s] for s in sorted(self.speakers) if s.overlaps(span)), [])


def is_called(name: str, names: list[str]) -> bool:
    return any(wanted.lower() in name.lower() for wanted in names)


def labelled_articles(data: Path, labels: Path) -> Iterator[LabelledArticle]:
    with (labels / "speakers.jsonl").open(encoding="utf-8") as lines:
        rows = {row["document"]: row for row in map(json.loads, lines)}
    news = json_lines(data / "news.jsonl.gz")
    texts = {one["id"]: one["text"] for one in news if one["id"] in rows}
    if missing := rows.keys() - texts.keys():
        raise InputError(f"{data / 'news.jsonl.gz'} lacks {len(missing)} of the labelled articles")
    model = FrameModel(ModelFolder("frames"))
    for identifier, row in rows.items():
        text = texts[identifier]
        outline, findings = Outline.of_prose(text), Findings()
        for encoding in model.encodings(outline):
            model.read(encoding, findings)
        speakers = {
            Span(*sentence): [Span(*name).of(text) for name in speaker["names"]]
            for speaker in row["speakers"]
            for sentence in speaker["sentences"]
        }
        yield LabelledArticle(outline, findings, speakers, row["held_out"])
