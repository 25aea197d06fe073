"""The expressions of opinion in one document, each with the target that the document gives it."""

from dataclasses import dataclass

from whosays.core.analysis import DIRECT, EXPRESSIVE, OBJECTIVE, WRITER, Analysis, Frame
from whosays.core.pair import TargetPair
from whosays.core.span import Span, overlapping
from whosays.pipeline.speakers import Speakers
from whosays.pipeline.targets import Reference, Topics

SIGNS = {"positive": 1, "negative": -1}
_AIMED = ("sentiment", "agree", "intention")
_LIKELY = 0.5


@dataclass(frozen=True)
class Appraisal:
    frame: Frame
    sentence: Span
    polarity: str
    targets: tuple[Reference, ...]
    holder: Span | None  # where the sentence names its holder
    reporter: str | None  # the agent on whose word the view is put to its holder

    def pair(self, target: Reference) -> TargetPair:
        return TargetPair(self.sentence, self.holder, target.span)


def opinion_frames(analysis: Analysis, speakers: Speakers) -> list[Frame]:
    return [f for f in analysis.frames if _states_an_opinion(f) and speakers.is_held(f)]


def _states_an_opinion(frame: Frame) -> bool:
    # An implicit frame with no attitude of its own only repeats the others in its sentence.
    return frame.kind != OBJECTIVE and (not frame.implicit or bool(frame.attitudes))


def polarity_of(frame: Frame) -> str:
    """ "Called" is a neutral word, but "called it a disgrace" has a negative attitude."""
    signs = {a[-3:] for a in frame.attitudes if a.startswith(("sentiment", "agree"))}
    if frame.polarity not in (None, "neutral") or not signs:
        return frame.polarity or "neutral"
    return "both" if len(signs) > 1 else "positive" if signs == {"pos"} else "negative"


def may_be_aimed(frame: Frame) -> bool:
    """Whether the words could hold an attitude toward something. "Called for" may, either way."""
    return polarity_of(frame) != "neutral" or any(a.startswith(_AIMED) for a in frame.attitudes)


def appraisal_of(frame: Frame, analysis: Analysis, speakers: Speakers, topics: Topics) -> Appraisal:
    index = speakers.sentence_of(frame.span)
    sentence = speakers.sentences[index]
    aimed = [
        other
        for voice in speakers.in_sentence(index)
        for other in voice.frames
        if voice.chain == frame.source and other.kind == DIRECT and other.targets
    ]
    # An expressive element shares the target of its source's nearest private state.
    lender = min(aimed, key=lambda other: other.span.gap(frame.span), default=frame)
    spans = lender.targets if frame.kind == EXPRESSIVE else frame.targets
    targets = [topics.stated(span) for span in spans]
    holder = _holder(frame, analysis, sentence)
    others = (
        target
        for target in filter(None, targets)
        if target.agent != frame.source[-1] and not (holder and holder.overlaps(target.span))
    )
    return Appraisal(
        frame,
        sentence,
        polarity_of(frame),
        tuple(others),
        holder,
        _reporter(frame, analysis, speakers, index),
    )


def _holder(frame: Frame, analysis: Analysis, sentence: Span) -> Span | None:
    if not (agent := analysis.agents_by_id.get(frame.source[-1])):
        return None
    if frame.holder and sentence.covers(frame.holder):
        return frame.holder
    return min(filter(sentence.covers, agent.mentions), key=frame.span.gap, default=None)


def _reporter(frame: Frame, analysis: Analysis, speakers: Speakers, index: int) -> str | None:
    """Another speaker, or a columnist who is not quoting. A news report's word is taken."""
    holder, speaker = frame.source[-1], speakers.speaker(index)[-1]
    others = [link for link in (speaker, *frame.source) if link not in (WRITER, holder)]
    if others or holder == WRITER:
        return others[-1] if others else None
    is_quoted = speaker == holder or overlapping(speakers.quotations, speakers.sentences[index])
    return WRITER if (analysis.opinion_piece or 0) >= _LIKELY and not is_quoted else None
