"""Reads GATE XML: a text with nodes in it, and sets of annotations from node to node."""

import re
from pathlib import Path
from typing import Any

from lxml import etree
from lxml.etree import _Element

from whosays.core.document import Annotation, Entry
from whosays.core.errors import InputError
from whosays.core.scheme import MANUAL
from whosays.core.span import Span
from whosays.formats.annotated.carried import Numbers, restored
from whosays.formats.annotated.files import content_of, document_in, parse_fields, start_of
from whosays.formats.annotated.names import imported_name

DEFAULT_SET = f"{MANUAL}default"  # the layer of the set that has no name
DOCUMENT_ID = "docId"  # as in MPQA 3.0
OTHER_FIELDS = "whosays.fields"  # as JSON, those that a feature cannot hold exactly
STRING = "java.lang.String"
CLASSES = ("className", "itemClassName")  # a feature's own are kept as NAME.className
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# The same in a file, raw or by number. GATE has let both through.
_FORBIDDEN_BYTES = re.compile(
    rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#0*(?:[0-8]|1[124-9]|2\d|3[01]);"
    rb"|(?i:&#x0*(?:[0-8bcef]|1[\da-f]);)"
)
_ROOT = re.compile(rb"[^<]{0,16}(?:<[?!][^>]*>[^<]*)*<GateDocument[\s>]")


def xml_safe(text: str) -> str:
    """A character that XML forbids becomes a space, so that offsets hold."""
    return _FORBIDDEN.sub(" ", text)


def is_gate(path: Path) -> bool:
    return path.suffix.lower() == ".xml" and bool(_ROOT.match(start_of(path, 8192)))


def read_gate(path: Path) -> Entry:
    root = _parsed(path)
    text, nodes = _text_and_nodes(root, path)
    given = [element.get("Id", "") for element in root.iterfind("AnnotationSet/Annotation")]
    numbers = Numbers(given)

    def annotation(element: _Element) -> Annotation:
        start, end = (nodes.get(element.get(n, "").strip()) for n in ("StartNode", "EndNode"))
        if start is None or end is None or start > end or not element.get("Type"):
            raise InputError(
                f"{path}, line {element.sourceline}: an annotation needs a Type, and a StartNode "
                "and an EndNode that stand in the text in that order; mend it"
            )
        identifier = element.get("Id") or numbers.take("")
        kind = element.get("Type", "")
        return restored(Annotation(identifier, kind, Span(start, end), _features(element)))

    layers: dict[str, tuple[Annotation, ...]] = {}
    for group in root.iterfind("AnnotationSet"):
        name, found = group.get("Name"), tuple(map(annotation, group.iterfind("Annotation")))
        if name or found:
            layer = imported_name(name or DEFAULT_SET)
            layers[layer] = layers.get(layer, ()) + found
    return Entry(document_in(path, text, _fields(root, path)), str(path), layers)


def _parsed(path: Path) -> _Element:
    content = content_of(path)
    if not content.startswith((b"\xff\xfe", b"\xfe\xff")):
        content = _FORBIDDEN_BYTES.sub(b" ", content.lstrip())
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line")[0].strip()
        raise InputError(
            f"{path}, line {error.lineno}: not well-formed XML ({cause}); mend or complete it"
        ) from None


def _text_and_nodes(root: _Element, path: Path) -> tuple[str, dict[str, int]]:
    """A node's id is only a label: its offset is where it stands."""
    marked = root.find("TextWithNodes")
    if marked is None:
        raise InputError(f"{path}: has no TextWithNodes; save it from GATE as GATE XML")
    pieces, nodes = [marked.text or ""], {}
    place = len(pieces[0])
    for node in marked:
        if node.tag != "Node":
            raise InputError(
                f"{path}, line {node.sourceline}: the text may hold only Node elements; mend it"
            )
        nodes[node.get("id", "").strip()] = place
        pieces.append(node.tail or "")
        place += len(pieces[-1])
    return "".join(pieces), nodes


def _features(element: _Element) -> dict[str, str]:
    features = {}
    for feature in element.iterfind("Feature"):
        parts = {part.tag: part for part in feature}
        if "Name" in parts and "Value" in parts and (name := parts["Name"].text):
            value = parts["Value"]
            features[name] = value.text or ""
            if value.get("className", STRING) != STRING:
                features |= {f"{name}.{c}": own for c in CLASSES if (own := value.get(c))}
    return features


def _fields(root: _Element, path: Path) -> dict[str, Any]:
    described = root.find("GateDocumentFeatures")
    fields = {} if described is None else _features(described)
    others = parse_fields(fields.pop(OTHER_FIELDS, "{}"), path)
    names = {"text": "gate.text"} | (
        {DOCUMENT_ID: "id", "id": "gate.id"} if DOCUMENT_ID in fields else {}
    )
    return {names.get(name, name): value for name, value in fields.items()} | others
