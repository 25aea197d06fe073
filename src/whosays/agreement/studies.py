"""`Collection.study`: analyses of the subjective language in a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from whosays.agreement.levels import notes_on
from whosays.agreement.mix import Mix, mixes
from whosays.agreement.panel import Panel, convene
from whosays.agreement.reports import Report
from whosays.agreement.vocabulary import (
    TypeVariety,
    Uniqueness,
    common_words,
    type_variety,
    uniqueness,
)
from whosays.annotation.marks import SUBJECTIVE
from whosays.core.errors import InputError
from whosays.core.scheme import DOCUMENT_LABELS, MODEL, MPQA
from whosays.core.scope import UNKNOWN, Scope, as_list
from whosays.corpus.corpus import Corpus
from whosays.corpus.layer_names import layer_called, layers_called
from whosays.corpus.syntax import Parser
from whosays.store.documents import get_documents
from whosays.store.fields import document_values
from whosays.store.layers import layer_sizes
from whosays.store.selection import check_field

_EVERYTHING = Scope()


@dataclass(frozen=True)
class Studies:
    """Studies of a corpus. The default layer is the one that came with MPQA, else the model's."""

    corpus: Corpus
    parser: Parser

    def unique(
        self,
        layers: Sequence[str] = (),
        scope: Scope = _EVERYTHING,
        *,
        kind: str = SUBJECTIVE,
        without_names: bool = False,
        depth: int | None = None,
    ) -> Report[Uniqueness]:
        """The share of words that appear once, and of all words, inside subjective elements."""
        panel = self._convened(layers, scope, depth)
        panel.checked([kind])
        words = panel.words(self.parser)
        results = uniqueness(
            map(common_words, words) if without_names else words, panel.layers, kind
        )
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
        source = layer_called(self.corpus, layer or self._usual_layer())
        if by in DOCUMENT_LABELS:
            judge = layer_called(self.corpus, labels_from) if labels_from else source
            panel = self._convened([source, judge], scope, depth)
            labels = {page.document.id: page.markings[judge].labels.get(by) for page in panel.pages}
            names = {"true": [by], "false": [f"not {by}"]}
            kinds = {document: names.get(label or "", []) for document, label in labels.items()}
            known = _known(kinds, by)
        elif labels_from:
            raise InputError(f"{by!r} is a field, and no layer's label; leave out --labels-from")
        else:
            kinds = self._field(by, scope)
            known = _known(kinds, by)
            panel = self._convened([source], replace(scope, documents=known), depth)
        pages = [page for page in panel.pages if kinds[page.document.id]]
        results = mixes((kinds[page.document.id], page.subjective(source)) for page in pages)
        unknown = len(kinds) - len(known)
        notes = [f"Documents left out, since they have no {by!r}: {unknown:,}."] if unknown else []
        return Report(panel.layers, len(pages), results, notes + panel.notes)

    def _field(self, name: str, scope: Scope) -> dict[str, list[str]]:
        """Each document's values."""
        check_field(self.corpus.database, name, DOCUMENT_LABELS)
        return {
            document.id: [value for value in document_values(document, name) if value != UNKNOWN]
            for document in get_documents(self.corpus.database, self.corpus.matching(scope, None))
        }

    def _usual_layer(self) -> str:
        layers = layer_sizes(self.corpus.database)
        return "manual" if any(name.startswith(MPQA) for name in layers) else MODEL

    def _convened(self, names: Sequence[str], scope: Scope, depth: int | None) -> Panel:
        layers = layers_called(self.corpus, as_list(names) or [self._usual_layer()])
        return convene(self.corpus, layers, scope, len(layers), depth)


def _known(kinds: dict[str, list[str]], by: str) -> list[str]:
    known = [document for document, own in kinds.items() if own]
    if not known:
        raise InputError(
            f"no document here has {by!r}; name a field with --by, "
            "or for a label, a layer that has it, such as --labels-from model"
        )
    return known
