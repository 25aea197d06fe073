"""Writes brat's .ann files, and the annotation.conf that declares what they use."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from whosays.core.document import Annotation
from whosays.core.scheme import DOCUMENT_LABELS
from whosays.core.span import Span
from whosays.formats.annotated.attributes import CONTROL, joined_features, split_features
from whosays.formats.annotated.brat import FRAGMENTS, LINK, NOTE, STRUCTURES, line_by_line
from whosays.formats.annotated.carried import Numbers, fitted, within

_LETTERS = {kind: letter for letter, kind in STRUCTURES.items()}
_WORD = re.compile(r"[A-Za-z0-9_-]+")
# An attribute is a choice from a list, so open-ended features go into the note instead.
_OPEN_ENDED = ("id", "name", "nested-source", "confidence", "comment", NOTE)
_TRUE_OR_FALSE = (*DOCUMENT_LABELS, "subjective", "speculative")


class BratWriter:
    """One for each folder, since it gathers the folder's configuration."""

    def __init__(self) -> None:
        self._entities: set[str] = set()
        self._relations: set[str] = set()
        self._events: dict[str, set[str]] = defaultdict(set)
        self._attributes: dict[str, set[str]] = defaultdict(set)

    def annotations(self, text: str, annotations: Sequence[Annotation]) -> str:
        numbers = Numbers([a.id for a in annotations if not _is_structure(a)])
        lines, placed = [], []
        for annotation in annotations:
            name, line, features = (
                self._structure(annotation)
                if _is_structure(annotation)
                else self._text_bound(annotation, numbers.take(annotation.id), text)
            )
            lines.append(f"{name}\t{line}")
            placed.append((name, features))
        uses = Counter(features.get("id") for _, features in placed)
        known = {f["id"]: name for name, f in placed if f.get("id") and uses[f["id"]] == 1}
        taken = {name for name, _ in placed}
        fresh = {letter: _fresh(letter, taken) for letter in "RA#"}
        for name, features in placed:
            for letter, line in self._features(name, features, known):
                lines.append(f"{next(fresh[letter])}\t{line}")
        return "".join(f"{line}\n" for line in lines)

    def _text_bound(
        self, annotation: Annotation, number: str, text: str
    ) -> tuple[str, str, dict[str, str]]:
        fragments = _fragments(annotation, text)
        span = Span(
            min(fragment.start for fragment in fragments),
            max(fragment.end for fragment in fragments),
        )
        kind = "-".join(_WORD.findall(annotation.kind)) or "other"
        features = dict(fitted(annotation, number, kind, span).features)
        if fragments != line_by_line(within(annotation.span, text), text):
            del features[FRAGMENTS]
        self._entities.add(kind)
        offsets = ";".join(f"{start} {end}" for start, end in fragments)
        return (
            f"T{number}",
            f"{kind} {offsets}\t{' '.join(p.of(text) for p in fragments)}",
            features,
        )

    def _structure(self, annotation: Annotation) -> tuple[str, str, dict[str, str]]:
        features = dict(annotation.features)
        line, free_text = features.pop("arguments"), features.pop("text", "")
        kind, *roles = (word.partition(":")[0] for word in line.split())
        if annotation.id.startswith("E"):
            self._events[kind].update(role.rstrip("0123456789") for role in roles)
        elif annotation.id.startswith("R") and len(roles) == 2:
            self._relations.add(f"{kind}\t{roles[0]}:<ANY>, {roles[1]}:<ANY>")
        elif annotation.id.startswith("*"):
            self._relations.add(f"{kind}\tArg1:<ANY>, Arg2:<ANY>, <REL-TYPE>:symmetric-transitive")
        return annotation.id, f"{line}\t{free_text}" if free_text else line, features

    def _features(
        self, about: str, features: dict[str, str], known: dict[str, str]
    ) -> Iterator[tuple[str, str]]:
        """Links become relations, choices become attributes, and the rest goes into a note."""
        rest = {}
        for name, value in features.items():
            is_word, others = _WORD.fullmatch(name), [known.get(one) for one in value.split(",")]
            if is_word and name.endswith(LINK) and all(others):
                self._relations.add(f"{name}\tArg1:<ANY>, Arg2:<ANY>")
                yield from (("R", f"{name} Arg1:{about} Arg2:{other}") for other in others)
            elif is_word and _WORD.fullmatch(value) and not _is_open_ended(name):
                choice = "" if value == "true" and name not in _TRUE_OR_FALSE else value
                self._attributes[name].add(choice)
                yield "A", f"{name} {about} {choice}".strip()
            else:
                rest[name] = value
        note = rest.get(NOTE, "")
        is_plain = (
            note and split_features(note) == ({}, note) and not re.search(f"[{CONTROL}]", note)
        )
        tail = rest.pop(NOTE) if is_plain else ""
        if written := f"{joined_features(rest)} {tail}".strip():
            yield "#", f"AnnotatorNotes {about}\t{written}"

    def configuration(self) -> str:
        def choices(values: set[str]) -> str:
            listed = "|".join(sorted({value or "true" for value in values}))
            return f", Value:{listed}" if any(values) else ""

        sections = {
            "entities": self._entities - set(self._events),
            "relations": {*self._relations, "<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>"},
            "events": {
                f"{kind}\t" + ", ".join(f"{role}*:<ANY>" for role in sorted(roles))
                for kind, roles in self._events.items()
            },
            "attributes": {f"{n}\tArg:<ANY>{choices(v)}" for n, v in self._attributes.items()},
        }
        return "\n".join(
            "\n".join([f"[{title}]", *sorted(lines), ""]) for title, lines in sections.items()
        )


def _is_structure(annotation: Annotation) -> bool:
    is_named = annotation.id[:1] == _LETTERS.get(annotation.kind)
    return is_named and bool(annotation.features.get("arguments", "").strip())


def _is_open_ended(feature: str) -> bool:
    return feature in _OPEN_ENDED or feature.endswith((LINK, "-probability"))


def _fragments(annotation: Annotation, text: str) -> list[Span]:
    """The fragments that an annotation came with, as long as they still make up its span."""
    given = annotation.features.get(FRAGMENTS, "")
    spans = [Span(int(a), int(b)) for a, b in re.findall(r"([0-9]{1,9}) ([0-9]{1,9})", given)]
    offsets = [offset for span in spans for offset in span]
    if len(spans) < 2 or (min(offsets), max(offsets)) != annotation.span:
        spans = [annotation.span]
    return [fragment for span in spans for fragment in line_by_line(within(span, text), text)]


def _fresh(letter: str, taken: set[str]) -> Iterator[str]:
    return (name for number in count(1) if (name := f"{letter}{number}") not in taken)
