"""Any layer of frames in a collection, as analyses."""

from collections.abc import Iterable, Iterator, Sequence

from whosays.core.analysis import Analysis
from whosays.core.document import Annotation, Document
from whosays.core.errors import InputError
from whosays.core.scheme import MANUAL
from whosays.exchange import native
from whosays.exchange.mpqa_frames import to_analysis
from whosays.extract.lazy import Read
from whosays.extract.sentences import split_sentences
from whosays.store.database import Database
from whosays.store.documents import get_documents
from whosays.store.layers import get_layer, layer_sizes


def layer_called(database: Database, name: str) -> str:
    """ "manual" is short for the layer of frames that came with an MPQA database."""
    layers = layer_sizes(database)
    fitting = [
        layer for layer in layers if name == "manual" and layer.startswith(f"{MANUAL}gateman")
    ]
    if name not in layers and len(fitting) != 1:
        raise InputError(
            f"there is no layer {name!r}; the collection has: {', '.join(layers) or 'none'}"
        )
    return name if name in layers else fitting[0]


def as_analysis(document: Document, layer: str, annotations: Sequence[Annotation]) -> Analysis:
    if layer.startswith("model/"):
        return native.from_annotations(document, annotations)
    return to_analysis(document, annotations, split_sentences(document.text))


def read_layer(database: Database, identifiers: Iterable[str], layer: str) -> Iterator[Read]:
    for document in get_documents(database, identifiers):
        annotations = get_layer(database, document.id, layer) or []
        yield Read(document, as_analysis(document, layer, annotations))
