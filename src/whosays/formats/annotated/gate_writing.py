"""Writes GATE XML."""

import json
from collections.abc import Mapping, Sequence

from lxml import etree
from lxml.etree import Element, SubElement, _Element

from whosays.core.document import Annotation, Document
from whosays.formats.annotated.carried import Numbers, fitted, within
from whosays.formats.annotated.files import fields_of
from whosays.formats.annotated.gate import (
    CLASSES,
    DEFAULT_SET,
    DOCUMENT_ID,
    OTHER_FIELDS,
    STRING,
    xml_safe,
)
from whosays.formats.annotated.names import imported_name, short_name


def format_gate(document: Document, layers: Mapping[str, Sequence[Annotation]]) -> bytes:
    """Nodes are named by their offsets in UTF-16 units, as GATE names them."""
    root, text = Element("GateDocument", version="3"), xml_safe(document.text)
    _put_features(SubElement(root, "GateDocumentFeatures"), _as_features(document))
    everything = [annotation for layer in layers.values() for annotation in layer]
    offsets = {0, len(text), *(end for a in everything for end in within(a.span, text))}
    labels = _put_text(SubElement(root, "TextWithNodes"), text, sorted(offsets))
    numbers = Numbers([annotation.id for annotation in everything])
    for layer, annotations in {DEFAULT_SET: (), **layers}.items():
        group = SubElement(root, "AnnotationSet", _set_name(layer))
        for own in annotations:
            one = fitted(own, numbers.take(own.id), own.kind, within(own.span, text))
            start, end = (labels[offset] for offset in one.span)
            described = {
                "Id": one.id,
                "Type": xml_safe(one.kind),
                "StartNode": start,
                "EndNode": end,
            }
            element = SubElement(group, "Annotation", described)
            _put_features(element, one.features)
    for element in root.iter("AnnotationSet", "Annotation", "Feature", "GateDocumentFeatures"):
        element.text = element.tail = "\n"
    root.text = root[1].tail = "\n"
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n"


def _set_name(layer: str) -> dict[str, str]:
    name = short_name(layer) if imported_name(short_name(layer)) == layer else layer
    return {} if layer == DEFAULT_SET else {"Name": xml_safe(name)}


def _as_features(document: Document) -> dict[str, str]:
    features, others = {DOCUMENT_ID: document.id}, {}
    for name, value in fields_of(document).items():
        is_reserved = name in ("", DOCUMENT_ID, OTHER_FIELDS) or name.endswith(CLASSES)
        if not isinstance(value, str) or is_reserved or xml_safe(name + value) != name + value:
            others[name] = value
        elif name != "id":
            features[name] = value
    return features | ({OTHER_FIELDS: json.dumps(others)} if others else {})


def _put_text(marked: _Element, text: str, offsets: list[int]) -> dict[int, str]:
    labels, units = {}, 0
    for start, end in zip(offsets, [*offsets[1:], len(text)], strict=True):
        labels[start] = str(units)
        SubElement(marked, "Node", id=labels[start]).tail = text[start:end]
        units += len(text[start:end].encode("utf_16_le")) // 2
    return labels


def _put_features(element: _Element, features: Mapping[str, str]) -> None:
    for name, value in features.items():
        described, _, ending = name.rpartition(".")
        if ending in CLASSES and described in features:
            continue
        classes = {c: xml_safe(own) for c in CLASSES if (own := features.get(f"{name}.{c}"))}
        feature = SubElement(element, "Feature")
        SubElement(feature, "Name", className=STRING).text = xml_safe(name)
        SubElement(feature, "Value", {"className": STRING} | classes).text = xml_safe(value)
