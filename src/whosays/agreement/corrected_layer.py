"""Corrected tags as a layer, in the terms of core/scheme.py."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from whosays.agreement.panel import Panel
from whosays.agreement.units import BOTH, NONE, ONLY_FACTIVE, Unit
from whosays.annotation.marks import SENTENCE, SUBJECTIVE
from whosays.core.analysis import EXPRESSIVE, OBJECTIVE
from whosays.core.document import Annotation
from whosays.core.errors import InputError
from whosays.core.scheme import DOCUMENT, ELEMENT, FRAME_KINDS
from whosays.core.span import Span
from whosays.store.database import Database
from whosays.store.layers import layer_sizes, put_layer

CORRECTED = "corrected/"
_DIRECT, _OBJECTIVE, _EXPRESSIVE = FRAME_KINDS
_STORED = {SUBJECTIVE: ELEMENT, OBJECTIVE: _OBJECTIVE, EXPRESSIVE: _EXPRESSIVE}

Tagged = tuple[Unit, tuple[str, float] | None]


def free_name(database: Database, name: str) -> str:
    layer = CORRECTED + name.strip().removeprefix(CORRECTED)
    if layer == CORRECTED:
        raise InputError("the new layer has no name; give --save one")
    if layer in layer_sizes(database):
        raise InputError(f"there is already a layer {layer!r}; give --save another name")
    return layer


def save(
    panel: Panel, layer: str, level: str, kinds: Sequence[str], tagged: Sequence[Tagged]
) -> None:
    """A document in which nothing is tagged gets an empty layer, since it was judged."""

    def key(item: Tagged) -> tuple[str, Span, str | None]:
        unit, tag = item
        stretch = unit.page.context(unit.span) if level in ("word", "type") else unit.span
        return unit.page.document.id, stretch, tag and tag[0]

    found: dict[str, list[Annotation]] = defaultdict(list)
    for (document, _, label), group in groupby(tagged, key):
        run = [(unit.span, tag[1]) for unit, tag in group if tag]
        for kind, features in _annotated(level, kinds, label) if label else ():
            span, probability = Span(run[0][0].start, run[-1][0].end), min(p for _, p in run)
            features["probability"] = f"{probability:.4f}"
            found[document].append(Annotation(str(len(found[document]) + 1), kind, span, features))
    database = panel.corpus.database
    with database.transaction():
        for page in panel.pages:
            put_layer(database, page.document.id, layer, found[page.document.id])


def _annotated(
    level: str, kinds: Sequence[str], label: str
) -> Iterator[tuple[str, dict[str, str]]]:
    if level == "document":
        yield DOCUMENT, {kinds[0]: label}
    elif level == "factivity":
        yield _OBJECTIVE if label == ONLY_FACTIVE else _DIRECT, {}
    elif level == "type":
        yield ELEMENT, {"types": label}
    elif not kinds:
        yield SENTENCE, {SUBJECTIVE: str(label == SUBJECTIVE).lower()}
    elif label != NONE:
        names = (kind.split(",")[0].strip() for kind in label.split(BOTH))
        yield from ((_STORED.get(name, name), {}) for name in names)
