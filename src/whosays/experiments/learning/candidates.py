"""The instance generators of the two papers: what is to be classified, and by which features."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from whosays.annotation.marks import ON, SUBJECTIVE_SENTENCE
from whosays.annotation.overlap import touched
from whosays.core.span import Span, places
from whosays.corpus.syntax import Token
from whosays.experiments.learning.chunks import chunks_of
from whosays.experiments.learning.features import extent
from whosays.experiments.learning.pages import ParsedPage
from whosays.formats.annotated.arff import Value
from whosays.lexicon.tokens import is_word, spelling
from whosays.pipeline.sentences import paragraphs

OTHER, NONE = "other", "none"
_EDGE = "<edge>"  # of the sentence
_WINDOW = {"word-2": -2, "word-1": -1, "word": 0, "word+1": 1, "word+2": 2}
Candidate = tuple[Span, dict[str, Value]]


class CandidateRecipe(NamedTuple):
    candidates: Callable[[ParsedPage], Iterator[Candidate]]
    # Which of the candidates' spans are positive, given the gold layer's spans of `kind`.
    positives: Callable[[list[Span], list[Span]], set[int]]
    kind: str
    negative: str
    positive: str
    lists: tuple[str, ...]


def words(page: ParsedPage) -> Iterator[Candidate]:
    """Section 2.9 of the workshop's report."""
    for sentence in page.sentences:
        spelled = [_EDGE, _EDGE, *(spelling(token.word) for token in sentence), _EDGE, _EDGE]
        chunks = chunks_of(sentence)
        categories = [_EDGE, *(chunk.category for chunk in chunks), _EDGE]
        chunk_places = [place for place, chunk in enumerate(chunks, 1) for _ in chunk.tokens]
        for index, (token, place) in enumerate(zip(sentence, chunk_places, strict=True)):
            if is_word(token):
                features: dict[str, Value] = {
                    **{name: spelled[index + 2 + step] for name, step in _WINDOW.items()},
                    "pos": token.tag,
                    "chunk-1": categories[place - 1],
                    "chunk": categories[place],
                    "chunk+1": categories[place + 1],
                }
                yield token.span, features


def _alone(spans: list[Span], ons: list[Span]) -> set[int]:
    """The words that are the only word of an on."""
    return {found[0] for on in ons if len(found := places(spans, on)) == 1}


_PARTS_OF_SPEECH: dict[str, Callable[[Token], bool]] = {
    "pronoun": lambda token: token.tag in ("PRP", "PRP$"),
    "adjective": lambda token: token.tag.startswith("JJ"),
    "number": lambda token: token.tag == "CD",
    "modal": lambda token: token.tag == "MD" and token.lemma != "will",
    "adverb": lambda token: token.tag.startswith("RB") and token.lemma != "not",
}


def whole_sentences(page: ParsedPage) -> Iterator[Candidate]:
    """Section 3 of the corpus study. Its two lexical features come from the word lists."""
    blocks, last = paragraphs(page.text), None
    for sentence in page.sentences:
        span = extent(sentence)
        block = places(blocks, span).start
        holds = {name: any(map(fits, sentence)) for name, fits in _PARTS_OF_SPEECH.items()}
        holds["starts-paragraph"], last = block != last, block
        yield span, {name: str(truth).lower() for name, truth in holds.items()}


ONS, SENTENCES = "ons", "sentences"
RECIPES = {
    ONS: CandidateRecipe(words, _alone, ON, OTHER, ON, ("speech-events",)),
    SENTENCES: CandidateRecipe(
        whole_sentences,
        touched,
        SUBJECTIVE_SENTENCE,
        "objective",
        "subjective",
        ("speech-events", "psych-verbs"),
    ),
}
