"""The layers that are compared, over the documents that they share."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from whosays.agreement.reports import Part, Report
from whosays.annotation.layer_reading import marking
from whosays.annotation.marks import GROUPS, ON, SENTENCE, SUBJECTIVE, Marking, kinds_in
from whosays.annotation.overlap import touched
from whosays.core.analysis import EXPRESSIVE
from whosays.core.document import Document
from whosays.core.errors import InputError
from whosays.core.progress import silent, watched
from whosays.core.scheme import FLAME_ELEMENT, MPQA
from whosays.core.scope import Extent, Scope, as_list
from whosays.core.span import Span, places
from whosays.corpus import analyzing
from whosays.corpus.corpus import NOT_ANALYZED, Corpus, checked
from whosays.corpus.syntax import Parser, Token, parsed
from whosays.pipeline.sentences import split_sentences
from whosays.store.documents import get_documents
from whosays.store.layers import get_layer, has_layer
from whosays.store.selection import spread_over_time

_WORTH_WATCHING = 200  # documents
_SEEN = (
    "The bundled frame model was trained on part of MPQA. Its figures hold only if these "
    "documents are outside that part, as the dev list's are."
)


@dataclass(frozen=True)
class MarkedPage:
    """A layer that lacks the document has no marking. That is not the same as marking nothing."""

    document: Document
    markings: dict[str, Marking]

    @cached_property
    def sentences(self) -> list[Span]:
        return split_sentences(self.document.text)

    @property
    def suggested(self) -> list[str]:
        return [layer for layer, own in self.markings.items() if own.is_suggested]

    def context(self, span: Span) -> Span:
        """The sentences that it overlaps."""
        around = [span, *(self.sentences[index] for index in places(self.sentences, span))]
        return Span(min(one.start for one in around), max(one.end for one in around))

    def subjective(self, layer: str) -> list[bool]:
        """Whether the layer has each sentence as subjective."""
        found = touched(self.sentences, self.markings[layer].subjective or [])
        return [index in found for index in range(len(self.sentences))]

    def judging(self, kinds: Sequence[str]) -> dict[str, Marking]:
        """The markings of those who looked for these kinds."""
        sought = kinds_in(",".join(kinds))
        return {layer: m for layer, m in self.markings.items() if m.unjudged.isdisjoint(sought)}


class PageWords(NamedTuple):
    page: MarkedPage
    tokens: list[Token]  # without punctuation


@dataclass(frozen=True)
class Panel:
    corpus: Corpus
    layers: list[str]
    pages: list[MarkedPage]
    notes: list[str]

    def report(self, results: dict[str, Part], *notes: str) -> Report[Part]:
        return Report(self.layers, len(self.pages), results, [*self.notes, *notes])

    def words(self, parser: Parser) -> Iterator[PageWords]:
        identifiers = [page.document.id for page in self.pages]
        parses = parsed(self.corpus.database, parser, identifiers, self.corpus.progress)
        for page, parse in zip(self.pages, parses, strict=True):
            tokens = (token for sentence in parse.sentences for token in sentence)
            yield PageWords(page, [token for token in tokens if any(map(str.isalnum, token.word))])

    @cached_property
    def _kinds(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {layer: set() for layer in self.layers}
        for page in self.pages:
            for layer, marked in page.markings.items():
                found[layer].update(mark.kind for mark in marked.marks)
        return found

    def lacking(self, kind: str) -> list[str]:
        """The layers that have no mark of this kind."""
        return [layer for layer, own in self._kinds.items() if own.isdisjoint(kinds_in(kind))]

    def speaks_two_schemes(self) -> bool:
        """Whether two layers both mark something, and have no kind in common."""
        return any(a.isdisjoint(b) for a, b in combinations(filter(None, self._kinds.values()), 2))

    def checked(self, kinds: Sequence[str]) -> list[str]:
        present = set().union(*self._kinds.values())
        known = {*present, *GROUPS, *GROUPS[SUBJECTIVE], *GROUPS[ON]}
        for name in (name.strip() for kind in as_list(kinds) for name in kind.split(",")):
            if self.pages and name not in known:
                raise InputError(
                    f"these layers mark no {name!r}; try {', '.join(sorted(present)) or 'others'}"
                )
        return list(dict.fromkeys(as_list(kinds)))

    def usual_kinds(self) -> list[str]:
        """The two papers' kinds that some layer marks, and any other that two layers mark."""
        ours = [ON, EXPRESSIVE, SUBJECTIVE, FLAME_ELEMENT]
        users = Counter(kind for own in self._kinds.values() for kind in own)
        others = sorted(users.keys() - kinds_in(",".join(ours)) - {SENTENCE})
        marked = [kind for kind in ours if self.lacking(kind) != self.layers]
        return marked + [kind for kind in others if users[kind] > 1 or not marked]


def notes_on_training(layers: Sequence[str | None]) -> list[str]:
    """The warning to show wherever the frame model is set against these layers."""
    return [_SEEN] if any(layer and layer.startswith(MPQA) for layer in layers) else []


def convene(
    corpus: Corpus, layers: list[str], scope: Scope, quorum: int, depth: int | None = None
) -> Panel:
    pages, extent = marked_pages(corpus, layers, scope, quorum, depth)
    read, shared, notes = extent.documents_read, extent.documents_matched, extent.notes
    part = [f"Read {read:,} of {shared:,} documents, spread over time."] if read < shared else []
    held = list(pages)
    led = notes_on_suggestions(layer for page in held for layer in page.suggested)
    return Panel(corpus, layers, held, notes + part + led)


def marked_pages(
    corpus: Corpus, layers: Sequence[str], scope: Scope, quorum: int, depth: int | None
) -> tuple[Iterator[MarkedPage], Extent]:
    """Takes the documents that `quorum` of the layers cover. The model's covers every one."""
    database, model = corpus.database, corpus.analyzer.layer
    matching = corpus.matching(scope, None)
    # People may annotate a language that the model cannot read.
    readable, notes = corpus.readable(matching if model in layers else [], scope, None)
    matching = readable if model in layers else matching
    covering = {
        name: [layer for layer in layers if layer == model or has_layer(database, name, layer)]
        for name in matching
    }
    shared = [name for name, own in covering.items() if len(own) >= quorum]
    chosen = shared if depth is None else spread_over_time(database, shared, checked(depth))
    if left_out := len(matching) - len(shared):
        reason = "too few of the layers cover" if quorum > 1 else "the layer does not cover"
        notes.append(f"Documents left out, since {reason} them: {left_out:,}.")
    if model in layers:
        notes += notes_on_training(layers)
        failed = analyzing.annotate(database, corpus.analyzer, chosen, corpus.progress).failures
        chosen = [name for name in chosen if name not in failed]
        shared = [name for name in shared if name not in failed]
        notes += [NOT_ANALYZED.format(len(failed))] if failed else []

    def page(document: Document) -> MarkedPage:
        kept = ((layer, get_layer(database, document.id, layer)) for layer in covering[document.id])
        return MarkedPage(
            document, {layer: marking(document, layer, own or []) for layer, own in kept}
        )

    progress = corpus.progress if len(chosen) > _WORTH_WATCHING else silent
    documents = watched(get_documents(database, chosen), "Reading", len(chosen), progress)
    return map(page, documents), Extent(len(shared), len(chosen), notes)


def notes_on_suggestions(layers: Iterable[str]) -> list[str]:
    """Takes a layer's name once for each document that a person began from suggestions."""
    return [
        f"Documents that {layer} began from the model's suggestions, which raises agreement: {n:,}."
        for layer, n in Counter(layers).items()
    ]
