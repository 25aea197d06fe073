"""A chart as SVG for a page or a file, and as PNG."""

import io
import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock

from lxml import etree
from markupsafe import Markup
from matplotlib import style
from matplotlib.figure import Figure

from whosays.render.plots import BAR_ID, SETTINGS, Bar

Plot = Callable[[Sequence[Bar]], Figure]
_SVG = "{http://www.w3.org/2000/svg}"
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_FONT = "Helvetica, Arial, Liberation Sans, sans-serif"
_PNG_RESOLUTION = 4 * 72  # four pixels a point, which is enough for print
_drawing = Lock()  # matplotlib's settings and fonts are shared by all threads


@dataclass(frozen=True)
class Chart:
    plot: Plot
    bars: tuple[Bar, ...]
    title: str

    def svg(self) -> Markup:
        """Each bar has a name for screen readers, and a link that the keyboard can reach."""
        root = etree.fromstring(self._drawn("svg"))
        etree.strip_elements(root, f"{_SVG}defs", f"{_SVG}metadata", etree.Comment)
        for element in root.iter():
            _style_as_attributes(element)
            # Two charts on a page would have the same ids.
            if (name := element.attrib.pop("id", "")).startswith(BAR_ID):
                _describe(element, self.bars[int(name.removeprefix(BAR_ID))])
        root.attrib.update({"class": "chart", "role": "group", "aria-label": _clean(self.title)})
        root.set("font-family", _FONT)
        etree.cleanup_namespaces(root)
        return Markup(etree.tostring(root, encoding="unicode"))

    def png(self) -> bytes:
        return self._drawn("png")

    def _drawn(self, format: str) -> bytes:
        bars = tuple(bar._replace(label=_clean(bar.label), link=None) for bar in self.bars)
        return _drawn(self.plot, bars, format)


@lru_cache(32)
def _drawn(plot: Plot, bars: tuple[Bar, ...], format: str) -> bytes:
    """Filtering and turning pages draw the same charts again."""
    file = io.BytesIO()
    with _drawing, style.context(["default", SETTINGS]), warnings.catch_warnings():
        if format == "svg":  # whose letters come from the reader's own fonts
            warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        plot(bars).savefig(file, format=format, dpi=_PNG_RESOLUTION, transparent=format == "svg")
    return file.getvalue()


def _style_as_attributes(element: etree._Element) -> None:
    """The app's content security policy allows no `style`."""
    for declaration in filter(None, element.attrib.pop("style", "").split("; ")):
        name, value = declaration.split(": ")
        if name != "font-family":
            element.set(name, value)


def _describe(holder: etree._Element, bar: Bar) -> None:
    if bar.link:
        holder.tag = f"{_SVG}a"
        holder.set("href", bar.link)
    name = etree.Element(f"{_SVG}title")
    name.text = _clean(f"{bar.label}, {bar.series}: {bar.size}")
    holder.insert(0, name)


def _clean(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
