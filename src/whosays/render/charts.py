"""Bar charts as SVG. Each series has a panel and a title, so colour is never the only signal."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import vl_convert
from lxml import etree
from markupsafe import Markup

_COLOURS = {"yes": "#16669c", "positive": "#16669c", "no": "#b9451d", "negative": "#b9451d"}
_OTHER_COLOUR, _INK, _RULE = "#6d6487", "#1d2126", "#c9c6be"
_SVG = "{http://www.w3.org/2000/svg}"
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDTH, _LABEL_WIDTH, _MOST_TICKS = 440, 130, 4
_MOST_NUMBERED = 24  # more columns than this get an axis, and no number each
_FONT = "Helvetica, Arial, Liberation Sans, sans-serif"


class Bar(NamedTuple):
    label: str
    series: str
    size: int
    link: str | None = None
    dimmed: bool = False


def ranking(bars: Sequence[Bar], title: str) -> Markup:
    """A row for each label, in the order given."""
    panels = len({bar.series for bar in bars})
    axis = {"labelLimit": _LABEL_WIDTH - 8, "minExtent": _LABEL_WIDTH, "domain": False}
    panel = {
        "width": (_WIDTH - _LABEL_WIDTH) // panels - 10,
        "height": {"step": 24},
        "encoding": {"y": _labels(bars, axis), "x": _sizes(bars, 1.3)},
    }
    return _drawn(bars, title, "column", panel, {"align": "left", "dx": 4})


def timeline(bars: Sequence[Bar], title: str) -> Markup:
    """A column for each period, in the order given."""
    periods = list(dict.fromkeys(map(_label, bars)))
    step = -(-len(periods) // _MOST_TICKS)
    ticks = periods[(step - 1) // 2 :: step]
    axis = {"labelAngle": 0, "values": ticks, "ticks": True}
    panel: dict[str, Any] = {
        "width": _WIDTH - 50,
        "height": 260 // max(2, len({bar.series for bar in bars})),
        "encoding": {"x": _labels(bars, axis), "y": _sizes(bars, 1.25)},
    }
    panel["encoding"]["x"]["scale"]["paddingOuter"] = max(0.1, (_MOST_TICKS - len(periods)) / 2)
    numbers = {"baseline": "bottom", "dy": -2, "fontSize": 11}
    if len(periods) > _MOST_NUMBERED:
        scale = {"title": None, "tickCount": 3, "tickMinStep": 1, "domain": False, "format": "d"}
        panel["encoding"]["y"]["axis"] = scale | {"orient": "right"}
        panel["width"], numbers = _WIDTH - 75, {"opacity": 0}
    return _drawn(bars, title, "row", panel, numbers)


def _labels(bars: Sequence[Bar], axis: dict[str, Any]) -> dict[str, Any]:
    domain = list(dict.fromkeys(map(_label, bars)))
    scale = {"domain": domain, "paddingInner": 0.25}
    return {"field": "label", "type": "nominal", "scale": scale, "axis": axis, "title": None}


def _sizes(bars: Sequence[Bar], headroom: float) -> dict[str, Any]:
    scale = {"domain": [0, headroom * max(1, *(bar.size for bar in bars))], "nice": False}
    return {"field": "size", "type": "quantitative", "scale": scale, "axis": None}


def _drawn(
    bars: Sequence[Bar], title: str, direction: str, panel: dict[str, Any], numbers: dict[str, Any]
) -> Markup:
    # Users' words go in as data only, never into an expression or a field's name.
    rows = [
        {
            "label": _label(bar),
            "series": bar.series.capitalize(),
            "size": bar.size,
            "colour": _COLOURS.get(bar.series, _OTHER_COLOUR),
            "number": str(number),
        }
        for number, bar in enumerate(bars)
    ]
    shown = [{"filter": "datum.size > 0"}]
    marks = {
        "color": {"field": "colour", "type": "nominal", "scale": None},
        "description": {"field": "number"},
    }
    text = {"type": "text", "aria": False, "color": _INK, "fontSize": 12, **numbers}
    layers = [
        {"transform": shown, "mark": {"type": "bar", "cornerRadiusEnd": 2}, "encoding": marks},
        {"transform": shown, "mark": text, "encoding": {"text": {"field": "size"}}},
    ]
    header = {"labelFontSize": 13, "labelFontWeight": "bold", "labelColor": _INK, "labelAngle": 0}
    header |= (
        {"labelAnchor": "start", "labelPadding": 0}
        if direction == "column"
        else {"labelAlign": "left"}
    )
    order = list(dict.fromkeys(row["series"] for row in rows))
    specification = {
        "data": {"values": rows},
        "facet": {direction: {"field": "series", "sort": order, "title": None, "header": header}},
        "spec": {**panel, "layer": layers},
        "spacing": 10 if direction == "column" else 18,
        "background": "transparent",
        "config": {
            "font": _FONT,
            "view": {"stroke": None},
            "axis": {"labelFontSize": 12, "labelColor": _INK, "ticks": False, "aria": False}
            | {"labelPadding": 6, "domainColor": _RULE, "tickColor": _RULE},
        },
    }
    return _linked(_svg(json.dumps(specification)), bars, title)


@lru_cache(32)
def _svg(specification: str) -> str:
    """Filtering and turning pages draw the same charts again."""
    return vl_convert.vegalite_to_svg(specification, allowed_base_urls=[])


def _linked(svg: str, bars: Sequence[Bar], title: str) -> Markup:
    """Gives each bar a name for screen readers, and a link that the keyboard can reach."""
    root = etree.fromstring(svg.encode())
    root.attrib.update({"class": "chart", "role": "group", "aria-label": _clean(title)})
    for shape in root.findall(".//*[@aria-roledescription='bar']"):
        bar, parent = bars[int(shape.attrib.pop("aria-label"))], shape.getparent()
        assert parent is not None
        holder = etree.SubElement(parent, f"{_SVG}{'a' if bar.link else 'g'}")
        if bar.link:
            holder.set("href", bar.link)
        if bar.dimmed:
            shape.set("opacity", "0.3")
        name = etree.SubElement(holder, f"{_SVG}title")
        name.text = _clean(f"{bar.label}, {bar.series}: {bar.size}")
        holder.append(shape)
    return Markup(etree.tostring(root, encoding="unicode"))


def _label(bar: Bar) -> str:
    """Vega draws nothing if a label is "constructor", or any other name that all objects have."""
    return f" {_clean(bar.label)}"


def _clean(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
