"""Extraction patterns where they stand in a text, and as clues."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from whosays.clues.finding import Texts, parse_texts, placed
from whosays.core.document import Document
from whosays.core.span import Span
from whosays.corpus.syntax import Parsed, Token
from whosays.lexicon.patterns import Extraction, extractions
from whosays.lexicon.tff import SYNTAX, Clue, Word
from whosays.lexicon.tokens import ANY_POS, spelling, word_class


class PatternInstance(NamedTuple):
    pattern: Clue
    span: Span  # of the pattern's own words
    extracted: Span  # the head of the noun phrase


@dataclass(frozen=True)
class Patterns:
    document: Document
    instances: list[PatternInstance]

    @classmethod
    def of(cls, parse: Parsed) -> "Patterns":
        instances = [
            PatternInstance(
                as_clue("pattern", found.form, pattern_words(tokens, found)),
                Span(tokens[min(found.anchors)].span.start, tokens[max(found.anchors)].span.end),
                tokens[found.slot].span,
            )
            for tokens in parse.sentences
            for found in extractions(tokens)
        ]
        return cls(parse.document, instances)

    def to_dict(self) -> dict[str, Any]:
        found = [
            {
                **placed(span, self.document),
                "pattern": str(pattern),
                **pattern.attributes,
                "extracted": placed(extracted, self.document),
            }
            for pattern, span, extracted in self.instances
        ]
        return {"id": self.document.id, "patterns": found}


def pattern_words(tokens: Sequence[Token], found: Extraction) -> tuple[Word, ...]:
    """Stems, except for participles, which read better as they are."""
    if "passive" in found.form or "gerund" in found.form:
        verb, *rest = (spelling(tokens[index].word) for index in found.anchors)
        return (Word(verb, "verb"), *map(Word, rest))
    words = [(spelling(tokens[i].lemma), word_class(tokens[i])) for i in found.anchors]
    if found.form.endswith("prep_np"):
        words[-1] = (spelling(tokens[found.anchors[-1]].word), ANY_POS)
    return tuple(Word(text, pos, pos != ANY_POS) for text, pos in words)


def as_clue(kind: str, form: str, words: tuple[Word, ...]) -> Clue:
    return Clue(kind, words, {SYNTAX: form})


def patterns(texts: Texts, *, spacy_model: str | Path | None = None) -> Iterator[Patterns]:
    """Every extraction pattern in a text or in documents. Needs no collection."""
    return map(Patterns.of, parse_texts(texts, spacy_model))
