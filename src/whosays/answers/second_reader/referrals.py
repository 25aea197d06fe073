"""Makes a prompt of each candidate, with its context and the article's own mentions to choose."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from whosays.answers.candidates import Candidates
from whosays.answers.corrections import Correction
from whosays.answers.second_reader.prompt import THE_WRITER, Prompt
from whosays.answers.segments import Segment
from whosays.core.analysis import IMPLICIT, WRITER, Agent, AnalyzedDocument
from whosays.core.document import Document
from whosays.core.span import Span, overlapping
from whosays.core.terms import all_words
from whosays.pipeline.names import Name
from whosays.pipeline.speakers import Speakers
from whosays.sources.index import SourceIndex
from whosays.sources.resolution import Source

BEFORE, AFTER = 300, 120  # characters of context
MOST_SPEAKERS = 8  # with the writer
_LONGEST_TITLE, _LONGEST_NAME = 200, 80
_ANYONE = "whoever is speaking"


@dataclass(frozen=True)
class SpeakerChoice:
    chain: tuple[str, ...]
    source: Source
    name: str  # in the article
    written: str  # in the passage itself


@dataclass(frozen=True, eq=False)
class Referral:
    """One sentence for the second reader, with what our own models made of it."""

    document: Document
    span: Span
    segment: Segment
    speakers: list[SpeakerChoice]  # ours first
    prompt: Prompt

    @property
    def doubt(self) -> float:
        """How likely it is that counting it, or not counting it, is a mistake."""
        segment = self.segment
        if segment.found_as:
            return segment.confidence
        return 1 - segment.confidence * (segment.source_confidence or 1)

    def alone(self, speaker: int) -> Prompt:
        """The prompt with no word of the article but the passage's own."""
        named = (self.speakers[speaker].written,)
        return self.prompt._replace(title="", before="", after="", speakers=named)

    def is_settled_by(self, correction: Correction) -> bool:
        """Whether the user has ruled on it, or on a reprint of it, as our models found it.

        A ruling on the speaker whom the second reader chose finds its passage only by that choice.
        """
        is_here = correction.document == self.document.id and correction.span.overlaps(self.span)
        own = self.speakers[0]
        is_ours = any(map(own.source.is_called, correction.was)) or own.chain[-1] in correction.was
        if not is_ours and correction.was:
            return False
        return is_here or _spaced(self.prompt.passage) in _spaced(correction.text)


def referrals_in(
    question: str,
    read: AnalyzedDocument,
    candidates: Candidates,
    segments: Sequence[Segment],
    source_index: SourceIndex,
) -> Iterator[Referral]:
    document, article = read.document, _Article(read, candidates, source_index)
    text, title = document.text, " ".join((document.title or "").split())[:_LONGEST_TITLE]
    holders = Counter(segment.sentences for segment in segments)
    for segment in segments:
        span = candidates.excerpts.span(segment.sentences)
        # A sentence with a speaker on each side is asked about once for each.
        speakers = article.choices(segment, 1 if holders[segment.sentences] > 1 else MOST_SPEAKERS)
        before = Span(max(0, span.start - BEFORE), span.start).words(text)
        after = Span(span.end, span.end + AFTER).words(text)
        names = tuple(speaker.name for speaker in speakers)
        prompt = Prompt(question, title, before, span.words(text), after, names)
        yield Referral(document, span, segment, speakers, prompt)


class _Article:
    def __init__(
        self, read: AnalyzedDocument, candidates: Candidates, source_index: SourceIndex
    ) -> None:
        self._document, self._source_index = read.document, source_index
        self._speakers = Speakers(read.analysis)
        self._agents = {agent.id: agent for agent in (*read.analysis.agents, *candidates.actors)}
        self._named = [a for a in read.analysis.agents if not Name.of(a.name).pronoun]

    def choices(self, segment: Segment, most: int) -> list[SpeakerChoice]:
        """Our own holder, the writer, and the agents who are mentioned nearest."""
        index = segment.sentences.start
        span = self._speakers.sentences[index]
        nearest = sorted(
            self._named, key=lambda a: min(map(span.gap, a.mentions), default=len(self._text))
        )
        chains = [segment.chain, (WRITER,), *(self._chain(a, index) for a in nearest[:most])]
        found: dict[Source, SpeakerChoice] = {}
        for chain in chains:
            source = self._source_index.source(self._document.id, chain[-1])
            found.setdefault(source, SpeakerChoice(chain, source, *self._names(chain[-1], span)))
        return list(found.values())[:most]

    @property
    def _text(self) -> str:
        return self._document.text

    def _chain(self, agent: Agent, index: int) -> tuple[str, ...]:
        """Someone who is named inside a quotation is not the one who is quoted."""
        speakers = self._speakers
        own = [voice.chain for voice in speakers.in_sentence(index) if voice.chain[-1] == agent.id]
        is_quoted = any(
            overlapping(speakers.quotations, mention)
            for mention in agent.mentions
            if mention.overlaps(speakers.sentences[index])
        )
        tellers = min(own, key=len)[:-1] if own else speakers.main(index) if is_quoted else ()
        others = (link for link in tellers if link not in (WRITER, IMPLICIT, agent.id))
        return WRITER, *others, agent.id

    def _names(self, link: str, span: Span) -> tuple[str, str]:
        if link not in self._agents:
            return (THE_WRITER, THE_WRITER) if link == WRITER else (_ANYONE, _ANYONE)
        agent = self._agents[link]
        inside = (mention.words(self._text) for mention in agent.mentions if span.covers(mention))
        written = max(inside, key=len, default=_ANYONE)
        return " ".join(agent.name.split())[:_LONGEST_NAME], written[:_LONGEST_NAME]


def _spaced(text: str) -> str:
    """Papers differ in their quotation marks and line breaks."""
    return f" {' '.join(all_words(text))} "
