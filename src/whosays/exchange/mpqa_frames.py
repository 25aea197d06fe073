"""Reads the frames out of MPQA's manual annotations."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from whosays.core.analysis import (
    ATTITUDES,
    DIRECT,
    EXPRESSIVE,
    IMPLICIT,
    INTENSITIES,
    OBJECTIVE,
    POLARITIES,
    WRITER,
    Agent,
    Analysis,
    Frame,
    Sentence,
)
from whosays.core.document import Annotation, Document
from whosays.core.scheme import FRAME_KINDS
from whosays.core.scope import UNKNOWN
from whosays.core.span import Span, overlapping

_KINDS = dict(zip(FRAME_KINDS, (DIRECT, OBJECTIVE, EXPRESSIVE), strict=True))


@dataclass(frozen=True)
class MarkedFrame:
    annotation: Annotation
    chain: list[str]
    attitudes: list[str]
    targets: list[Span]

    def feature(self, name: str, values: Sequence[str]) -> str | None:
        value = self.annotation.features.get(name, "").removeprefix("uncertain-")
        return value if value in values else None


def marked_frames(annotations: Sequence[Annotation]) -> list[MarkedFrame]:
    by_id = {(a.kind, a.features.get("id", "")): a for a in annotations}

    def linked(origins: Sequence[Annotation], kind: str) -> list[Annotation]:
        keys = [(kind, link) for origin in origins for link in origin.listed(f"{kind}-link")]
        return [by_id[key] for key in keys if key in by_id]

    def frame(annotation: Annotation) -> MarkedFrame:
        attitudes = linked([annotation], "attitude")
        kinds = {attitude.features.get("attitude-type") for attitude in attitudes}
        return MarkedFrame(
            annotation,
            [link for link, _ in groupby(annotation.listed("nested-source"))],
            [kind for kind in ATTITUDES if kind in kinds],
            [target.span for target in linked(attitudes, "target")],
        )

    return [frame(annotation) for annotation in annotations if annotation.kind in FRAME_KINDS]


def marked_mentions(annotations: Sequence[Annotation]) -> list[tuple[Span, set[str]]]:
    """Each agent span, with the ids that it stands for."""
    agents = (annotation for annotation in annotations if annotation.kind == "agent")
    return [(a.span, {*a.listed("id"), *a.listed("nested-source")[-1:]}) for a in agents]


def is_subjective(sentence: Span, annotations: Sequence[Annotation]) -> bool:
    """The rule in section 5 of the corpus's README."""

    def counts(annotation: Annotation) -> bool:
        intensity = annotation.features.get("intensity")
        if annotation.kind == "direct-subjective":
            return (
                intensity not in ("low", "neutral") and "insubstantial" not in annotation.features
            )
        return annotation.kind == "expressive-subjectivity" and intensity != "low"

    return any(counts(annotation) for annotation in annotations if sentence.covers(annotation.span))


def to_analysis(
    document: Document, annotations: Sequence[Annotation], sentences: Sequence[Span]
) -> Analysis:
    """A source that the layer never defines, or leaves out, counts as implicit."""
    mentions: dict[str, list[Span]] = defaultdict(list)
    for span, agents in sorted(marked_mentions(annotations), key=lambda pair: pair[0]):
        for agent in sorted(agents - {"w", IMPLICIT}) if span.words(document.text) else ():
            mentions[agent].append(span)
    ids = {"w": WRITER} | {agent: f"a{number}" for number, agent in enumerate(mentions, 1)}

    def frame(marked: MarkedFrame) -> Frame:
        span, features = marked.annotation.span, marked.annotation.features
        later = overlapping(sentences, Span(span.start, len(document.text)))
        sentence, implicit = (
            (later or sentences[-1:])[0],
            "implicit" in features or span.start == span.end,
        )
        chain = [ids.get(link, IMPLICIT) for link in marked.chain or [IMPLICIT]]
        near = [
            m for link in marked.chain[-1:] for m in mentions.get(link, []) if m.overlaps(sentence)
        ]
        return Frame(
            _KINDS[marked.annotation.kind],
            sentence if implicit else span,
            (WRITER, *(link for link in chain if link != WRITER)),
            1.0,
            implicit,
            min(near, key=span.gap, default=None),
            tuple(dict.fromkeys(t for t in marked.targets if t.words(document.text))),
            marked.feature("polarity", POLARITIES),
            marked.feature("intensity", INTENSITIES),
            tuple(marked.attitudes),
            "insubstantial" in features,
        )

    def name(spans: list[Span]) -> str:
        names = [span.words(document.text) for span in spans]
        return next((name for name in names if len(name) > 4), names[0])

    return Analysis(
        document.id,
        document.text,
        tuple(Sentence(span, is_subjective(span, annotations)) for span in sentences),
        tuple(
            Agent(ids[agent], name(spans), UNKNOWN, tuple(spans))
            for agent, spans in mentions.items()
        ),
        tuple(
            sorted(
                map(frame, marked_frames(annotations) if sentences else []),
                key=lambda f: f.span.start,
            )
        ),
    )
