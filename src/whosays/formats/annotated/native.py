"""An analysis as the annotations of a layer, and back."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from whosays.core.analysis import Agent, Analysis, Element, Frame, Sentence
from whosays.core.document import Annotation, Document
from whosays.core.scheme import DOCUMENT, ELEMENT, FLAME_ELEMENT
from whosays.core.span import Span

_SPECULATIVE = {"types": "u"}


def to_annotations(analysis: Analysis) -> list[Annotation]:
    found: list[tuple[str, Span, dict[str, Any]]] = [
        ("sentence", s.span, _features(s)) for s in analysis.sentences
    ]
    found += [
        ("agent", mention, {"id": agent.id, "name": agent.name, "type": agent.type})
        for agent in analysis.agents
        for mention in agent.mentions
    ]
    found += [(f.kind, f.span, _features(f)) for f in analysis.frames]
    found += [(FLAME_ELEMENT, e.span, _features(e)) for e in analysis.flame_elements]
    found += [(ELEMENT, e.span, _SPECULATIVE | _features(e)) for e in analysis.speculations]
    labels = {"opinion-piece": analysis.opinion_piece, "flame": analysis.flame}
    if any(probability is not None for probability in labels.values()):
        found.append((DOCUMENT, Span(0, len(analysis.text)), labels))
    return [Annotation(str(i), *item) for i, item in enumerate(found, 1)]


def _features(item: Sentence | Frame | Element) -> dict[str, Any]:
    return {name: value for name, value in vars(item).items() if name not in ("kind", "span")}


def from_annotations(document: Document, annotations: Sequence[Annotation]) -> Analysis:
    sentences, frames, labels = [], [], {}
    mentions: dict[tuple[str, str, str], list[Span]] = defaultdict(list)
    elements: dict[str, list[Element]] = {FLAME_ELEMENT: [], ELEMENT: []}
    for annotation in annotations:
        features = dict(annotation.features)
        if annotation.kind == "sentence":
            sentences.append(Sentence(annotation.span, **features))
        elif annotation.kind == "agent":
            mentions[features["id"], features["name"], features["type"]].append(annotation.span)
        elif annotation.kind in elements:
            elements[annotation.kind].append(Element(annotation.span, features["confidence"]))
        elif annotation.kind == DOCUMENT:
            labels = features
        else:
            features |= {
                "source": tuple(features["source"]),
                "attitudes": tuple(features["attitudes"]),
                "holder": features["holder"] and Span(*features["holder"]),
                "targets": tuple(Span(*target) for target in features["targets"]),
            }
            frames.append(Frame(annotation.kind, annotation.span, **features))
    return Analysis(
        document.id,
        document.text,
        tuple(sentences),
        tuple(Agent(*agent, tuple(spans)) for agent, spans in mentions.items()),
        tuple(frames),
        labels.get("opinion-piece"),
        labels.get("flame"),
        tuple(elements[FLAME_ELEMENT]),
        tuple(elements[ELEMENT]),
    )
