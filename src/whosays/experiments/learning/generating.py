"""Runs feature generators over a collection, and keeps each one's output as a layer."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from whosays.core.document import Annotation
from whosays.core.errors import InputError
from whosays.experiments.learning.own_functions import (
    Generator,
    checked_features,
    checked_span,
    checking,
    name_of,
    yielded,
)
from whosays.experiments.learning.pages import LayerReader, ParsedPage
from whosays.experiments.learning.span_types import FEATURES
from whosays.store.layers import put_layer

_NAME = re.compile(r"\w[\w.+ -]{0,99}")
_FORM = "(start, end), (start, end, type) or (start, end, type, features)"


@dataclass(frozen=True)
class Generated:
    documents: int
    layers: dict[str, int]  # how many annotations each got

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def layer_for(name: str) -> str:
    """An export makes a file name of it."""
    if not _NAME.fullmatch(name := name.removeprefix(FEATURES)):
        raise InputError(
            f"{name!r} cannot name a layer; give a name of letters, digits and hyphens with --name"
        )
    return FEATURES + name


def generate(
    layer_reader: LayerReader, generators: Mapping[str, Generator], identifiers: Sequence[str]
) -> Generated:
    """One generator after another, so that a later one can read an earlier one's layer."""
    counts = dict.fromkeys(generators, 0)
    for layer, generator in generators.items():
        for page in layer_reader.pages(identifiers, f"Making {layer}"):
            annotations = annotations_of(generator, page)
            keep(layer_reader, page.document.id, layer, annotations)
            counts[layer] += len(annotations)
    return Generated(len(identifiers), counts)


def keep(
    layer_reader: LayerReader, document: str, layer: str, annotations: Sequence[Annotation]
) -> None:
    with layer_reader.corpus.database.transaction():
        put_layer(layer_reader.corpus.database, document, layer, annotations)


def annotations_of(generator: Generator, page: ParsedPage) -> list[Annotation]:
    """What a generator finds, as annotations whose features are strings, as in a person's layer."""
    items, found = yielded(generator, page), []
    with checking(generator, page, _FORM):
        for number, item in enumerate(items, 1):
            if isinstance(item, Annotation):
                item = (*item.span, item.kind, item.features)
            span = checked_span(item, (2, 3, 4), page.text)
            kind = item[2] if len(item) > 2 else name_of(generator)
            if not isinstance(kind, str) or not kind.strip():
                raise ValueError(f"{kind!r:.80} is not the name of a type")
            features = checked_features(item[3]) if len(item) > 3 else {}
            written = {n: v if isinstance(v, str) else json.dumps(v) for n, v in features.items()}
            found.append(Annotation(str(number), kind, span, written))
    return found
