"""Counts voices, not copies: in all, by facet, and the exceptions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from whosays.answers.answer import ANSWERS, Answer
from whosays.answers.facets import PERIODS, source_values, values_of
from whosays.core.scope import UNKNOWN
from whosays.models.stance_input import OPPOSITE, SIDES
from whosays.pipeline.mentions import BODY, PERSON
from whosays.sources.resolution import Source

_SURE = 0.7
_FEWEST_PEERS, _CONSENSUS = 3, 0.75


@dataclass(frozen=True)
class Tally:
    sources: int
    named: int  # those of the sources that are more than a description
    stories: int
    outlets: int
    passages: int


@dataclass(frozen=True)
class Dissent:
    """A source that breaks with its group."""

    source: str
    answer: str
    facet: str
    value: str
    others: int
    others_opposed: int


@dataclass(frozen=True)
class TwoSided:
    """A source quoted on both sides. `first` is set only if one side's dates all come first."""

    source: str
    yes: int
    no: int
    first: str | None


def tally(answers: Sequence[Answer], sides: Sequence[str]) -> dict[str, Tally]:
    found = {}
    for side in sides:
        own = [answer for answer in answers if (answer.answer or ANSWERS) == side]
        found[side] = Tally(
            len({answer.source for answer in own}),
            len({answer.source for answer in own if answer.source.is_named}),
            len({answer.story for answer in own}),
            len({answer.document.outlet for answer in own} - {None}),
            len({(answer.story, " ".join(answer.text.split())) for answer in own}),
        )
    return found


def breakdown(
    answers: Sequence[Answer], facet: str, sides: Sequence[str]
) -> dict[str, dict[str, Tally]]:
    by_value = defaultdict(list)
    for answer in answers:
        for value in values_of(answer, facet):
            by_value[value].append(answer)

    def place(value: str) -> tuple[bool, int, str]:
        size = 0 if facet in PERIODS else len({a.source for a in by_value[value]})
        return value == UNKNOWN, -size, value

    return {value: tally(by_value[value], sides) for value in sorted(by_value, key=place)}


def _sure_answers(answers: Sequence[Answer]) -> dict[Source, list[Answer]]:
    """An exception is a strong claim, so it rests on confident answers by named sources."""
    found = defaultdict(list)
    for answer in answers:
        if (
            (answer.confidence >= _SURE or answer.is_confirmed)
            and answer.answer in SIDES[:2]
            and answer.source.kind in (PERSON, BODY)
        ):
            found[answer.source].append(answer)
    return found


def dissents(answers: Sequence[Answer]) -> list[Dissent]:
    """The dissent has to be confident. The group is everyone named who was counted."""
    taken = {(a.source, str(a.answer)) for a in answers if a.source.is_named and a.answer != "both"}
    sure = {source: str(own[0].answer) for source, own in _sure_answers(answers).items()}
    sides = {source: side for source, side in sure.items() if (source, OPPOSITE[side]) not in taken}
    found: dict[Source, Dissent] = {}
    for facet in ("group", "body", "country"):
        counts = Counter((v, side) for source, side in taken for v in source_values(source, facet))
        for source, side in sides.items():
            for value in source_values(source, facet):
                opposed = counts[value, OPPOSITE[side]]
                others = opposed + counts[value, side] - 1
                if value != UNKNOWN and opposed >= max(_FEWEST_PEERS, _CONSENSUS * others):
                    found.setdefault(
                        source, Dissent(source.name, side, facet, value, others, opposed)
                    )
    return list(found.values())


def two_sided(answers: Sequence[Answer]) -> list[TwoSided]:
    found = []
    for source, own in _sure_answers(answers).items():
        yes, no = (
            {a.story: a.document.date for a in own if a.answer == side} for side in SIDES[:2]
        )
        if yes and no:
            found.append(TwoSided(source.name, len(yes), len(no), _first(yes, no)))
    return found


def _first(yes: dict[str, str | None], no: dict[str, str | None]) -> str | None:
    """One story on a side, or an undated one, shows a mixed position at most."""
    if min(len(yes), len(no)) < 2 or None in (*yes.values(), *no.values()):
        return None
    yes_dates, no_dates = (sorted(str(date)[:10] for date in side.values()) for side in (yes, no))
    return "yes" if yes_dates[-1] < no_dates[0] else "no" if no_dates[-1] < yes_dates[0] else None
