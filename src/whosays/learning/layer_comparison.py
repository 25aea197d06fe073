"""Chooses the documents on which two layers are compared, and reads both."""

from collections.abc import Sequence

from whosays.core.errors import InputError
from whosays.core.scheme import MPQA
from whosays.core.scope import Scope
from whosays.learning.layer_scores import LayerScores, Tally
from whosays.learning.pages import Shelf
from whosays.store.selection import spread_over_time

_SEEN = (
    "The bundled frame model was trained on part of MPQA. Its scores hold only if these "
    "documents are outside that part, as the dev list's are."
)


def notes_on_training(layers: Sequence[str | None]) -> list[str]:
    """For wherever the frame model is scored against these layers."""
    is_mpqa = any(layer and layer.startswith(MPQA) for layer in layers)
    return [_SEEN] if is_mpqa else []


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
    if depth is not None and depth < 1:
        raise InputError(f"a depth of {depth} compares nothing; give 1 or more")
    chosen = spread_over_time(shelf.room.database, both, depth)
    tally = Tally(*types)
    for page in shelf.pages(chosen, "Comparing", names):
        tally.add(page.marks(layer), page.marks(against))
    scores, notes = tally.scores((layer, against))
    notes += shelf.notes_on(scope)
    if lacking := len(everything) - len(both):
        notes.append(f"Documents left out for lacking one of the layers: {lacking:,}.")
    if any(map(shelf.is_model, names)):
        notes += notes_on_training([layer, against])
    return LayerScores(layer, against, len(both), len(chosen), scores, notes)
