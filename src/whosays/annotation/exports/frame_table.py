"""One row for each frame."""

import re
from collections.abc import Iterator

from whosays.core.analysis import Analysis
from whosays.core.document import Document
from whosays.core.span import Span, overlapping
from whosays.formats.annotated.attributes import CONTROL

COLUMNS = (
    *("layer", "document", "date", "outlet", "kind", "start", "end", "words", "implicit"),
    *("source", "source_chain", "target", "polarity", "intensity", "attitudes", "confidence"),
    "sentence",
)


def frame_rows(document: Document, layer: str, analysis: Analysis) -> Iterator[list[object]]:
    text, sentences = document.text, [sentence.span for sentence in analysis.sentences]
    for frame in analysis.frames:
        around = [frame.span, *overlapping(sentences, frame.span)]
        sentence = Span(min(span.start for span in around), max(span.end for span in around))
        chain = analysis.names(frame.source)
        row = [
            *(layer, document.id, document.date, document.outlet, frame.kind, *frame.span),
            "" if frame.implicit else frame.span.words(text),
            "yes" if frame.implicit else "no",
            chain[-1],
            " > ".join(chain),
            " | ".join(target.words(text) for target in frame.targets),
            *(frame.polarity, frame.intensity, " ".join(frame.attitudes), frame.confidence),
            sentence.words(text),
        ]
        # A row is one line, and may be printed on a terminal.
        yield [re.sub(f"[{CONTROL}]", " ", c) if isinstance(c, str) else c for c in row]
