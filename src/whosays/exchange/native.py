"""An analysis as the annotations of a layer, and back."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from whosays.core.analysis import Agent, Analysis, Frame, Sentence
from whosays.core.document import Annotation, Document
from whosays.core.span import Span


def to_annotations(analysis: Analysis) -> list[Annotation]:
    found: list[tuple[str, Span, dict[str, Any]]] = [
        ("sentence", s.span, {"subjective": s.subjective}) for s in analysis.sentences
    ]
    mentions = [
        ("agent", mention, {"id": agent.id, "name": agent.name, "type": agent.type})
        for agent in analysis.agents
        for mention in agent.mentions
    ]
    frames = [
        (f.kind, f.span, {k: v for k, v in vars(f).items() if k not in ("kind", "span")})
        for f in analysis.frames
    ]
    return [Annotation(str(i), *item) for i, item in enumerate([*found, *mentions, *frames], 1)]


def from_annotations(document: Document, annotations: Sequence[Annotation]) -> Analysis:
    sentences, frames = [], []
    mentions: dict[tuple[str, str, str], list[Span]] = defaultdict(list)
    for annotation in annotations:
        features = dict(annotation.features)
        if annotation.kind == "sentence":
            sentences.append(Sentence(annotation.span, features["subjective"]))
        elif annotation.kind == "agent":
            mentions[features["id"], features["name"], features["type"]].append(annotation.span)
        else:
            features |= {
                "source": tuple(features["source"]),
                "attitudes": tuple(features["attitudes"]),
                "holder": features["holder"] and Span(*features["holder"]),
                "targets": tuple(Span(*target) for target in features["targets"]),
            }
            frames.append(Frame(annotation.kind, annotation.span, **features))
    agents = tuple(Agent(*agent, tuple(spans)) for agent, spans in mentions.items())
    return Analysis(document.id, document.text, tuple(sentences), agents, tuple(frames))
