"""Which sentences are subjective, and for whom."""

from dataclasses import replace

from whosays.core.analysis import DIRECT, OBJECTIVE, Frame, Sentence
from whosays.core.span import Span, places
from whosays.pipeline.findings import Findings

_THRESHOLD = 0.4  # chosen on MPQA's dev documents


def judged_sentences(sentences: list[Span], findings: Findings) -> list[Sentence]:
    """Averages the sentence head with the probability that a frame in it is subjective enough."""
    by_head, no_frame_is = [0.0] * len(sentences), [1.0] * len(sentences)
    for claim in findings.utterances:
        by_head[places(sentences, claim.frame.span).start] = claim.subjective
    for claim in findings.claims:
        no_frame_is[places(sentences, claim.frame.span).start] *= 1 - claim.subjective
    return [
        Sentence(span, (head + 1 - none) / 2 >= _THRESHOLD)
        for span, head, none in zip(sentences, by_head, no_frame_is, strict=True)
    ]


def with_own_subjectivity(frames: list[Frame]) -> list[Frame]:
    """An implicit frame is subjective only if its own source says something subjective in it.

    A reporter who quotes an angry minister stays objective.
    """
    utterances = [frame.span for frame in frames if frame.implicit]
    opinions: dict[tuple[int, tuple[str, ...]], Frame] = {}
    for frame in sorted(frames, key=lambda f: f.strength):
        if not frame.implicit and frame.kind != OBJECTIVE:
            opinions[places(utterances, frame.span).start, frame.source] = frame

    def settled(frame: Frame) -> Frame:
        strongest = opinions.get((places(utterances, frame.span).start, frame.source))
        if not strongest:
            return replace(frame, kind=OBJECTIVE)
        return replace(
            frame, kind=DIRECT, polarity=strongest.polarity, intensity=strongest.intensity
        )

    return [settled(frame) if frame.implicit else frame for frame in frames]
