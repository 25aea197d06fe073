"""`Collection.clues`: matching, learning and evaluating on a collection."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from whosays.clues import defaults
from whosays.clues.autoslog import rank_patterns
from whosays.clues.bootstrapping import METHODS, Lexicon, Review
from whosays.clues.collocations import Stream
from whosays.clues.corpus import LabelledTexts, ParsedTexts
from whosays.clues.defaults import DEPTH, ELEMENTS, SENTENCES, TOP
from whosays.clues.evaluation import Evaluation, ListScore
from whosays.clues.finding import ClueLists, KeptMatches, clue_lists, unique_for
from whosays.clues.labels import Labels
from whosays.clues.learned import Finding, Learned
from whosays.clues.noun_graph import NounGraph
from whosays.clues.pattern_instances import Patterns
from whosays.clues.seeds import SEEDS, seed_words
from whosays.clues.selection import Selection
from whosays.clues.similarity import TripleCounts, triples
from whosays.clues.splits import split
from whosays.core.errors import InputError
from whosays.core.progress import silent, watched
from whosays.core.scope import Scope, as_list
from whosays.corpus.corpus import Corpus
from whosays.corpus.syntax import Parser
from whosays.lexicon.tff import Clue, Word
from whosays.lexicon.tokens import spelling, unique_words
from whosays.store.layers import has_layer, put_layer

log = logging.getLogger(__name__)
_ALL, _BEST = Scope(), Labels()


@dataclass(frozen=True)
class Clues:
    _corpus: Corpus
    _parser: Parser

    @property
    def _path(self) -> Path:
        return self._corpus.database.path

    def match(self, clues: ClueLists, scope: Scope = _ALL) -> KeptMatches:
        """Keeps each list's matches as a layer."""
        lists, parsed = clue_lists(clues), self._whole(scope)
        unique, database = unique_for(lists, parsed.sentences()), self._corpus.database
        layers = {one.name: one.layer(unique) for one in lists}
        for parse in parsed.parses():
            with database.cache_transaction():
                for one in lists:
                    place = database, parse.document.id, layers[one.name]
                    if not has_layer(*place):
                        put_layer(*place, one.annotations(parse, unique))
        return KeptMatches(layers, parsed.documents, database)

    def patterns(self, scope: Scope = _ALL) -> Iterator[Patterns]:
        return map(Patterns.of, self._whole(scope).parses())

    def _whole(self, scope: Scope) -> ParsedTexts:
        """Parses the scope, for results that come by the document and have no place for notes."""
        parsed = ParsedTexts(self._corpus, self._parser, scope, None)
        for note in parsed.extent.notes:
            log.warning(note)
        return parsed

    def evaluate(
        self,
        clues: ClueLists,
        scope: Scope = _ALL,
        labels: Labels = _BEST,
        *,
        by: str | None = None,
        depth: int | None = DEPTH,
    ) -> Evaluation:
        _check_choice("by", by, defaults.BREAKDOWNS)
        lists = clue_lists(clues)
        parsed = LabelledTexts(self._corpus, self._parser, scope, depth, labels, SENTENCES)
        unique, scores = (
            unique_for(lists, parsed.sentences()),
            [ListScore(one, by) for one in lists],
        )
        for sentence in parsed.marked():
            for score in scores:
                score.add(sentence, unique)
        return Evaluation(scores, parsed.baseline, parsed.extent, parsed.described())

    def autoslog(
        self,
        scope: Scope = _ALL,
        labels: Labels = _BEST,
        *,
        min_score: float = 0,
        min_precision: float = 0,
        top: int | None = TOP,
        depth: int | None = DEPTH,
    ) -> Learned:
        parsed = LabelledTexts(self._corpus, self._parser, scope, depth, labels, SENTENCES)
        findings = rank_patterns(parsed.marked(), min_score, min_precision)
        return Learned(self._path, "AutoSlog-TS", findings, parsed.extent, parsed.described()).top(
            top
        )

    def bootstrap(
        self,
        method: str,
        scope: Scope = _ALL,
        *,
        seeds: Sequence[str] = SEEDS,
        rounds: int = defaults.ROUNDS,
        min_count: int = 1,
        review: Review | None = None,
        depth: int | None = DEPTH,
    ) -> Learned:
        """Nouns by "basilisk", or nouns and then patterns by "metaboot"."""
        _check_choice("method", method, list(METHODS))
        (name, step), words = METHODS[method], seed_words(as_list(seeds))
        parsed = ParsedTexts(self._corpus, self._parser, scope, depth)
        lexicon = Lexicon(NounGraph(parsed.sentences()), words, min_count)
        counter = watched(
            range(rounds), "Rounds", rounds, silent if review else self._corpus.progress
        )
        lexicon.grow(f"{method}_noun", step, counter, review)
        patterns = lexicon.pattern_findings("metaboot_pattern") if method == "metaboot" else []
        return Learned(
            self._path, name, lexicon.findings + patterns, parsed.extent, lexicon.described()
        )

    def similar(
        self,
        word: str,
        scope: Scope = _ALL,
        *,
        pos: str | None = None,
        top: int | None = defaults.SIMILAR_WORDS,
        depth: int | None = DEPTH,
    ) -> Learned:
        _check_choice("pos", pos, defaults.CLASSES)
        parsed, counts = ParsedTexts(self._corpus, self._parser, scope, depth), TripleCounts()
        for tokens in parsed.sentences():
            for triple in triples(tokens):
                counts.add(*triple)
        findings = counts.similar_to(spelling(word.strip()), pos, top)
        return Learned(
            self._path, "Lin's similarity", findings, parsed.extent, {"word": word.strip()}
        )

    def select(
        self,
        pos: str,
        scope: Scope = _ALL,
        labels: Labels = _BEST,
        *,
        sets: int = defaults.SETS,
        split_by: str | None = None,
        min_precision: float | None = None,
        min_frequency: int = defaults.MIN_VALIDATION_FREQUENCY,
        depth: int | None = DEPTH,
    ) -> Learned:
        """Adjectives ("adj") or verbs ("verb"), with the result on each test set."""
        _check_choice("pos", pos, ("adj", "verb"))
        parsed = LabelledTexts(self._corpus, self._parser, scope, depth, labels, SENTENCES)
        parts = split(self._corpus.database, parsed.documents, sets, split_by)
        findings, results = Selection(parsed.marked(), parts, pos).run(min_precision, min_frequency)
        details = {**parsed.described(), "sets": results}
        return Learned(
            self._path, "selection by Lin's similarity", findings, parsed.extent, details
        )

    def collocations(
        self,
        scope: Scope = _ALL,
        labels: Labels = _BEST,
        *,
        unique_slots: bool = False,
        min_precision: float | None = None,
        min_count: int = defaults.MIN_COLLOCATION_COUNT,
        top: int | None = TOP,
        depth: int | None = DEPTH,
    ) -> Learned:
        parsed = LabelledTexts(self._corpus, self._parser, scope, depth, labels, ELEMENTS)
        findings = Stream(parsed.marked()).collocations(unique_slots, min_precision, min_count)
        return Learned(self._path, "collocations", findings, parsed.extent, parsed.described()).top(
            top
        )

    def unique(self, scope: Scope = _ALL, *, depth: int | None = DEPTH) -> Learned:
        parsed = ParsedTexts(self._corpus, self._parser, scope, depth)
        words = sorted(unique_words(parsed.sentences()), key=lambda w: (not w.isalpha(), w))
        findings = [Finding(Clue("unique", (Word(word),)), {}) for word in words]
        return Learned(self._path, "unique words", findings, parsed.extent)


def _check_choice(name: str, value: str | None, choices: Sequence[str]) -> None:
    if value is not None and value not in choices:
        raise InputError(f"{name} cannot be {value!r}; use {', '.join(choices)}")
