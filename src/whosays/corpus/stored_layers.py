"""Any layer of frames in a collection, as analyses."""

from collections.abc import Iterable, Iterator, Sequence

from whosays.core.analysis import Analysis, AnalyzedDocument
from whosays.core.document import Annotation, Document
from whosays.formats.annotated import native
from whosays.formats.annotated.mpqa_frames import to_analysis
from whosays.pipeline.sentences import split_sentences
from whosays.store.database import Database
from whosays.store.documents import get_documents
from whosays.store.layers import get_layer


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
