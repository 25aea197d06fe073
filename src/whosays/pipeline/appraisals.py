"""The expressions of opinion in one document, each with the target that the document gives it."""

from dataclasses import dataclass

from whosays.core.analysis import DIRECT, EXPRESSIVE, OBJECTIVE, Analysis, Frame
from whosays.core.span import Span, overlapping
from whosays.pipeline.speakers import Speakers
from whosays.pipeline.targets import Reference, Topics

SIGNS = {"positive": 1, "negative": -1}


@dataclass(frozen=True)
class Appraisal:
    frame: Frame
    sentence: Span
    polarity: str
    targets: tuple[Reference, ...]
    target_inferred: bool  # the words name no target, so it is their sentence's subject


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


def appraisal_of(frame: Frame, speakers: Speakers, topics: Topics) -> Appraisal:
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
    inferred = not any(targets) and frame.kind == EXPRESSIVE
    if inferred:
        paragraph = overlapping(speakers.paragraphs, sentence)[0]
        targets = [topics.implied(frame.span, sentence, paragraph, set(frame.source))]
    return Appraisal(frame, sentence, polarity_of(frame), tuple(filter(None, targets)), inferred)
