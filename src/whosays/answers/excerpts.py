"""What a reply needs of a document's analysis, small enough to keep with the question."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from whosays.core.analysis import Analysis
from whosays.core.span import Span, overlapping
from whosays.corpus.labels import labels_of
from whosays.pipeline.speakers import Speakers

_FEWEST_WORDS = 6  # of a fact; less is a heading or a byline


class Excerpt(NamedTuple):
    """One sentence."""

    span: Span
    attitudes: dict[str, list[str]]  # by agent
    strengths: dict[str, int]
    stated_by: list[str]  # the chain of whoever states it, if it is a plain fact
    is_in_turn: bool  # of a transcript or a letter, and so quoted word for word


@dataclass(frozen=True)
class Excerpts:
    sentences: dict[int, Excerpt]
    quotations: list[Span]
    agent_names: dict[str, str]
    labels: dict[str, str]

    @classmethod
    def of(cls, analysis: Analysis, speakers: Speakers, wanted: Iterable[int]) -> Self:
        """Those sentences, and the ones beside them."""
        near = {index + step for index in wanted for step in (-1, 0, 1)}
        indexes = sorted(near.intersection(range(len(analysis.sentences))))
        sentences = {index: _excerpt(analysis, speakers, index) for index in indexes}
        quoted = {
            q for one in sentences.values() for q in overlapping(speakers.quotations, one.span)
        }
        names = {agent.id: agent.name for agent in analysis.agents}
        return cls(sentences, sorted(quoted), names, labels_of(analysis))

    def span(self, sentences: range) -> Span:
        first, last = (self.sentences[index].span for index in (sentences[0], sentences[-1]))
        return Span(first.start, last.end)

    def stored(self) -> list[Any]:
        return [list(self.sentences.items()), self.quotations, self.agent_names, self.labels]

    @classmethod
    def restored(cls, stored: list[Any]) -> Self:
        rows, quotations, names, labels = stored
        sentences = {index: Excerpt(Span(*span), *rest) for index, (span, *rest) in rows}
        return cls(sentences, [Span(*span) for span in quotations], names, labels)


def _excerpt(analysis: Analysis, speakers: Speakers, index: int) -> Excerpt:
    sentence = analysis.sentences[index]
    attitudes: dict[str, list[str]] = {}
    strengths: dict[str, int] = {}
    for voice in speakers.in_sentence(index):
        agent = voice.chain[-1]
        attitudes.setdefault(agent, []).extend(a for frame in voice.frames for a in frame.attitudes)
        strengths[agent] = max(strengths.get(agent, 0), *(frame.strength for frame in voice.frames))
    is_fact = (
        not sentence.subjective and len(sentence.span.of(analysis.text).split()) >= _FEWEST_WORDS
    )
    stated_by = list(speakers.main(index)) * is_fact
    return Excerpt(sentence.span, attitudes, strengths, stated_by, speakers.is_in_turn(index))
