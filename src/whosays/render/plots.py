"""Draws bar charts with matplotlib. Each series has a panel and a title, so colour is never the
only signal. Lengths are in points, which a page shows as pixels."""

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator

_COLOURS = {"yes": "#16669c", "positive": "#16669c", "no": "#b9451d", "negative": "#b9451d"}
_OTHER_COLOUR, _INK, _RULE = "#6d6487", "#1d2126", "#c9c6be"
_WIDTH, _LABEL_WIDTH, _ROW, _HEADING = 440, 140, 24, 22
_GUTTER = 12  # beside a timeline, where its first and last names overhang
_THICKNESS, _FONT_SIZE, _MOST_TICKS = 0.75, 12, 4
_MOST_NUMBERED = 24  # more columns than this get an axis, and no number each
BAR_ID = "bar-"  # followed by the bar's place in the list
SETTINGS = {
    "font.size": _FONT_SIZE,
    "text.color": _INK,
    "text.parse_math": False,  # or a label with two dollar signs would be read as a formula
    "svg.fonttype": "none",
    **{f"{axis}tick.labelcolor": _INK for axis in "xy"},
    **{f"{axis}tick.major.size": 0 for axis in "xy"},
    **{f"{axis}tick.major.pad": 6 for axis in "xy"},
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
    "axes.facecolor": "none",
}


class Bar(NamedTuple):
    label: str
    series: str
    size: int
    link: str | None = None
    dimmed: bool = False


def ranking(bars: Sequence[Bar]) -> Figure:
    """A row for each label, in the order given."""
    labels, panels = _labels(bars), _panels(bars)
    height, width = _ROW * len(labels), (_WIDTH - _LABEL_WIDTH) / len(panels)
    figure = Figure(figsize=(_WIDTH / 72, (height + _HEADING) / 72))
    largest = max(1, *(bar.size for bar in bars))
    number_width = _text_width(str(largest)) + 12
    for place, (series, own) in enumerate(panels.items()):
        axes = _panel(figure, series, _LABEL_WIDTH + place * width, 0, width, height)
        drawn = axes.barh(
            [labels[bar.label] for bar in own.values()],
            [bar.size for bar in own.values()],
            _THICKNESS,
        )
        _finish(drawn, own)
        axes.bar_label(drawn, fmt="%d", padding=4)
        axes.set(xlim=(0, largest * width / (width - number_width)), ylim=(len(labels) - 0.5, -0.5))
        if place == 0:
            axes.set_yticks(range(len(labels)), map(_shortened, labels))
    return figure


def timeline(bars: Sequence[Bar]) -> Figure:
    """A column for each period, in the order given."""
    periods, panels = _labels(bars), _panels(bars)
    is_numbered = len(periods) <= _MOST_NUMBERED
    height = 260 // max(2, len(panels))
    figure = Figure(figsize=(_WIDTH / 72, (len(panels) * (height + _HEADING) + _ROW) / 72))
    margin = 0.5 + max(0, _MOST_TICKS - len(periods)) / 2
    top = 1.25 * max(1, *(bar.size for bar in bars))
    step = -(-len(periods) // _MOST_TICKS)
    # The last stretch may be too short for a name of its own.
    ticks = range((step - 1) // 2, len(periods), step)[: round(len(periods) / step)]
    width = _WIDTH - 2 * _GUTTER - (0 if is_numbered else 2 * _GUTTER)
    for place, (series, own) in enumerate(panels.items()):
        bottom = _ROW + (len(panels) - 1 - place) * (height + _HEADING)
        axes = _panel(figure, series, _GUTTER, bottom, width, height)
        drawn = axes.bar(
            [periods[bar.label] for bar in own.values()],
            [bar.size for bar in own.values()],
            _THICKNESS,
        )
        _finish(drawn, own)
        axes.set(xlim=(-margin, len(periods) - 1 + margin), ylim=(0, top))
        axes.spines["bottom"].set(visible=True, color=_RULE)
        axes.vlines(ticks, 0, -4 * top / height, _RULE, linewidth=1, clip_on=False)
        if is_numbered:
            axes.bar_label(drawn, fmt="%d", padding=2, fontsize=11)
        else:
            axes.yaxis.set_major_locator(MaxNLocator(3, integer=True))
            axes.yaxis.tick_right()
    names = list(periods)
    axes.set_xticks(ticks, [names[at] for at in ticks], fontsize=11)
    return figure


def _labels(bars: Sequence[Bar]) -> dict[str, int]:
    return {label: at for at, label in enumerate(dict.fromkeys(bar.label for bar in bars))}


def _panels(bars: Sequence[Bar]) -> dict[str, dict[int, Bar]]:
    """For each series, its bars that are not empty, by their place in the list."""
    return {
        series: {at: bar for at, bar in enumerate(bars) if bar.series == series and bar.size}
        for series in dict.fromkeys(bar.series for bar in bars)
    }


def _panel(
    figure: Figure, series: str, left: float, bottom: float, width: float, height: float
) -> Axes:
    across, up = figure.get_size_inches() * 72
    axes = figure.add_axes((left / across, bottom / up, width / across, height / up))
    axes.set(xticks=[], yticks=[])
    axes.set_title(series.capitalize(), loc="left", y=1, fontsize=13, fontweight="bold")
    return axes


def _finish(drawn: BarContainer, bars: dict[int, Bar]) -> None:
    for shape, (at, bar) in zip(drawn, bars.items(), strict=True):
        colour = _COLOURS.get(bar.series, _OTHER_COLOUR)
        shape.set(facecolor=colour, alpha=0.3 if bar.dimmed else None)
        shape.set(gid=f"{BAR_ID}{at}", clip_on=False)


def _shortened(label: str) -> str:
    kept = label[:40]
    while _text_width(kept) > _LABEL_WIDTH - 8:
        kept = kept[:-1]
    return label if kept == label else f"{kept[:-2].rstrip()}…"


def _text_width(text: str) -> float:
    font = FontProperties(size=_FONT_SIZE)
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
