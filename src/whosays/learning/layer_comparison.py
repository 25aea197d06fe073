"""Chooses the documents on which two layers are compared, and reads both."""

from collections.abc import Sequence
from dataclasses import replace

from whosays.core.errors import InputError
from whosays.core.scheme import MANUAL
from whosays.core.scope import Scope
from whosays.learning.layer_scores import LayerScores, Tally
from whosays.learning.pages import Shelf

_SEEN = (
    "The bundled frame model was trained on part of MPQA 2.0, where its scores are too high; "
    "list the other documents with --documents."
)


def compare_layers(
    shelf: Shelf,
    names: tuple[str, str],
    scope: Scope,
    types: tuple[Sequence[str], Sequence[str]],
    depth: int | None,
) -> LayerScores:
    layer, against = map(shelf.full_name, names)
    everything = shelf.in_scope(scope)
    both = [name for name in everything if shelf.has(name, layer) and shelf.has(name, against)]
    if not both:
        raise InputError(f"no document has both {layer} and {against}; widen the scope")
    chosen, _ = shelf.room.spread(replace(scope, documents=both), None, depth)
    tally = Tally(*types)
    for page in shelf.pages(chosen, "Comparing", names):
        tally.add(page.marks(layer), page.marks(against))
    scores, notes = tally.scores((layer, against))
    if lacking := len(everything) - len(both):
        notes.append(f"Documents left out for lacking one of the layers: {lacking:,}.")
    is_mpqa = any(name.startswith(f"{MANUAL}gateman") for name in (layer, against))
    if is_mpqa and any(map(shelf.is_model, names)) and not scope.documents:
        notes.append(_SEEN)
    return LayerScores(layer, against, len(both), len(chosen), scores, notes)
