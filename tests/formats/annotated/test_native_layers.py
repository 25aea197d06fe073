from whosays.core.analysis import Analysis, Element, Sentence
from whosays.core.document import Annotation, Document
from whosays.core.span import Span
from whosays.formats.annotated.native import from_annotations, to_annotations

DOCUMENT = Document("d", "Maybe you are an idiot.")
WHOLE = Span(0, 23)


def test_labels_and_elements_survive_a_layer():
    insult, guess = Element(Span(17, 22), 0.9), Element(Span(0, 5), 0.8)
    sentences = (Sentence(WHOLE, True, True),)
    analysis = Analysis("d", DOCUMENT.text, sentences, (), (), 0.0, 0.7, (insult,), (guess,))
    assert from_annotations(DOCUMENT, to_annotations(analysis)) == analysis
    assert analysis.to_dict()["speculations"] == [{"start": 0, "end": 5, "confidence": 0.8}]


def test_a_layer_without_labels_says_nothing_of_them():
    older = [Annotation("1", "sentence", WHOLE, {"subjective": True})]
    analysis = from_annotations(DOCUMENT, older)
    assert (analysis.opinion_piece, analysis.flame, analysis.flame_elements) == (None, None, ())
    assert analysis.sentences == (Sentence(WHOLE, True, None),)
