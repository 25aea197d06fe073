"""Gathers the documents that a summary or a profile needs."""

from dataclasses import replace
from difflib import get_close_matches

from whosays.core.errors import InputError
from whosays.core.mention import PERSON
from whosays.core.scope import Scope
from whosays.corpus.corpus import Corpus
from whosays.corpus.layer_names import layer_called
from whosays.corpus.source_lookup import speaker_query
from whosays.corpus.source_queries import covered, covered_for
from whosays.corpus.stored_layers import read_layer
from whosays.models.attitude_model import AttitudeModel
from whosays.sources.matching import sources_meant
from whosays.sources.naming import ambiguous
from whosays.store.documents import all_outlets
from whosays.store.layers import lacking
from whosays.store.statements import speaker_counts, writers_of
from whosays.summaries.comparison import agreement
from whosays.summaries.profile import Profiled
from whosays.summaries.remarks import study
from whosays.summaries.summary import Summary, Tailoring, summarize

_AT_A_TIME = 100  # documents


def summary_of(
    corpus: Corpus,
    model: AttitudeModel,
    scope: Scope,
    depth: int | None,
    layer: str | None,
    tailoring: Tailoring,
) -> Summary:
    if tailoring.span and len(scope.documents) != 1:
        raise InputError("a span lies in one document; name that one alone")
    notes = []
    layer = corpus.analyzer.layer if layer is None else layer_called(corpus, layer)
    if layer != corpus.analyzer.layer:
        everything = corpus.matching(scope, None)
        uncovered = set(lacking(corpus.database, everything, layer))
        having = [name for name in everything if name not in uncovered]
        if not having:
            raise InputError(f"none of these documents has the layer {layer}; choose others")
        if uncovered:
            notes.append(f"Left out for lacking the layer {layer}: {len(uncovered)}.")
        scope = replace(scope, documents=having)
    chosen, extent = corpus.spread(scope, None, depth)
    if layer == corpus.analyzer.layer:
        chosen, extent = corpus.analyzed(chosen, extent)
    # The index links the model's documents. Those of another layer are linked with each other.
    size = _AT_A_TIME if layer == corpus.analyzer.layer else max(1, len(chosen))
    studies = (
        study(
            corpus,
            model,
            list(read_layer(corpus.database, chosen[start : start + size], layer)),
            layer,
        )
        for start in range(0, len(chosen), size)
    )
    return summarize(studies, tailoring, replace(extent, notes=extent.notes + notes))


def summary_score(
    corpus: Corpus,
    model: AttitudeModel,
    scope: Scope,
    depth: int | None,
    layer: str,
    tailoring: Tailoring,
) -> dict[str, float]:
    manual = summary_of(corpus, model, scope, depth, layer, tailoring)
    same = Scope(documents=[document.id for document in manual.documents])
    automatic = summary_of(corpus, model, same, None, None, tailoring)
    if 0 < len(automatic.documents) < len(manual.documents):  # the analyzer failed on the others
        same = Scope(documents=[document.id for document in automatic.documents])
        manual = summary_of(corpus, model, same, None, layer, tailoring)
    return {"documents": len(manual.documents), **agreement(automatic, manual)}


def profiled_source(corpus: Corpus, name: str, scope: Scope, depth: int | None) -> Profiled:
    """Of one source, a user's group, or a country's sources."""
    extent = covered_for(corpus, scope, [name], depth)
    stored = corpus.sources()
    with corpus.database.snapshot():
        if not (meant := set(filter(stored.speaks, sources_meant(stored, name)))):
            if silent := stored.called(name):
                raise InputError(f"{silent[0].name} is named in the documents, and never speaks")
            raise stored.unknown(name)
        query = speaker_query(stored, scope)
        query = replace(query, sources=sorted(map(stored.number, meant)))
        heard = stored.numbered(number for number, *_ in speaker_counts(corpus.database, query))
        if not heard:
            raise InputError(f"{name} does not speak in the analyzed documents of this scope")
        namesakes = [source for source in stored.called(name) if source in heard.values()]
        if len(namesakes) > 1 and all(source.kind == PERSON for source in namesakes):
            raise ambiguous(namesakes, name)
        title = (
            heard[min(heard)].name if len(meant) == 1 or namesakes == [*heard.values()] else name
        )
        return Profiled(title, replace(query, sources=list(heard)), extent)


def profiled_outlet(corpus: Corpus, outlet: str, scope: Scope, depth: int | None) -> Profiled:
    """Of an outlet's own voice: what its writers say, not those whom they quote."""
    scope = replace(scope, where={**scope.where, "outlet": [outlet]})
    _, extent = covered(corpus, scope, None, depth)
    if not extent.documents_matched:
        near = ", ".join(get_close_matches(outlet, all_outlets(corpus.database), 4, 0.3)) or "none"
        raise InputError(
            f"no document in this scope is from {outlet!r}; the nearest outlets: {near}"
        )
    stored = corpus.sources()
    with corpus.database.snapshot():
        query = speaker_query(stored, scope)
        writers = writers_of(corpus.database, query.documents or ())
        return Profiled(outlet, replace(query, sources=writers), extent)
