"""The same annotations in the terms of MPQA 2.0, of 3.0 and of the workshop report."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from whosays.core.analysis import DIRECT, EXPRESSIVE, OBJECTIVE, POLARITIES
from whosays.core.document import Annotation
from whosays.core.scheme import ATTITUDE, FRAME_KINDS, TARGET

# An analysis names the kinds of frame more briefly than MPQA does.
MPQA_KIND_OF = dict(zip((DIRECT, OBJECTIVE, EXPRESSIVE), FRAME_KINDS, strict=True))
FRAME_KIND_OF = {theirs: ours for ours, theirs in MPQA_KIND_OF.items()}
_DIRECT, _OBJECTIVE, _EXPRESSIVE = FRAME_KINDS
_ON, _TARGET_FRAME = "on", "targetFrame"
_OLDER_FEATURES = {"intensity": "strength", "expression-intensity": "on-strength"}
_NEWER_FEATURES = {old: new for new, old in _OLDER_FEATURES.items()}
_KINDS_OF_3 = {TARGET: "sTarget", "inside": "sentence"}
_KINDS_OF_2 = {"sTarget": TARGET, "supplementaryExpressive-subjectivity": _EXPRESSIVE}


def version_of(annotations: Sequence[Annotation]) -> str:
    kinds = {annotation.kind for annotation in annotations}
    if kinds & {_TARGET_FRAME, "sTarget"}:
        return "3.0"
    return "report" if _ON in kinds and not kinds & {_DIRECT, _OBJECTIVE} else "2.0"


def in_terms_of(version: str, annotations: Sequence[Annotation]) -> list[Annotation]:
    """What the version has no term for is left as it is."""
    if version != "2.0" and version == version_of(annotations):
        return list(annotations)
    current = in_current_terms(annotations)
    if version == "report":
        return [_in_report_terms(annotation) for annotation in current]
    return _with_target_frames(current) if version == "3.0" else current


def in_current_terms(annotations: Sequence[Annotation]) -> list[Annotation]:
    """The annotations in the terms of MPQA 2.0, which the rest of whosays reads."""
    return _without_target_frames([_from_report_terms(one) for one in annotations])


def is_set(annotation: Annotation, feature: str) -> bool:
    """MPQA marks by a feature's presence, even with no value. Editors write false or no."""
    return str(annotation.features.get(feature, "no")).strip().lower() not in ("false", "no")


def _renamed(features: Mapping[str, str], names: Mapping[str, str]) -> dict[str, str]:
    free = {old: new for old, new in names.items() if new not in features}
    return {free.get(name, name): value for name, value in features.items()}


def _from_report_terms(annotation: Annotation) -> Annotation:
    if annotation.kind not in (_ON, _EXPRESSIVE):
        return annotation
    features = _renamed(annotation.features, {"overall-strength": "intensity"})
    features, kind = _renamed(features, _NEWER_FEATURES), annotation.kind
    if kind == _ON:
        is_factive = str(features.pop("onlyfactive", "")).strip().lower() in ("yes", "true")
        kind = _OBJECTIVE if is_factive else _DIRECT
        if features.get("attitude-type") in POLARITIES:
            features = _renamed(features, {"attitude-type": "polarity"})
    return replace(annotation, kind=kind, features=features)


def _in_report_terms(annotation: Annotation) -> Annotation:
    if annotation.kind not in FRAME_KINDS:
        return annotation
    features = _renamed(annotation.features, _OLDER_FEATURES)
    if annotation.kind == _EXPRESSIVE:
        return replace(annotation, features=features)
    features["onlyfactive"] = "yes" if annotation.kind == _OBJECTIVE else "no"
    return replace(annotation, kind=_ON, features=features)


def _without_target_frames(annotations: list[Annotation]) -> list[Annotation]:
    """A target is a span where one is marked, and else the head word that 3.0 adds."""
    targets = {
        a.features.get("id"): links(a, "sTarget") or links(a, "newETarget")
        for a in annotations
        if a.kind == _TARGET_FRAME
    }
    used = {link for linked in targets.values() for link in linked}

    def converted(annotation: Annotation) -> Annotation:
        features, kind = dict(annotation.features), annotation.kind
        if (kind == "eTarget" and features.get("id") in used) or kind in _KINDS_OF_2:
            kind = _KINDS_OF_2.get(kind, TARGET)
        elif kind == "sentence" and "nested-source" in features:
            kind = "inside"
        if features.get("targetFrame-link", "") in targets:
            linked = targets[features.pop("targetFrame-link")]
            if linked or kind == ATTITUDE:
                features["target-link"] = ",".join(linked) or "none"
        return replace(annotation, kind=kind, features=features)

    return [converted(a) for a in annotations if a.kind != _TARGET_FRAME]


def _with_target_frames(annotations: list[Annotation]) -> list[Annotation]:
    taken = {name for a in annotations for name in (a.id, a.features.get("id"))}
    numbers = (name for name in map(str, count(1)) if not {name, f"f{name}"} & taken)
    converted, target_frames = [], []
    for annotation in annotations:
        features, kind = dict(annotation.features), annotation.kind
        if kind in (*FRAME_KINDS, ATTITUDE):
            number = next(numbers)
            features.setdefault("id", f"f{number}")
            if kind != _DIRECT or "target-link" in features:
                linked = {"sTarget-link": features.pop("target-link", "none")}
                features["targetFrame-link"] = f"tf{number}"
                described = {"id": f"tf{number}", **linked, "newETarget-link": "none"}
                target_frames.append(Annotation(number, _TARGET_FRAME, annotation.span, described))
        elif kind == TARGET:
            features.setdefault("eTarget-link", "none")
        converted.append(replace(annotation, kind=_KINDS_OF_3.get(kind, kind), features=features))
    return converted + target_frames


def links(annotation: Annotation, kind: str) -> list[str]:
    return [link for link in annotation.listed(f"{kind}-link") if link != "none"]
