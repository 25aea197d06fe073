"""The document model's four figures: python benchmarks/documents.py DATA [TASK...]

The tasks are opinion, flame, elements and speculation. Training reads none of these texts.
"""

import json
import re
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

import whosays
from whosays.core.document import Document
from whosays.core.scores import scores
from whosays.core.span import Span, places
from whosays.training.documents.hostile_texts import read_comments, read_messages
from whosays.training.documents.regression import figures


def analyses(texts):
    return list(whosays.analyze_documents(Document(str(n), text) for n, text in enumerate(texts)))


def scored(labels, chances):
    return {"count": len(labels), **figures(np.array(labels), np.array(chances) - 0.5)}


def opinion(data):
    """Editorials, columns and letters, against news and obituaries."""
    with (
        tempfile.TemporaryDirectory() as folder,
        whosays.Collection(Path(folder, "c.db")) as collection,
    ):
        collection.add(data / "exports/proquest/star.txt")
        documents = list(collection.documents())
    labels = [bool(re.search("Opi|Letter", d.metadata["document_type"])) for d in documents]
    found = analyses(document.text for document in documents)
    news = [analysis for analysis, is_opinion in zip(found, labels, strict=True) if not is_opinion]
    return scored(labels, [analysis.opinion_piece for analysis in found]) | {
        "flames": sum(analysis.flame >= 0.5 for analysis in found),
        "news": len(news),
        "news_with_flame_elements": sum(bool(analysis.flame_elements) for analysis in news),
    }


def flame(data):
    messages = [message for message in read_messages(data) if message.fifth == 0]
    found = analyses(message.text for message in messages)
    return scored([message.flame for message in messages], [analysis.flame for analysis in found])


def elements(data):
    comments = read_comments(data, "test")
    each = [
        comment.f1({at for element in analysis.flame_elements for at in range(*element.span)})
        for comment, analysis in zip(comments, analyses(c.text for c in comments), strict=True)
    ]
    return {"count": len(each), "f1": round(float(np.mean(each)), 3)}


def speculation(data):
    """A sentence is speculative if it has a cue of any kind. Each article is analyzed whole."""
    root = ElementTree.parse(data / "szeged-uncertainty/factbank.xml").getroot()
    texts, marked = [], []
    for document in root.iter("Document"):
        text, sentences = "", []
        for part in document.iter("DocumentPart"):
            for sentence in part.iter("Sentence"):
                start, text = len(text), text + "".join(sentence.itertext())
                sentences.append((Span(start, len(text)), sentence.find(".//ccue") is not None))
                text += " "
            text += "\n\n"
        texts.append(text)
        marked.append(sentences)
    labels, found = [], []
    for analysis, sentences in zip(analyses(texts), marked, strict=True):
        cues = [element.span for element in analysis.speculations]
        labels += [is_speculative for _, is_speculative in sentences]
        found += [bool(places(cues, span)) for span, _ in sentences]
    right = sum(label and has_cue for label, has_cue in zip(labels, found, strict=True))
    return {"count": len(labels), **scores(right, sum(found), right, sum(labels))}


def main(data, *tasks):
    known = {task.__name__: task for task in (opinion, flame, elements, speculation)}
    for name in tasks or known:
        print(name, json.dumps(known[name](Path(data))), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
