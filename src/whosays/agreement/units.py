"""Turns layers into labels on units that they share: documents, sentences, words and ons."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from whosays.agreement.panel import MarkedPage, PageWords, Panel
from whosays.agreement.ratings import Ratings
from whosays.agreement.spans import aligned, common_span
from whosays.annotation.marks import GROUPS, ON, SUBJECTIVE, Marking, marks_over, type_label
from whosays.core.analysis import OBJECTIVE
from whosays.core.span import Span

NONE, OBJECTIVE_SENTENCE = "none", "objective"
ONLY_FACTIVE, NOT_ONLY_FACTIVE = "onlyfactive=yes", "onlyfactive=no"
BOTH = " & "  # between the kinds of a unit that has several
PARTS_OF_SPEECH = {  # by the start of the Penn tag
    "NN": "nouns",
    "VB": "verbs",
    "MD": "modals",
    "JJ": "adjectives",
    "RB": "adverbs",
    "DT": "determiners",
}


class Unit(NamedTuple):
    page: MarkedPage
    span: Span
    labels: dict[str, str]  # by layer
    part: str = ""  # of speech


def documents(panel: Panel, label: str) -> Iterator[Unit]:
    for page in panel.pages:
        judged = {layer: m.labels[label] for layer, m in page.markings.items() if label in m.labels}
        yield Unit(page, Span(0, len(page.document.text)), judged)


def sentences(panel: Panel, kinds: Sequence[str]) -> Iterator[Unit]:
    """Yields sentences, labelled with the kinds that they hold, or else as subjective or not."""
    for page in panel.pages:
        columns = {
            layer: _kinds_over(page.sentences, marking, kinds)
            if kinds
            else [SUBJECTIVE if holds else OBJECTIVE_SENTENCE for holds in page.subjective(layer)]
            for layer, marking in page.judging(kinds).items()
        }
        for index, span in enumerate(page.sentences):
            yield Unit(page, span, {layer: labels[index] for layer, labels in columns.items()})


def words(pages: Iterable[PageWords], kinds: Sequence[str]) -> Iterator[Unit]:
    for own in pages:
        spans, markings = [token.span for token in own.tokens], own.page.judging(kinds).items()
        yield from _by_word(own, {layer: _kinds_over(spans, m, kinds) for layer, m in markings})


def types(pages: Iterable[PageWords]) -> Iterator[Unit]:
    """A layer labels only the words inside its own subjective elements."""
    for own in pages:
        spans = [token.span for token in own.tokens]
        columns = {
            layer: list(map(type_label, marks_over(spans, marking.of(SUBJECTIVE))))
            for layer, marking in own.page.markings.items()
        }
        yield from _by_word(own, columns)


def collapsed(unit: Unit) -> Unit:
    """The unit with the type e for each of e+, e- and e?."""
    fewer = {
        layer: ",".join(sorted({name.rstrip("+-?") for name in label.split(",")}))
        for layer, label in unit.labels.items()
    }
    return unit._replace(labels=fewer)


def share_a_type(one: str, other: str) -> bool:
    return not set(one.split(",")).isdisjoint(other.split(","))


def ons(panel: Panel, layers: Sequence[str], certain_only: bool = False) -> Iterator[Unit]:
    """The ons that two or more of these layers marked, by whether they are only factive."""
    for page in panel.pages:
        marks = {
            layer: [mark for mark in page.markings[layer].marks if mark.kind in GROUPS[ON]]
            for layer in layers
            if layer in page.markings
        }
        for group in aligned(marks):
            labels = {
                layer: ONLY_FACTIVE if mark.kind == OBJECTIVE else NOT_ONLY_FACTIVE
                for layer, mark in group.items()
                if mark.certain or not certain_only
            }
            if len(labels) > 1:
                yield Unit(page, common_span(group.values()), labels)


def to_ratings(layers: Sequence[str], units: Sequence[Unit]) -> Ratings:
    """The units of one sentence are one cluster."""
    clusters = [n for n, (_, own) in enumerate(groupby(units, _sentence_of)) for _ in own]
    return Ratings.of(layers, (unit.labels.items() for unit in units), clusters=clusters)


def runs(units: Iterable[Unit]) -> Iterator[list[Unit]]:
    """Neighbouring words of one sentence that are labelled alike."""
    return (list(run) for _, run in groupby(units, lambda unit: (_sentence_of(unit), unit.labels)))


def _sentence_of(unit: Unit) -> tuple[str, int]:
    return unit.page.document.id, unit.page.context(unit.span).start


def _kinds_over(spans: Sequence[Span], marking: Marking, kinds: Sequence[str]) -> list[str]:
    over = [(kind, marks_over(spans, marking.of(kind))) for kind in kinds]
    return [BOTH.join(k for k, marks in over if marks[i]) or NONE for i in range(len(spans))]


def _by_word(own: PageWords, columns: dict[str, list[str]]) -> Iterator[Unit]:
    for index, token in enumerate(own.tokens):
        labels = {layer: column[index] for layer, column in columns.items() if column[index]}
        yield Unit(own.page, token.span, labels, PARTS_OF_SPEECH.get(token.tag[:2], ""))
