"""Clues where they stand in a text."""

import hashlib
import logging
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from whosays.core.document import Annotation, Document
from whosays.core.errors import InputError
from whosays.core.span import Span
from whosays.corpus.syntax import DEFAULT_MODEL, Parsed, Parser, Token
from whosays.formats.records import check_text
from whosays.lexicon.matching import Matcher
from whosays.lexicon.tff import Clue, load_clues
from whosays.lexicon.tokens import unique_words
from whosays.store.database import Database
from whosays.store.documents import get_documents
from whosays.store.layers import get_layer

log = logging.getLogger(__name__)
# A TFF file or a bundled list's name, several of those, or the clues themselves by a name.
ClueLists = str | Path | Sequence[str | Path] | Mapping[str, Sequence[Clue]]
Texts = str | Iterable[Document]

_ENOUGH_FOR_UNIQUE = 2_000  # as in some 20,000 words of news
_parser = cache(Parser)


class ClueList:
    def __init__(self, name: str, clues: Sequence[Clue]) -> None:
        self.name, self.clues, self.matcher = name, clues, Matcher(clues)

    def layer(self, unique: Iterable[str]) -> str:
        """A changed list gets a layer of its own, as a changed model does."""
        content = [repr(self.clues), *(sorted(unique) if self.matcher.needs_unique_words else ())]
        fingerprint = hashlib.sha256(" ".join(content).encode()).hexdigest()[:8]
        return f"clues/{Path(self.name).name.removesuffix('.tff')}-{fingerprint}"

    def annotations(self, parse: Parsed, unique: Container[str]) -> list[Annotation]:
        """Each has its clue's type for a kind, and its attributes for features."""
        found = (one for tokens in parse.sentences for one in self.matcher.matches(tokens, unique))
        return [
            Annotation(str(number), clue.type, span, {**clue.attributes, "clue": str(clue)})
            for number, (clue, span, _) in enumerate(found, 1)
        ]


def clue_lists(given: ClueLists) -> list[ClueList]:
    if not isinstance(given, Mapping):
        sources = [given] if isinstance(given, str | Path) else given
        given = {str(source): load_clues(source) for source in sources}
    if not given:
        raise InputError("no list of clues was given; name a TFF file or a bundled list")
    return [ClueList(name, clues) for name, clues in given.items()]


def unique_for(lists: Sequence[ClueList], sentences: Iterable[Sequence[Token]]) -> frozenset[str]:
    """Reads the sentences only if some clue has a slot for a unique word."""
    if not any(one.matcher.needs_unique_words for one in lists):
        return frozenset()
    unique = unique_words(sentences)
    if len(unique) < _ENOUGH_FOR_UNIQUE:
        log.warning("In so little text even common words are unique, and so fill UNIQUE_WD.")
    return unique


@dataclass(frozen=True)
class Matches:
    document: Document
    by_list: Mapping[str, list[Annotation]]

    def to_dict(self) -> dict[str, Any]:
        found = [
            {
                **placed(one.span, self.document),
                "type": one.kind,
                "clue": one.features["clue"],
                "list": name,
                "attributes": {key: value for key, value in one.features.items() if key != "clue"},
            }
            for name, annotations in self.by_list.items()
            for one in annotations
        ]
        return {"id": self.document.id, "matches": sorted(found, key=lambda one: one["start"])}


@dataclass(frozen=True)
class KeptMatches:
    """The layers that matching left in a collection. Iterate for each document's matches."""

    layers: Mapping[str, str]  # by the name of the list
    documents: Sequence[str]
    _database: Database

    def __iter__(self) -> Iterator[Matches]:
        for document in get_documents(self._database, self.documents):
            by_list = {
                name: get_layer(self._database, document.id, layer) or []
                for name, layer in self.layers.items()
            }
            yield Matches(document, by_list)


def placed(span: Span, document: Document) -> dict[str, Any]:
    return {**span._asdict(), "text": span.of(document.text)}


def match(
    texts: Texts, clues: ClueLists, *, spacy_model: str | Path | None = None
) -> Iterator[Matches]:
    """The clues in a text or in documents. Needs no collection."""
    lists = clue_lists(clues)
    parses: Iterable[Parsed] = parse_texts(texts, spacy_model)
    if any(one.matcher.needs_unique_words for one in lists):
        parses = list(parses)
    unique = unique_for(lists, (tokens for parse in parses for tokens in parse.sentences))
    return (
        Matches(parse.document, {one.name: one.annotations(parse, unique) for one in lists})
        for parse in parses
    )


def parse_texts(texts: Texts, spacy_model: str | Path | None) -> Iterator[Parsed]:
    if isinstance(texts, str):
        check_text(texts, "clues")
        texts = [Document("text", texts)]
    parser = _parser(spacy_model or DEFAULT_MODEL)
    return (Parsed(document, parser.parse(document.text)) for document in texts)
