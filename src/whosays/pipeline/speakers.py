"""Who speaks in each sentence, and how we know."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from whosays.core.analysis import EXPRESSIVE, IMPLICIT, WRITER, Analysis, Frame
from whosays.core.span import Span, overlapping, places
from whosays.core.terms import all_words
from whosays.lexicon.speech_events import SPEECH_EVENTS
from whosays.pipeline.authors import with_author_as_writer
from whosays.pipeline.form.furniture import without_hover_text
from whosays.pipeline.quotations import find_quotations
from whosays.pipeline.sentences import paragraphs
from whosays.pipeline.speech_tags import RELAYING, SAYING, has_word

QUOTATION, PARAPHRASE, ACCOUNT, OWN_WORDS = "quotation", "paraphrase", "account", "own words"
_URGED = re.compile(
    r"\b(?:urg|press|ask|expect|want|pressur|invit|encourag|challeng|push|appeal|call)\w*"
    r"(?:\s+(?:on|upon|for|to))?\s+(?:the\s+)?$",
    re.I,
)
_SUPPOSED = re.compile(r"\b(?:if|unless|whether|hop(?:e[sd]?|ing)(?: that)?)\s+(?:the\s+)?$", re.I)
_EXPECTED = re.compile(
    r"\s+(?:(?:is|are|was|were|ha[sd] been)\s+(?:\w+\s+)?(?:expected|likely|urged|asked|pressed"
    r"|under pressure)\s+to|should|must|ought|might)\b"
)
_SHORTEST_QUOTATION = 25


@dataclass(frozen=True)
class Voice:
    chain: tuple[str, ...]  # from the writer inward
    frames: tuple[Frame, ...]

    @property
    def is_named(self) -> bool:
        return self.chain[-1] not in (WRITER, IMPLICIT)

    @property
    def is_reported_directly(self) -> bool:
        return len(self.chain) == 2 and self.is_named


class Speakers:
    def __init__(self, analysis: Analysis) -> None:
        self.text = analysis.text
        self._is_opinion_piece = (analysis.opinion_piece or 0) >= 0.5
        self.sentences = [sentence.span for sentence in analysis.sentences]
        self.paragraphs = paragraphs(self.text)
        self.quotations = find_quotations(
            without_hover_text(self.text), self.paragraphs, self.sentences
        )
        self._frames: dict[int, list[Frame]] = defaultdict(list)
        self.analysis = with_author_as_writer(analysis, self.quotations)
        for frame in self.analysis.frames:
            self._frames[self.sentence_of(frame.span)].append(frame)

    def sentence_of(self, span: Span) -> int:
        return min(places(self.sentences, span).start, len(self.sentences) - 1)

    def in_sentence(self, index: int) -> list[Voice]:
        by_chain = defaultdict(list)
        for frame in self._frames.get(index, []):
            by_chain[frame.source].append(frame)
        return [Voice(chain, tuple(frames)) for chain, frames in by_chain.items()]

    def speakers(self, index: int) -> list[Voice]:
        """Those whom the writer reports directly, and who do hold what is put to them."""
        return [
            voice
            for voice in self.in_sentence(index)
            if voice.is_reported_directly
            and any(f.kind != EXPRESSIVE and self.is_held(f) for f in voice.frames)
        ]

    def speaker(self, index: int) -> tuple[str, ...]:
        """The writer, or the speaker whose words go on with no new "she said"."""
        chains = [frame.source for frame in self._frames.get(index, []) if frame.implicit]
        return max(chains, key=len, default=(WRITER,))

    def main(self, index: int) -> tuple[str, ...]:
        """The one source whose view a sentence carries, if it has to be one."""
        if len(speaker := self.speaker(index)) > 1:
            return speaker
        if not (speakers := self.speakers(index)):
            return (WRITER,)
        # Most of the wording may be another's, who has no verb of speech in this sentence.
        echoed = [
            voice
            for voice in self.in_sentence(index)
            if voice.is_reported_directly and all(f.kind == EXPRESSIVE for f in voice.frames)
        ]
        main = max(speakers + echoed, key=self._prominence)
        # '"No," Lee said, according to Reuters' is Lee's.
        relayed = [
            voice
            for voice in self.in_sentence(index)
            if voice.chain[:-1] == main.chain and voice.is_named and self._prominence(voice)[0] > 0
        ]
        return relayed[0].chain if relayed and self._prominence(main)[0] < 0 else main.chain

    def _prominence(self, voice: Voice) -> tuple[int, int]:
        """Whoever says it comes first, and last a paper that only passes it on."""
        verbs = [frame.span for frame in voice.frames if frame.kind != EXPRESSIVE]
        says = any(has_word(SAYING, self.text, verb) for verb in verbs)
        relays = bool(verbs) and all(has_word(RELAYING, self.text, verb) for verb in verbs)
        return says - relays, len(voice.frames)

    def is_attributed(self, index: int) -> bool:
        """Whether quotation marks or a word such as "said" give a sentence to someone."""
        spans = [frame.span for voice in self.speakers(index) for frame in voice.frames]
        words = {word for span in spans for word in all_words(span.of(self.text))}
        return len(self.speaker(index)) > 1 or not words.isdisjoint(SPEECH_EVENTS)

    def is_comment(self, index: int) -> bool:
        """Whether the writer judges what someone does, and reports nothing that they said."""
        if self.is_attributed(index) or overlapping(self.quotations, self.sentences[index]):
            return False
        return self._is_opinion_piece or any(
            frame.kind == EXPRESSIVE and frame.source == (WRITER,) for frame in self._frames[index]
        )

    def is_held(self, frame: Frame) -> bool:
        return frame.holder is None or self.is_actual(frame.holder, frame.span)

    def is_actual(self, holder: Span, view: Span) -> bool:
        """False where someone is only urged, expected or supposed to hold a view."""
        start = self.sentences[self.sentence_of(holder)].start
        before = self.text[max(start, holder.start - 40) : holder.start]
        if view.start < holder.end or view.gap(holder) > 60:
            return True
        is_urged = _URGED.search(before) and self.text[holder.end : holder.end + 8].split()[:1] in (
            ["to"],
            ["not"],
        )
        return not (is_urged or _SUPPOSED.search(before) or _EXPECTED.match(self.text, holder.end))

    def is_in_turn(self, index: int) -> bool:
        """Whether a label or a signature, which lies outside every sentence, names the speaker."""
        return any(
            frame.implicit and frame.holder and not places(self.sentences, frame.holder)
            for frame in self._frames.get(index, [])
        )

    def basis(self, depth: int, span: Span) -> str:
        if depth == 2 and self.is_in_turn(self.sentence_of(span)):
            return QUOTATION
        return basis_of(depth, span, self.quotations)


def basis_of(depth: int, span: Span, quotations: Sequence[Span]) -> str:
    """How we know the view of a source so deep in a chain."""
    if depth != 2:
        return OWN_WORDS if depth == 1 else ACCOUNT
    quoted = sum(
        min(q.end, span.end) - max(q.start, span.start) for q in overlapping(quotations, span)
    )
    return QUOTATION if quoted >= min(_SHORTEST_QUOTATION, span.end - span.start) else PARAPHRASE
