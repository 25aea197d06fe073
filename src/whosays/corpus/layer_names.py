"""Layers by the names that users give them."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from whosays.core.scheme import MANUAL, MODEL, OFFICIAL
from whosays.core.scope import as_list
from whosays.corpus.corpus import Corpus
from whosays.corpus.stored_layers import layer_called
from whosays.store.layers import layer_sizes


def full_name(corpus: Corpus, name: str) -> str:
    """The model's layer need not exist yet, and an annotator goes before others of their name."""
    if name in (MODEL, corpus.analyzer.layer):
        return corpus.analyzer.layer
    is_annotator = MANUAL + name in layer_sizes(corpus.database)
    return MANUAL + name if is_annotator else layer_called(corpus.database, name)


def layers_called(corpus: Corpus, names: Sequence[str]) -> list[str]:
    """A pattern such as "manual/*" passes over the official layer, which is made of the others."""
    present = layer_sizes(corpus.database)

    def called(name: str) -> list[str]:
        fitting = [layer for layer in present if fnmatchcase(layer, name) and layer != OFFICIAL]
        return fitting if fitting and name not in present else [full_name(corpus, name)]

    return list(dict.fromkeys(layer for name in as_list(names) for layer in called(name)))
