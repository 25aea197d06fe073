"""An analysis as an annotator would have marked it, in the terms of core/scheme.py."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from whosays.core.analysis import (
    DIRECT,
    EXPRESSIVE,
    IMPLICIT,
    OBJECTIVE,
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
    FRAME_KINDS,
    TARGET,
)
from whosays.core.span import Span
from whosays.formats.annotated.mpqa_frames import LIKELY

_KINDS = dict(zip((DIRECT, OBJECTIVE, EXPRESSIVE), FRAME_KINDS, strict=True))
_Mark = tuple[str, Span, dict[str, Any]]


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
    return [
        Annotation(str(number), kind, span, as_strings(features))
        for number, (kind, span, features) in enumerate(marks, 1)
    ]


def as_strings(features: Mapping[str, Any]) -> dict[str, str]:
    """The scheme has only strings, so numbers, truth values and lists go as JSON."""
    return {
        name: value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        for name, value in features.items()
        if value is not None
    }


def _labels(analysis: Analysis) -> list[_Mark]:
    features: dict[str, Any] = {}
    for label, chance in (("opinion-piece", analysis.opinion_piece), ("flame", analysis.flame)):
        if chance is not None:
            features |= {label: chance >= LIKELY, f"{label}-probability": chance}
    return [(DOCUMENT, Span(0, len(analysis.text)), features)] if features else []


def _agents(analysis: Analysis) -> Iterator[_Mark]:
    """The first mention defines an agent, and every mention's source ends in it."""
    yield AGENT, Span(0, 0), {"id": "w"}
    yield AGENT, Span(0, 0), {"id": IMPLICIT}
    chains = {(frame.source[-1], frame.holder): frame.source for frame in analysis.frames}
    for agent in analysis.agents:
        for index, mention in enumerate(agent.mentions):
            defined = {"id": agent.id, "name": agent.name, "agent-type": agent.type}
            source = _written(chains.get((agent.id, mention), (WRITER, agent.id)))
            yield AGENT, mention, ({} if index else defined) | {"nested-source": source}


def _frame(number: int, frame: Frame) -> Iterator[_Mark]:
    """Targets hang on the attitudes, or on a frame that has none."""
    span = Span(frame.span.start, frame.span.start) if frame.implicit else frame.span
    targets = {f"t{number}-{i}": target for i, target in enumerate(frame.targets, 1)}
    attitudes = {f"at{number}-{i}": kind for i, kind in enumerate(frame.attitudes, 1)}
    features = {
        "nested-source": _written(frame.source),
        "implicit": frame.implicit or None,
        "insubstantial": frame.insubstantial or None,
        "polarity": frame.polarity,
        "intensity": frame.intensity,
        "attitude-link": ",".join(attitudes) or None,
        "target-link": None if attitudes else ",".join(targets) or None,
        "confidence": frame.confidence,
    }
    yield _KINDS[frame.kind], span, features
    for name, kind in attitudes.items():
        linked = ",".join(targets) or "none"
        yield ATTITUDE, frame.span, {"id": name, "attitude-type": kind, "target-link": linked}
    for name, target in targets.items():
        yield TARGET, target, {"id": name}


def _written(source: tuple[str, ...]) -> str:
    return ",".join("w" if link == WRITER else link for link in source)
