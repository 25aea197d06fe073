"""Layers by the names that users give them."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from whosays.core.scheme import MANUAL, MODEL, OFFICIAL
from whosays.core.scope import as_list
from whosays.corpus.corpus import ReadingRoom
from whosays.corpus.stored_layers import layer_called
from whosays.store.layers import layer_sizes


def full_name(room: ReadingRoom, name: str) -> str:
    """The model's layer need not exist yet, and an annotator goes before others of their name."""
    if name in (MODEL, room.analyzer.layer):
        return room.analyzer.layer
    is_annotator = MANUAL + name in layer_sizes(room.database)
    return MANUAL + name if is_annotator else layer_called(room.database, name)


def layers_called(room: ReadingRoom, names: Sequence[str]) -> list[str]:
    """A pattern such as "manual/*" passes over the official layer, which is made of the others."""
    present = layer_sizes(room.database)

    def called(name: str) -> list[str]:
        fitting = [layer for layer in present if fnmatchcase(layer, name) and layer != OFFICIAL]
        return fitting if fitting and name not in present else [full_name(room, name)]

    return list(dict.fromkeys(layer for name in as_list(names) for layer in called(name)))
