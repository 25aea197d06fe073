"""The feature generators that come with whosays. Each is written as a user would write one."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from whosays.core.span import Span
from whosays.core.terms import stem
from whosays.corpus.syntax import Token
from whosays.experiments.learning.chunks import OUTSIDE, chunks_of
from whosays.experiments.learning.pages import ParsedPage
from whosays.lexicon.matching import Matcher
from whosays.lexicon.tff import Clue, load_clues
from whosays.pipeline.outline import Outline

VALUE = "value"  # the feature that a learner sees
Found = Iterator[tuple[int, int, str, dict[str, str]]]


def extent(words: Sequence[Token]) -> Span:
    return Span(words[0].span.start, words[-1].span.end)


def tokens(page: ParsedPage) -> Found:
    for token in page.tokens:
        yield *token.span, "token", {VALUE: token.word}


def sentences(page: ParsedPage) -> Found:
    for span in Outline.of(page.text).sentences:
        yield *span, "sentence", {}


def stems(page: ParsedPage) -> Found:
    for token in page.tokens:
        word = token.word.lower()
        yield (
            *token.span,
            "stem",
            {VALUE: stem(word) if word.isalpha() else word, "lemma": token.lemma},
        )


def pos(page: ParsedPage) -> Found:
    for token in page.tokens:
        yield *token.span, "pos", {VALUE: token.tag, "universal": token.pos}


def chunks(page: ParsedPage) -> Found:
    for sentence in page.sentences:
        for chunk in chunks_of(sentence):
            if chunk.category != OUTSIDE:
                yield *extent(chunk.tokens), "chunk", {VALUE: chunk.category}


def entities(page: ParsedPage) -> Found:
    names: list[list[Token]] = []
    for token in page.tokens:
        if token.entity.startswith("I-") and names and names[-1][0].entity[2:] == token.entity[2:]:
            names[-1].append(token)
        elif token.entity:
            names.append([token])
    for name in names:
        yield *extent(name), "entity", {VALUE: name[0].entity[2:]}


def quotations(page: ParsedPage) -> Found:
    for span in Outline.of(page.text).quotations:
        yield *span, "quotation", {}


GENERATORS = {
    generator.__name__: generator
    for generator in (tokens, sentences, stems, pos, chunks, entities, quotations)
}


class WordList:
    """The generator of a list's matches."""

    def __init__(self, name: str, clues: Iterable[Clue]) -> None:
        self.__name__, self._matcher = name, Matcher(clues)

    @classmethod
    def read(cls, source: str | Path) -> "WordList":
        return cls(Path(source).stem, load_clues(source))

    @classmethod
    def all(cls, sources: Sequence[str | Path] | Path) -> list["WordList"]:
        return [cls.read(s) for s in ([sources] if isinstance(sources, str | Path) else sources)]

    def __call__(self, page: ParsedPage) -> Found:
        unique = page.layer_reader.unique_words if self._matcher.needs_unique_words else ()
        for sentence in page.sentences:
            for clue, span, _ in self._matcher.matches(sentence, unique):
                yield *span, "match", {**clue.attributes, VALUE: clue.type, "clue": str(clue)}


def saying_words() -> WordList:
    """The group of speech-event words that "say" is in, as in the report's baseline."""
    clues = load_clues("speech-events")
    groups = {clue.type for clue in clues if str(clue) == "say"}
    return WordList("baseline", (clue for clue in clues if clue.type in groups))
