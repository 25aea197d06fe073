"""`Collection.agree`: agreement between layers."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from whosays.agreement import corrected_layer, disagreements, units
from whosays.agreement.comparison import MOST_RATERS_IN_PAIRS, Comparison, compare
from whosays.agreement.dawid_skene import dawid_skene
from whosays.agreement.levels import LEVELS, kinds_at, notes_on, units_at
from whosays.agreement.panel import Panel, convene
from whosays.agreement.reports import BiasCorrection, Disagreement, Disagreements, Report, Tag
from whosays.agreement.spans import SpanAgreement, span_agreement
from whosays.core.errors import InputError
from whosays.core.scope import Scope
from whosays.corpus.corpus import Corpus
from whosays.corpus.layer_names import layers_called
from whosays.corpus.syntax import Parser
from whosays.store.layers import layer_sizes

Names = Sequence[str]
ALL = "all"
_EVERYTHING = Scope()


@dataclass(frozen=True)
class Agreement:
    corpus: Corpus
    parser: Parser

    def spans(
        self, layers: Names, scope: Scope = _EVERYTHING, *, kinds: Names = ()
    ) -> Report[SpanAgreement]:
        """Directional agr, for each kind of annotation."""
        panel, kinds = self._convened(layers, scope, "span", kinds)
        results = {kind: span_agreement(panel, kind) for kind in kinds}
        return panel.report(results, *notes_on(panel, "span", kinds))

    def factivity(self, layers: Names, scope: Scope = _EVERYTHING) -> Report[Comparison]:
        """Agreement on the only-factivity of shared ons: all, and those judged with certainty."""
        panel, kinds = self._convened(layers, scope, "factivity", ())

        def among(some: Names, certain: bool) -> Comparison:
            return compare(units.to_ratings(some, list(units.ons(panel, some, certain))))

        # A pair's ons are aligned apart, so that its figures do not depend on a third layer.
        results = {
            name: replace(
                among(panel.layers, certain),
                pairs=[among(two, certain).pairs[0] for two in combinations(panel.layers, 2)],
            )
            for name, certain in ((ALL, False), ("certain", True))
        }
        return panel.report(results, *notes_on(panel, "factivity", kinds))

    def documents(
        self, layers: Names, scope: Scope = _EVERYTHING, *, kinds: Names = ()
    ) -> Report[Comparison]:
        """Agreement on each label of whole documents, such as flame."""
        panel, kinds = self._convened(layers, scope, "document", kinds)
        results = {
            label: compare(units.to_ratings(panel.layers, list(units.documents(panel, label))))
            for label in kinds
        }
        return panel.report(results, *notes_on(panel, "document", kinds))

    def sentences(
        self, layers: Names, scope: Scope = _EVERYTHING, *, kinds: Names = ()
    ) -> Report[Comparison]:
        """Whether each sentence is subjective, or which of the kinds it holds."""
        panel, kinds = self._convened(layers, scope, "sentence", kinds)
        found = compare(units.to_ratings(panel.layers, list(units.sentences(panel, kinds))))
        return panel.report({ALL: found}, *notes_on(panel, "sentence", kinds))

    def words(
        self, layers: Names, scope: Scope = _EVERYTHING, *, kinds: Names = ()
    ) -> Report[Comparison]:
        """Which of the kinds each word is inside: for all words, and by part of speech."""
        panel, kinds = self._convened(layers, scope, "word", kinds)
        found = units_at(panel, self.parser, "word", kinds)
        return panel.report(_by_part(panel, found, operator.eq), *notes_on(panel, "word", kinds))

    def types(
        self,
        layers: Names,
        scope: Scope = _EVERYTHING,
        *,
        partial: bool = False,
        collapse: bool = False,
    ) -> Report[Comparison]:
        """The types of the words that layers both find subjective."""
        panel, kinds = self._convened(layers, scope, "type", ())
        found = [u for u in units_at(panel, self.parser, "type", kinds) if len(u.labels) > 1]
        found = list(map(units.collapsed, found)) if collapse else found
        results = _by_part(panel, found, units.share_a_type if partial else operator.eq)
        return panel.report(results, *notes_on(panel, "type", kinds))

    def correct(
        self,
        layers: Names,
        scope: Scope = _EVERYTHING,
        *,
        level: str = "sentence",
        kinds: Names = (),
        save: str | None = None,
    ) -> BiasCorrection:
        """Dawid and Skene's tags and biases. `save` keeps the tags as the layer corrected/NAME."""
        if level == "span":
            raise InputError("spans are not units that all layers label; correct their words")
        layer = None if save is None else corrected_layer.free_name(self.corpus.database, save)
        panel, kinds = self._convened(layers, scope, level, kinds)
        if level == "document" and len(kinds) > 1:
            raise InputError(f"correct one label at a time; give --kind {' or '.join(kinds)}")
        found = units_at(panel, self.parser, level, kinds)
        consensus = dawid_skene(units.to_ratings(panel.layers, found))
        tagged = list(zip(found, consensus.tags, strict=True))
        tags = [Tag(disagreements.place_of(u.page, u.span), *tag) for u, tag in tagged if tag]
        if layer and not tags:
            raise InputError(f"these layers share no {level} labels to save; check --level")
        if layer:
            corrected_layer.save(panel, layer, level, kinds, tagged)
        notes = [*panel.notes, *notes_on(panel, level, kinds), *consensus.notes]
        return BiasCorrection(consensus.priors, consensus.raters, tags, notes, layer)

    def disagreements(
        self, layers: Names, scope: Scope = _EVERYTHING, *, level: str = "span", kinds: Names = ()
    ) -> Disagreements:
        """Lists the disagreements, each with its sentence and what each layer says there."""
        panel, kinds = self._convened(layers, scope, level, kinds)
        found: list[Disagreement] = []
        if level == "span":
            for kind in kinds:
                found += disagreements.on_spans(panel, kind)
        elif level == "document":
            for label in kinds:
                found += disagreements.on_documents(units.documents(panel, label), label)
        else:
            listing = (
                disagreements.on_words if level in ("word", "type") else disagreements.on_units
            )
            found += listing(units_at(panel, self.parser, level, kinds))
        return Disagreements(found, [*panel.notes, *notes_on(panel, level, kinds)])

    def _convened(
        self, names: Names, scope: Scope, level: str, kinds: Names
    ) -> tuple[Panel, list[str]]:
        if level not in LEVELS:
            raise InputError(f"there is no level {level!r}; try {', '.join(LEVELS)}")
        layers = layers_called(self.corpus, names)
        if len(layers) < 2:
            marked = (n for n in layer_sizes(self.corpus.database) if not n.startswith("syntax/"))
            raise InputError(f"name two or more layers, from: {', '.join(['model', *marked])}")
        if len(layers) > MOST_RATERS_IN_PAIRS:
            raise InputError(
                f"that is {len(layers)} layers, and {MOST_RATERS_IN_PAIRS} is the most; name fewer"
            )
        panel = convene(self.corpus, layers, scope, quorum=2)
        return panel, kinds_at(panel, level, kinds)


def _by_part(
    panel: Panel, words: Sequence[units.Unit], matches: Callable[[str, str], bool]
) -> dict[str, Comparison]:
    ratings = units.to_ratings(panel.layers, words)
    parts = np.array([word.part for word in words], str)[ratings.item]
    some = {part: ratings.only(parts == part) for part in units.PARTS_OF_SPEECH.values()}
    return {name: compare(own, matches) for name, own in {ALL: ratings, **some}.items()}
