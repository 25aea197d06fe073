"""Where layers differ, with the words around."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from whosays.agreement.panel import MarkedPage, Panel
from whosays.agreement.reports import Disagreement, Place
from whosays.agreement.spans import aligned, common_span
from whosays.agreement.units import Unit, runs
from whosays.annotation.marks import Mark
from whosays.core.span import Span, overlapping, places

_OPENING = 300  # characters shown of a whole document


def on_spans(panel: Panel, kind: str) -> Iterator[Disagreement]:
    """The spans that count against agr, each with the words that each layer marked there."""
    for page in panel.pages:
        marks = {layer: marking.of(kind) for layer, marking in page.judging([kind]).items()}
        covers = {layer: _covered(own) for layer, own in marks.items()}
        for group in aligned(marks):
            if all(_touches(mark, cover) for mark in group.values() for cover in covers.values()):
                continue
            span, text = common_span(group.values()), page.document.text
            there = {layer: overlapping(cover, span) for layer, cover in covers.items()}
            there |= {layer: list(mark.parts) for layer, mark in group.items()}
            words = {
                layer: " … ".join(part.words(text) for part in parts) or None
                for layer, parts in there.items()
            }
            yield _in_context(page, span, words, {"kind": kind})


def _touches(mark: Mark, cover: Sequence[Span]) -> bool:
    return any(places(cover, part) for part in mark.parts)


def _covered(marks: Iterable[Mark]) -> list[Span]:
    """The stretches that marks cover, in order and apart."""
    stretches: list[Span] = []
    for start, end in sorted(part for mark in marks for part in mark.parts):
        if stretches and start < stretches[-1].end:
            stretches[-1] = Span(stretches[-1].start, max(end, stretches[-1].end))
        else:
            stretches.append(Span(start, end))
    return stretches


def on_documents(units: Iterable[Unit], label: str) -> Iterator[Disagreement]:
    for unit in filter(_is_disputed, units):
        document = unit.page.document
        place = {**place_of(unit.page, unit.span), "kind": label}
        yield Disagreement(place, "", document.text[:_OPENING], "", {**unit.labels})


def on_units(units: Iterable[Unit]) -> Iterator[Disagreement]:
    return (_in_context(unit.page, unit.span, unit.labels) for unit in units if _is_disputed(unit))


def on_words(units: Iterable[Unit]) -> Iterator[Disagreement]:
    """Neighbours that differ in the same way are one disagreement."""
    return on_units(
        run[0]._replace(span=Span(run[0].span.start, run[-1].span.end)) for run in runs(units)
    )


def place_of(page: MarkedPage, span: Span) -> Place:
    return {"document": page.document.id, "start": span.start, "end": span.end}


def _is_disputed(unit: Unit) -> bool:
    return len(set(unit.labels.values())) > 1


def _in_context(
    page: MarkedPage, span: Span, labels: Mapping[str, str | None], more: Place | None = None
) -> Disagreement:
    text, around = page.document.text, page.context(span)
    before, after = text[around.start : span.start], text[span.end : around.end]
    place = place_of(page, span) | (more or {})
    return Disagreement(place, before, span.of(text), after, dict(labels))
