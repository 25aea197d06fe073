"""Turns the counts in a result into charts."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from markupsafe import Markup

from whosays.core.scope import UNKNOWN
from whosays.render import plots
from whosays.render.charts import Chart
from whosays.render.wording import facet_title, value_name

MOST_ROWS = 12
PERIODS = ("date", "month", "year")
_MOST_PERIODS = 400
Counts = Mapping[str, Mapping[str, int]]  # for each value, a number for each series
# From a value and a series, where its bar leads and whether it is dimmed.
Linker = Callable[[str, str], tuple[str | None, bool]]


def source_counts(breakdown: Mapping[str, Mapping[str, Any]]) -> Counts:
    return {
        value: {side: tally["sources"] for side, tally in sides.items()}
        for value, sides in breakdown.items()
    }


def tone_counts(tones: Mapping[str, Mapping[str, int]]) -> Counts:
    return {v: {sign: tone[sign] for sign in ("positive", "negative")} for v, tone in tones.items()}


def figure(facet: str, counts: Counts, link: Linker | None = None) -> Markup:
    """The chart as a page shows it, or nothing."""
    found = chart(facet, counts, link)
    return found.svg() if found else Markup()


def chart(facet: str, counts: Counts, link: Linker | None = None) -> Chart | None:
    """A timeline leaves out the undated. A ranking keeps the largest rows, and the unknown."""
    known = [value for value in counts if value != UNKNOWN]
    if facet in PERIODS:
        values = _without_gaps(sorted(known))
    else:
        values = known[:MOST_ROWS] + [UNKNOWN] * (UNKNOWN in counts)
    series = [
        name
        for name in next(iter(counts.values()), {})
        if name != "both" or any(own[name] for own in counts.values())
    ]
    bars = [
        plots.Bar(
            value_name(value, facet),
            name,
            counts.get(value, {}).get(name, 0),
            *(link(value, name) if link else ()),
        )
        for value in values
        for name in series
    ]
    plot = plots.timeline if facet in PERIODS else plots.ranking
    return Chart(plot, tuple(bars), f"By {facet_title(facet)}") if bars else None


def _without_gaps(periods: Sequence[str]) -> list[str]:
    """A silent period gets its place on the axis, unless a stray date would stretch it."""
    filled = list(periods[:1])
    while filled and filled[-1] < periods[-1] and len(filled) <= _MOST_PERIODS:
        filled.append(_next(filled[-1]))
    return sorted({*filled, *periods}) if len(filled) <= _MOST_PERIODS else list(periods)


def _next(period: str) -> str:
    if len(period) == len("2002"):
        return f"{int(period) + 1:04}"
    days = 1 if len(period) > len("2002-03") else 31
    return (date.fromisoformat(f"{period}-01"[:10]) + timedelta(days)).isoformat()[: len(period)]
