"""Gathers the documents that a summary or a profile needs."""

from dataclasses import replace
from difflib import get_close_matches

from whosays.core.analysis import WRITER
from whosays.core.errors import InputError
from whosays.core.scope import Scope
from whosays.corpus.corpus import Corpus
from whosays.corpus.layer_names import layer_called
from whosays.corpus.source_lookup import spellings, unknown_source
from whosays.corpus.stored_layers import read_layer
from whosays.pipeline.mentions import PERSON
from whosays.sources.listing import heard_in
from whosays.sources.matching import sources_meant
from whosays.store.layers import lacking
from whosays.store.selection import spread_over_time
from whosays.summaries.comparison import agreement
from whosays.summaries.profile import Profile, build_profile
from whosays.summaries.remarks import study
from whosays.summaries.summary import Summary, Tailoring, summarize

_POOL = 3  # a profile spreads its depth over this many times as many of the best matches


def summary_of(
    corpus: Corpus, scope: Scope, depth: int | None, layer: str | None, tailoring: Tailoring
) -> Summary:
    if tailoring.span and len(scope.documents) != 1:
        raise InputError("a span lies in one document; name that one alone")
    notes = []
    layer = corpus.analyzer.layer if layer is None else layer_called(corpus, layer)
    if layer != corpus.analyzer.layer:
        everything = corpus.matching(scope, None)
        uncovered = set(lacking(corpus.database, everything, layer))
        covered = [name for name in everything if name not in uncovered]
        if not covered:
            raise InputError(f"none of these documents has the layer {layer}; choose others")
        if uncovered:
            notes.append(f"Left out for lacking the layer {layer}: {len(uncovered)}.")
        scope = replace(scope, documents=covered)
    chosen, extent = corpus.spread(scope, None, depth)
    if layer == corpus.analyzer.layer:
        chosen, extent = corpus.analyzed(chosen, extent)
    else:
        corpus.check_size(chosen)
    reads = list(read_layer(corpus.database, chosen, layer))
    return summarize(study(corpus, reads), tailoring, replace(extent, notes=extent.notes + notes))


def summary_score(
    corpus: Corpus, scope: Scope, depth: int | None, layer: str, tailoring: Tailoring
) -> dict[str, float]:
    manual = summary_of(corpus, scope, depth, layer, tailoring)
    same = Scope(documents=[document.id for document in manual.documents])
    automatic = summary_of(corpus, same, None, None, tailoring)
    if 0 < len(automatic.documents) < len(manual.documents):  # the analyzer failed on the others
        same = Scope(documents=[document.id for document in automatic.documents])
        manual = summary_of(corpus, same, None, layer, tailoring)
    return {"documents": len(manual.documents), **agreement(automatic, manual)}


def source_profile(corpus: Corpus, name: str, scope: Scope, depth: int | None) -> Profile:
    """Of one source, a user's group, or a country's sources."""
    pool, extent = corpus.best(scope, spellings(corpus, name), depth and depth * _POOL)
    chosen, extent = corpus.analyzed(spread_over_time(corpus.database, pool, depth), extent)
    studied = study(corpus, corpus.read(chosen))
    heard = {one.source: one.stories for one in heard_in(studied.reads, studied.source_index)}
    meant = sources_meant(studied.source_index, name) & set(heard)
    if not meant:
        raise unknown_source(corpus, name)
    namesakes = sorted(
        meant & set(studied.source_index.called(name)), key=lambda s: (-heard[s], s.id)
    )
    if len(namesakes) > 1 and all(source.kind == PERSON for source in namesakes):
        raise InputError(
            f"{name!r} could be any of: {', '.join(s.name for s in namesakes)}; give the full name"
        )
    title = min(meant, key=lambda source: source.id).name if len(meant) == 1 else name
    return build_profile(title, meant, studied, extent)


def outlet_profile(corpus: Corpus, outlet: str, scope: Scope, depth: int | None) -> Profile:
    """Of an outlet's own voice: what its writers say, not those whom they quote."""
    chosen, extent = corpus.spread(
        replace(scope, where={**scope.where, "outlet": [outlet]}), None, depth
    )
    if not chosen:
        outlets = corpus.database.column(
            "SELECT DISTINCT outlet FROM documents WHERE outlet NOT NULL"
        )
        near = ", ".join(get_close_matches(outlet, outlets, 4, 0.3)) or "none"
        raise InputError(
            f"no document in this scope is from {outlet!r}; the nearest outlets: {near}"
        )
    chosen, extent = corpus.analyzed(chosen, extent)
    studied = study(corpus, corpus.read(chosen))
    return build_profile(
        outlet, {studied.source_index.source(name, WRITER) for name in chosen}, studied, extent
    )
