"""A document with its parse and its layers, as generators see it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from whosays.annotation.layer_reading import marking
from whosays.core.document import Annotation, Document
from whosays.core.errors import InputError
from whosays.core.progress import silent, watched
from whosays.core.scope import Scope
from whosays.core.span import Span
from whosays.corpus import analyzing
from whosays.corpus.corpus import Corpus
from whosays.corpus.layer_names import layer_called
from whosays.corpus.syntax import Parser, Token, parsed
from whosays.experiments.learning.span_types import ByType, by_type
from whosays.lexicon.tokens import unique_words
from whosays.store.documents import get_documents
from whosays.store.layers import get_layer, has_layer

GOLD = "manual"


class LayerReader:
    """A collection's documents as pages, and its layers by their short names."""

    def __init__(self, corpus: Corpus, parser: Parser) -> None:
        self.corpus, self.parser = corpus, parser
        self._names: dict[str, str] = {}

    def full_name(self, name: str) -> str:
        """`model` and `manual` are short names, and `features/` or `manual/` may be left off."""
        if name not in self._names:
            self._names[name] = layer_called(self.corpus, name)
        return self._names[name]

    def is_model(self, name: str) -> bool:
        return self.full_name(name) == self.corpus.analyzer.layer

    def has(self, identifier: str, name: str) -> bool:
        """The model's layer is made when it is needed, so every document has it."""
        return self.is_model(name) or has_layer(
            self.corpus.database, identifier, self.full_name(name)
        )

    def in_scope(self, scope: Scope) -> list[str]:
        identifiers = self.corpus.matching(scope, None)
        if not identifiers:
            raise InputError("no document is in that scope; widen it")
        return identifiers

    def analyze(self, identifiers: Sequence[str]) -> None:
        analyzing.annotate(
            self.corpus.database, self.corpus.analyzer, identifiers, self.corpus.progress
        )

    def pages(
        self, identifiers: Sequence[str], task: str | None, layers: Sequence[str] = ()
    ) -> Iterator["ParsedPage"]:
        """If the model's is among the layers to be read, it is made first, on several cores."""
        if any(map(self.is_model, layers)):
            self.analyze(identifiers)
        documents = get_documents(self.corpus.database, identifiers)
        if task:
            documents = watched(documents, task, len(identifiers), self.corpus.progress)
        return (ParsedPage(self, document) for document in documents)

    @cached_property
    def unique_words(self) -> frozenset[str]:
        """The words unique in the whole collection, so that features do not depend on a scope."""
        parses = parsed(self.corpus.database, self.parser, self.in_scope(Scope()), silent)
        return unique_words(tokens for parse in parses for tokens in parse.sentences)


@dataclass(frozen=True)
class ParsedPage:
    layer_reader: LayerReader
    document: Document
    _marks: dict[str, ByType] = field(default_factory=dict, repr=False)

    @property
    def text(self) -> str:
        return self.document.text

    @cached_property
    def sentences(self) -> list[list[Token]]:
        [parse] = parsed(
            self.layer_reader.corpus.database, self.layer_reader.parser, [self.document.id], silent
        )
        return parse.sentences

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for sentence in self.sentences for token in sentence]

    def has(self, layer: str) -> bool:
        return self.layer_reader.has(self.document.id, layer)

    def layer(self, name: str) -> list[Annotation]:
        """The annotations of a layer, as they are stored."""
        corpus, identifier = self.layer_reader.corpus, self.document.id
        if self.layer_reader.is_model(name):
            analyzing.annotate(corpus.database, corpus.analyzer, [identifier], silent)
        found = get_layer(corpus.database, identifier, self.layer_reader.full_name(name))
        if found is None:
            raise InputError(
                f"the layer {name!r} does not cover the document {identifier!r}; make it for "
                "that document too, or narrow the scope"
            )
        return found

    def marks(self, layer: str) -> ByType:
        if layer not in self._marks:
            name = self.layer_reader.full_name(layer)
            marked = marking(self.document, name, self.layer(layer))
            self._marks[layer] = by_type(marked, name, self.text)
        return self._marks[layer]

    def spans(self, layer: str, kind: str) -> list[Span]:
        """The spans of one type in a layer, by the names that `evaluate` uses."""
        return self.marks(layer).spans(kind)
