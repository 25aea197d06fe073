"""`Collection.clues`: matching, learning and evaluating on a collection."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from whosays.clues import bootstrapping, defaults
from whosays.clues.autoslog import rank_patterns
from whosays.clues.bootstrapping import Lexicon, Review, Step
from whosays.clues.collocations import Stream
from whosays.clues.corpus import Corpus, LabelledCorpus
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
from whosays.extract.syntax import Parser
from whosays.lexicon.tff import Clue, Word
from whosays.lexicon.tokens import spelling, unique_words
from whosays.sources.reading_room import ReadingRoom
from whosays.store.layers import has_layer, put_layer

_ALL, _BEST = Scope(), Labels()


@dataclass(frozen=True)
class Clues:
    _room: ReadingRoom
    _parser: Parser

    def match(self, clues: ClueLists, scope: Scope = _ALL) -> KeptMatches:
        """Keeps each list's matches as a layer."""
        lists, corpus = clue_lists(clues), Corpus(self._room, self._parser, scope, None)
        unique, database = unique_for(lists, corpus.sentences()), self._room.database
        layers = {one.name: one.layer(unique) for one in lists}
        for parse in corpus.parses():
            with database.transaction():
                for one in lists:
                    place = database, parse.document.id, layers[one.name]
                    if not has_layer(*place):
                        put_layer(*place, one.annotations(parse, unique))
        return KeptMatches(layers, corpus.documents, database)

    def patterns(self, scope: Scope = _ALL) -> Iterator[Patterns]:
        return map(Patterns.of, Corpus(self._room, self._parser, scope, None).parses())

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
        corpus = LabelledCorpus(self._room, self._parser, scope, depth, labels, SENTENCES)
        unique, scores = (
            unique_for(lists, corpus.sentences()),
            [ListScore(one, by) for one in lists],
        )
        for sentence in corpus.marked():
            for score in scores:
                score.add(sentence, unique)
        return Evaluation(scores, corpus.baseline, corpus.extent, corpus.described())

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
        corpus = LabelledCorpus(self._room, self._parser, scope, depth, labels, SENTENCES)
        findings = rank_patterns(corpus.marked(), min_score, min_precision)
        return Learned("AutoSlog-TS", findings, corpus.extent, corpus.described()).top(top)

    def basilisk(
        self,
        scope: Scope = _ALL,
        *,
        seeds: Sequence[str] = SEEDS,
        rounds: int = defaults.ROUNDS,
        min_count: int = 1,
        review: Review | None = None,
        depth: int | None = DEPTH,
    ) -> Learned:
        corpus = Corpus(self._room, self._parser, scope, depth)
        step = bootstrapping.basilisk
        lexicon = self._grown(corpus, seeds, min_count, "basilisk_noun", step, rounds, review)
        return Learned("Basilisk", lexicon.findings, corpus.extent, lexicon.described())

    def metaboot(
        self,
        scope: Scope = _ALL,
        *,
        seeds: Sequence[str] = SEEDS,
        rounds: int = defaults.ROUNDS,
        min_count: int = 1,
        review: Review | None = None,
        depth: int | None = DEPTH,
    ) -> Learned:
        """The nouns, then the patterns."""
        corpus = Corpus(self._room, self._parser, scope, depth)
        step = bootstrapping.meta_bootstrapping
        lexicon = self._grown(corpus, seeds, min_count, "metaboot_noun", step, rounds, review)
        findings = lexicon.findings + lexicon.pattern_findings("metaboot_pattern")
        return Learned("meta-bootstrapping", findings, corpus.extent, lexicon.described())

    def _grown(
        self,
        corpus: Corpus,
        seeds: Sequence[str],
        min_count: int,
        kind: str,
        step: Step,
        rounds: int,
        review: Review | None,
    ) -> Lexicon:
        words = seed_words(as_list(seeds))
        lexicon = Lexicon(NounGraph(corpus.sentences()), words, min_count)
        progress = silent if review else self._room.progress
        lexicon.grow(kind, step, watched(range(rounds), "Rounds", rounds, progress), review)
        return lexicon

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
        corpus, counts = Corpus(self._room, self._parser, scope, depth), TripleCounts()
        for tokens in corpus.sentences():
            for triple in triples(tokens):
                counts.add(*triple)
        findings = counts.similar_to(spelling(word.strip()), pos, top)
        return Learned("Lin's similarity", findings, corpus.extent, {"word": word.strip()})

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
        corpus = LabelledCorpus(self._room, self._parser, scope, depth, labels, SENTENCES)
        parts = split(self._room.database, corpus.documents, sets, split_by)
        findings, results = Selection(corpus.marked(), parts, pos).run(min_precision, min_frequency)
        details = {**corpus.described(), "sets": results}
        return Learned("selection by Lin's similarity", findings, corpus.extent, details)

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
        corpus = LabelledCorpus(self._room, self._parser, scope, depth, labels, ELEMENTS)
        findings = Stream(corpus.marked()).collocations(unique_slots, min_precision, min_count)
        return Learned("collocations", findings, corpus.extent, corpus.described()).top(top)

    def unique(self, scope: Scope = _ALL, *, depth: int | None = DEPTH) -> Learned:
        corpus = Corpus(self._room, self._parser, scope, depth)
        words = sorted(unique_words(corpus.sentences()), key=lambda w: (not w.isalpha(), w))
        findings = [Finding(Clue("unique", (Word(word),)), {}) for word in words]
        return Learned("unique words", findings, corpus.extent)


def _check_choice(name: str, value: str | None, choices: Sequence[str]) -> None:
    if value is not None and value not in choices:
        raise InputError(f"{name} cannot be {value!r}; use {', '.join(choices)}")
