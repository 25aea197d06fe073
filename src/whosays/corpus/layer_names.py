"""Layers by the names that users give them."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from whosays.core.errors import InputError
from whosays.core.scheme import MANUAL, MODEL, MPQA, OFFICIAL
from whosays.core.scope import as_list
from whosays.corpus.corpus import Corpus
from whosays.store.database import Database
from whosays.store.layers import layer_sizes


def layer_called(corpus: Corpus, name: str) -> str:
    return resolve_layer(corpus.database, name, corpus.analyzer.layer)


def resolve_layer(database: Database, name: str, model_layer: str) -> str:
    """The full name of a layer. What stands before its slash may be left off.

    "model" is the analyzer's layer, which need not exist yet. An annotator goes before other layers
    of their name. "manual" is the frames of an MPQA database, or else the official layer, or else
    the only manual one.
    """
    if name in (MODEL, model_layer):
        return model_layer
    layers = layer_sizes(database)
    manual = [layer for layer in layers if layer.startswith(MANUAL)]
    if MANUAL + name in layers:
        fitting = [MANUAL + name]
    elif name in layers:
        fitting = [name]
    elif f"{name}/" == MANUAL:
        mpqa = [layer for layer in manual if layer.startswith(MPQA)]
        fitting = mpqa or ([OFFICIAL] if OFFICIAL in layers else manual)
    else:
        fitting = [layer for layer in layers if layer.partition("/")[2] == name]
    if len(fitting) > 1:
        raise InputError(f"{name!r} could be {' or '.join(fitting)}; give the full name")
    if not fitting:
        raise InputError(
            f"there is no layer {name!r}; the collection has: {', '.join(layers) or 'none'}"
        )
    return fitting[0]


def layers_called(corpus: Corpus, names: Sequence[str]) -> list[str]:
    """A pattern such as "manual/*" passes over the official layer, which is made of the others."""
    present = layer_sizes(corpus.database)

    def called(name: str) -> list[str]:
        fitting = [layer for layer in present if fnmatchcase(layer, name) and layer != OFFICIAL]
        return fitting if fitting and name not in present else [layer_called(corpus, name)]

    return list(dict.fromkeys(layer for name in as_list(names) for layer in called(name)))
