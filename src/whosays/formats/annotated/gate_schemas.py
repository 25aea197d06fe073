"""The scheme as GATE annotation schemas, which give its editor the types and their choices."""

from collections.abc import Iterator, Mapping, Sequence

from lxml import etree
from lxml.builder import ElementMaker

from whosays.core.analysis import AGENT_TYPES, ATTITUDES, INTENSITIES, POLARITIES
from whosays.core.scheme import (
    AGENT,
    ATTITUDE,
    DOCUMENT,
    DOCUMENT_LABELS,
    ELEMENT,
    FLAME_ELEMENT,
    FRAME_KINDS,
    TARGET,
)

SCHEMA_FOLDER = "schemas"
Features = Mapping[str, Sequence[str]]  # each one's choices; none for free text

_NAMESPACE = "http://www.w3.org/2001/XMLSchema"
_make = ElementMaker(namespace=_NAMESPACE, nsmap={None: _NAMESPACE})
_DIRECT, _OBJECTIVE, _EXPRESSIVE = FRAME_KINDS
_DOUBT, _TRUTH = ("somewhat-uncertain", "very-uncertain"), ("true", "false")
_STRENGTH = ("neutral", *INTENSITIES)
_FRAME: Features = {
    **dict.fromkeys(("id", "nested-source", "attitude-link", "target-link", "confidence"), ()),
    "implicit": _TRUTH,
    "insubstantial": (),
    "annotation-uncertain": _DOUBT,
}
_POLAR: Features = {"polarity": (*POLARITIES, *(f"uncertain-{one}" for one in POLARITIES))}
_SPEECH: Features = {**_FRAME, **_POLAR, "subjective-uncertain": _DOUBT}
_ELEMENT: Features = {**_FRAME, **_POLAR, "nested-source-uncertain": _DOUBT, "es-uncertain": _DOUBT}
_TARGET: Features = {"id": (), "target-uncertain": _DOUBT}
_SCHEME: dict[str, Features] = {
    AGENT: {
        **dict.fromkeys(("id", "nested-source", "name"), ()),
        "agent-type": AGENT_TYPES,
        "agent-uncertain": _DOUBT,
    },
    _DIRECT: {**_SPEECH, "intensity": _STRENGTH, "expression-intensity": _STRENGTH},
    _OBJECTIVE: {**_FRAME, "objective-uncertain": _DOUBT},
    _EXPRESSIVE: {**_ELEMENT, "intensity": INTENSITIES},
    ATTITUDE: {
        **dict.fromkeys(("id", "target-link", "inferred"), ()),
        "attitude-type": ATTITUDES,
        "intensity": (),  # MPQA also has such values as medium-high here
        "attitude-uncertain": _DOUBT,
    },
    TARGET: _TARGET,
    ELEMENT: dict.fromkeys(("types", "strengths", "confidence"), ()),
    FLAME_ELEMENT: {"confidence": ()},
    "sentence": {"subjective": _TRUTH, "speculative": _TRUTH},
    DOCUMENT: {
        **dict.fromkeys(DOCUMENT_LABELS, _TRUTH),
        **{f"{label}-probability": () for label in DOCUMENT_LABELS},
    },
}


def _scheme(version: str | None) -> dict[str, Features]:
    scheme = dict(_SCHEME)
    if version == "report":
        del scheme[_DIRECT], scheme[_OBJECTIVE]
        strengths = dict.fromkeys(("strength", "on-strength"), _STRENGTH)
        scheme["on"] = {**_SPEECH, **strengths, "onlyfactive": ("yes", "no")}
        scheme[_EXPRESSIVE] = {**_ELEMENT, "strength": INTENSITIES}
    elif version == "3.0":
        del scheme[TARGET]
        for kind in (*FRAME_KINDS, ATTITUDE):
            scheme[kind] = {**scheme[kind], "targetFrame-link": ()}
        scheme["targetFrame"] = dict.fromkeys(("id", "sTarget-link", "newETarget-link"), ())
        scheme["sTarget"] = {**_TARGET, "eTarget-link": ()}
        answers = dict.fromkeys(("isNegated", "isReferredInSpan"), ("yes", "no"))
        scheme["eTarget"] = {"id": (), "type": ("entity", "event", "other"), **answers}
    return scheme


def schema_files(version: str | None) -> Iterator[tuple[str, bytes]]:
    """GATE takes one type a file. all.xsd includes the rest."""
    scheme = _scheme(version)
    schemas = {
        kind: [_make.element(_make.complexType(*map(_attribute, features.items())), name=kind)]
        for kind, features in scheme.items()
    }
    schemas["all"] = [_make.include(schemaLocation=f"{kind}.xsd") for kind in scheme]
    for name, contents in schemas.items():
        written = etree.tostring(
            _make.schema(*contents), encoding="UTF-8", xml_declaration=True, pretty_print=True
        )
        yield f"{SCHEMA_FOLDER}/{name}.xsd", written


def _attribute(feature: tuple[str, Sequence[str]]) -> etree._Element:
    name, choices = feature
    if not choices:
        return _make.attribute(name=name, use="optional", type="string")
    listed = _make.restriction(*(_make.enumeration(value=one) for one in choices), base="string")
    return _make.attribute(_make.simpleType(listed), name=name, use="optional")
