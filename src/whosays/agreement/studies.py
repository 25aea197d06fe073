"""`Collection.study`: analyses of the subjective language in a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass

from whosays.agreement.levels import notes_on
from whosays.agreement.marks import SUBJECTIVE
from whosays.agreement.mix import Mix, mixes
from whosays.agreement.panel import MODEL, Page, Panel, convene, layers_called
from whosays.agreement.reports import Report
from whosays.agreement.vocabulary import TypeVariety, Uniqueness, type_variety, uniqueness
from whosays.answers.facets import document_values
from whosays.core.errors import InputError
from whosays.core.scheme import DOCUMENT_LABELS, MANUAL
from whosays.core.scope import UNKNOWN, Scope, as_list
from whosays.extract.syntax import Parser
from whosays.sources.reading_room import ReadingRoom
from whosays.store.layers import layer_sizes
from whosays.store.selection import check_field

_EVERYTHING = Scope()


@dataclass(frozen=True)
class Studies:
    """With no layer named, each studies the one that came with MPQA, or else the model's."""

    room: ReadingRoom
    parser: Parser

    def unique(
        self,
        layers: Sequence[str] = (),
        scope: Scope = _EVERYTHING,
        *,
        kind: str = SUBJECTIVE,
        depth: int | None = None,
    ) -> Report[Uniqueness]:
        """The share of words that appear once, and of all words, inside subjective elements."""
        panel = self._convened(layers, scope, depth)
        panel.checked([kind])
        results = uniqueness(panel.words(self.parser), panel.layers, kind)
        return panel.report(results, *notes_on(panel, "word", [kind]))

    def types(
        self,
        layers: Sequence[str] = (),
        scope: Scope = _EVERYTHING,
        *,
        kind: str = SUBJECTIVE,
        depth: int | None = None,
    ) -> Report[TypeVariety]:
        """The words that are used in subjective elements of more than one type."""
        panel = self._convened(layers, scope, depth)
        panel.checked([kind])
        results = {
            layer: type_variety(panel.words(self.parser), layer, kind) for layer in panel.layers
        }
        return panel.report(results, *notes_on(panel, "word", [kind]))

    def mix(
        self,
        layer: str | None = None,
        scope: Scope = _EVERYTHING,
        *,
        by: str = "opinion-piece",
        labels_from: str | None = None,
        depth: int | None = None,
    ) -> Report[Mix]:
        """Subjective sentences by a label of documents, or by one of their fields."""
        if by not in DOCUMENT_LABELS:
            check_field(self.room.database, by, DOCUMENT_LABELS)
        if labels_from and by not in DOCUMENT_LABELS:
            raise InputError(f"{by!r} is a field, and no layer's label; leave out --labels-from")
        sentences_from = self._one(layer or self._usual_layer())
        judge = self._one(labels_from) if labels_from else sentences_from
        panel = self._convened([sentences_from, judge], scope, depth)

        def kinds(page: Page) -> list[str]:
            if by not in DOCUMENT_LABELS:
                return [value for value in document_values(page.document, by) if value != UNKNOWN]
            label = page.markings[judge].labels.get(by)
            return [] if label is None else [by if label == "true" else f"not {by}"]

        known = [page for page in panel.pages if kinds(page)]
        if panel.pages and not known:
            raise InputError(
                f"none of these documents has {by!r}; name a field with --by, "
                "or for a label, the layer that has it, such as --labels-from model"
            )
        unknown = len(panel.pages) - len(known)
        notes = [f"Documents left out, since they have no {by!r}: {unknown:,}."] if unknown else []
        results = mixes((kinds(page), page.subjective(sentences_from)) for page in known)
        return Report(panel.layers, len(known), results, panel.notes + notes)

    def _usual_layer(self) -> str:
        layers = layer_sizes(self.room.database)
        return "manual" if any(name.startswith(f"{MANUAL}gateman") for name in layers) else MODEL

    def _one(self, name: str) -> str:
        first, *others = layers_called(self.room, [name])
        if others:
            raise InputError(f"{name!r} fits several layers; name one, such as {first}")
        return first

    def _convened(self, names: Sequence[str], scope: Scope, depth: int | None) -> Panel:
        layers = layers_called(self.room, as_list(names) or [self._usual_layer()])
        return convene(self.room, layers, scope, len(layers), depth)
