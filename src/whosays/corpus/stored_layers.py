"""Any layer of frames in a collection, as analyses."""

from collections.abc import Iterable, Iterator, Sequence

from whosays.core.analysis import Analysis, AnalyzedDocument
from whosays.core.document import Annotation, Document
from whosays.core.errors import InputError
from whosays.core.scheme import MANUAL, MPQA, OFFICIAL
from whosays.formats.annotated import native
from whosays.formats.annotated.mpqa_frames import to_analysis
from whosays.pipeline.sentences import split_sentences
from whosays.store.database import Database
from whosays.store.documents import get_documents
from whosays.store.layers import get_layer, layer_sizes


def layer_called(database: Database, name: str) -> str:
    """What stands before a name's slash may be left off.

    "manual" is the frames of an MPQA database, or else the official layer, or the only manual one.
    """
    layers = layer_sizes(database)
    manual = [layer for layer in layers if layer.startswith(MANUAL)]
    mpqa = [layer for layer in manual if layer.startswith(MPQA)]
    if name in layers:
        fitting = [name]
    elif f"{name}/" == MANUAL:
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


def as_analysis(document: Document, layer: str, annotations: Sequence[Annotation]) -> Analysis:
    if layer.startswith("model/"):
        return native.from_annotations(document, annotations)
    return to_analysis(document, annotations, split_sentences(document.text))


def read_layer(
    database: Database, identifiers: Iterable[str], layer: str
) -> Iterator[AnalyzedDocument]:
    for document in get_documents(database, identifiers):
        annotations = get_layer(database, document.id, layer) or []
        yield AnalyzedDocument(document, as_analysis(document, layer, annotations))
