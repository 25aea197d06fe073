"""A scope's documents as a stream of parsed sentences, with or without labels."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whosays.clues.labels import FieldLabeller, Labels, LayerLabeller
from whosays.clues.tally import ClueTally
from whosays.core.errors import InputError
from whosays.core.scope import Extent, Scope
from whosays.corpus.corpus import Corpus, checked
from whosays.corpus.syntax import Parsed, Parser, Token, parsed
from whosays.lexicon.tokens import is_word
from whosays.store.selection import spread_over_time


class Marked(NamedTuple):
    """A sentence, and for each token whether it lies in something subjective."""

    document: str
    tokens: Sequence[Token]
    marks: Sequence[bool]

    def is_subjective(self, indexes: Sequence[int]) -> bool:
        return all(self.marks[index] for index in indexes)

    def count_words(self, tally: ClueTally) -> None:
        marks = [
            mark for token, mark in zip(self.tokens, self.marks, strict=True) if is_word(token)
        ]
        tally.add(sum(marks), len(marks))


class ParsedTexts:
    """Each pass reads the kept parses again, since a few million tokens would fill the memory."""

    def __init__(self, corpus: Corpus, parser: Parser, scope: Scope, depth: int | None) -> None:
        self._corpus, self._parser = corpus, parser
        self.documents, self.extent = corpus.spread(scope, None, depth)
        if not self.documents:
            notes = "".join(f" ({note.rstrip('.')})" for note in self.extent.notes)
            raise InputError(f"there is no document to read{notes}; widen the scope")

    def parses(self) -> Iterator[Parsed]:
        return parsed(self._corpus.database, self._parser, self.documents, self._corpus.progress)

    def sentences(self) -> Iterator[list[Token]]:
        for parse in self.parses():
            yield from parse.sentences


class LabelledTexts(ParsedTexts):
    def __init__(
        self,
        corpus: Corpus,
        parser: Parser,
        scope: Scope,
        depth: int | None,
        labels: Labels,
        default_unit: str,
    ) -> None:
        super().__init__(corpus, parser, scope, None)
        self._labeller = labeller = (
            FieldLabeller(corpus, labels.positive)
            if labels.positive
            else LayerLabeller(corpus, labels.against or default_unit, labels.layer)
        )
        labelled = list(filter(labeller.can_label, self.documents))
        if not labelled:
            raise InputError(f"no document in this scope has {labeller.lacking}; widen the scope")
        notes = self.extent.notes
        if left_out := self.extent.documents_matched - len(labelled):
            notes = [*notes, f"Documents left out for lack of {labeller.lacking}: {left_out:,}."]
        self.documents = spread_over_time(corpus.database, labelled, checked(depth))
        self.extent = Extent(len(labelled), len(self.documents), notes)
        self._words = ClueTally()

    def marked(self) -> Iterator[Marked]:
        self._labeller.prepare(self.documents)
        self._words = ClueTally()
        for document, sentences in self.parses():
            covered = bytearray(len(document.text))
            for span in self._labeller.subjective(document):
                start, end = (min(offset, len(covered)) for offset in span)
                covered[start:end] = b"\1" * (end - start)
            for tokens in sentences:
                sentence = Marked(document.id, tokens, [covered[t.span.start] > 0 for t in tokens])
                sentence.count_words(self._words)
                yield sentence
        if self._words.subjective in (0, self._words.frequency):
            raise InputError(
                f"{'all' if self._words.subjective else 'none'} of the text is in subjective "
                f"{self._labeller.unit} by {self._labeller.source}, and both classes are needed; "
                "add documents of the other kind, or use other labels"
            )

    @property
    def baseline(self) -> float:
        """The share of words that are in something subjective. Known after a pass."""
        return self._words.precision

    def described(self) -> dict[str, str | float]:
        return {
            "against": self._labeller.unit,
            "labels": self._labeller.source,
            "words": self._words.frequency,
            "baseline": round(self.baseline, 3),
        }
