"""An analysis as an annotator would have marked it, in the terms of core/scheme.py."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from whosays.core.analysis import (
    IMPLICIT,
    WRITER,
    Analysis,
    Frame,
)
from whosays.core.document import Annotation
from whosays.core.scheme import (
    AGENT,
    ATTITUDE,
    DOCUMENT,
    ELEMENT,
    FLAME_ELEMENT,
    TARGET,
)
from whosays.core.span import Span
from whosays.formats.annotated.mpqa_frames import LIKELY
from whosays.formats.annotated.mpqa_terms import MPQA_KIND_OF

Unnumbered = tuple[str, Span, dict[str, Any]]


def in_scheme(analysis: Analysis) -> list[Annotation]:
    marks = [*_labels(analysis), *_agents(analysis)]
    for sentence in analysis.sentences:
        verdicts = {"subjective": sentence.subjective, "speculative": sentence.speculative}
        marks.append(("sentence", sentence.span, verdicts))
    for number, frame in enumerate(analysis.frames, 1):
        marks += _frame(number, frame)
    marks += [
        (FLAME_ELEMENT, e.span, {"confidence": e.confidence}) for e in analysis.flame_elements
    ]
    marks += [
        (ELEMENT, e.span, {"types": "u", "confidence": e.confidence}) for e in analysis.speculations
    ]
    return numbered(marks)


def numbered(marks: Iterable[Unnumbered]) -> list[Annotation]:
    """Makes annotations with ids from 1 on. A feature whose value is None is left out."""
    return [
        Annotation(str(number), kind, span, as_strings(features))
        for number, (kind, span, features) in enumerate(marks, 1)
    ]


def linked(
    number: int, span: Span, attitudes: Sequence[str], targets: Sequence[Span]
) -> tuple[dict[str, str], list[Unnumbered]]:
    """A frame's links, and the attitudes and targets that they point to.

    Targets hang on the attitudes, or on a frame that has none. An attitude's type may be empty.
    """
    by_id = {f"t{number}-{place}": target for place, target in enumerate(targets, 1)}
    to_targets = {"target-link": ",".join(by_id) or "none"}
    kinds = {f"at{number}-{place}": kind for place, kind in enumerate(attitudes, 1)}
    marks: list[Unnumbered] = [
        (ATTITUDE, span, {"id": name, "attitude-type": kind or None, **to_targets})
        for name, kind in kinds.items()
    ]
    marks += [(TARGET, target, {"id": name}) for name, target in by_id.items()]
    if attitudes:
        return {"attitude-link": ",".join(kinds)}, marks
    return to_targets if targets else {}, marks


def as_strings(features: Mapping[str, Any]) -> dict[str, str]:
    """The scheme has only strings, so numbers, truth values and lists go as JSON."""
    return {
        name: value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        for name, value in features.items()
        if value is not None
    }


def _labels(analysis: Analysis) -> list[Unnumbered]:
    features: dict[str, Any] = {}
    for label, probability in (
        ("opinion-piece", analysis.opinion_piece),
        ("flame", analysis.flame),
    ):
        if probability is not None:
            features |= {label: probability >= LIKELY, f"{label}-probability": probability}
    return [(DOCUMENT, Span(0, len(analysis.text)), features)] if features else []


def _agents(analysis: Analysis) -> Iterator[Unnumbered]:
    """The first mention defines an agent, and every mention's source ends in it."""
    yield AGENT, Span(0, 0), {"id": "w"}
    yield AGENT, Span(0, 0), {"id": IMPLICIT}
    chains = {(frame.source[-1], frame.holder): frame.source for frame in analysis.frames}
    for agent in analysis.agents:
        for index, mention in enumerate(agent.mentions):
            defined = {"id": agent.id, "name": agent.name, "agent-type": agent.type}
            source = _written(chains.get((agent.id, mention), (WRITER, agent.id)))
            yield AGENT, mention, ({} if index else defined) | {"nested-source": source}


def _frame(number: int, frame: Frame) -> list[Unnumbered]:
    span = Span(frame.span.start, frame.span.start) if frame.implicit else frame.span
    links, marks = linked(number, frame.span, frame.attitudes, frame.targets)
    features = {
        "nested-source": _written(frame.source),
        "implicit": frame.implicit or None,
        "insubstantial": frame.insubstantial or None,
        "polarity": frame.polarity,
        "intensity": frame.intensity,
        **links,
        "confidence": frame.confidence,
    }
    return [(MPQA_KIND_OF[frame.kind], span, features), *marks]


def _written(source: tuple[str, ...]) -> str:
    return ",".join("w" if link == WRITER else link for link in source)
