"""A summary as XML, with each opinion's words marked in the text."""

from xml.etree.ElementTree import Element, SubElement, tostring

from whosays.core.document import Document
from whosays.core.span import Span
from whosays.formats.annotated.gate import xml_safe
from whosays.summaries.summary import Chain, Summary


def to_xml(summary: Summary) -> str:
    """Offsets hold: a character that XML forbids becomes a space, and a carriage return stays."""
    root = Element("summary")
    for chain, index in summary.subjectivity.items():
        SubElement(
            root, "source", {"chain": _named(chain), **{k: str(v) for k, v in vars(index).items()}}
        )
    marks: dict[str, list[tuple[Span, dict[str, str]]]] = {d.id: [] for d in summary.documents}
    for number, opinion in enumerate(summary.opinions, 1):
        described = {
            "source": _named(opinion.chain),
            "target": opinion.target.name if opinion.target else "",
            "attitude": opinion.attitude,
            "strength": opinion.strength,
        }
        SubElement(
            root,
            "opinion",
            {"id": f"o{number}", **described, "conflict": str(opinion.conflict).lower()},
        )
        for remark in opinion.remarks:
            marks[remark.document.id].append(
                (remark.frame.span, {"opinion": f"o{number}", **described})
            )
    root.extend(_marked(document, marks[document.id]) for document in summary.documents)
    for child in root:
        child.tail = root.text = "\n"
    return xml_safe(tostring(root, encoding="unicode")).replace("\r", "&#13;")


def _named(chain: Chain) -> str:
    return " > ".join(source.name for source in chain)


def _marked(document: Document, marks: list[tuple[Span, dict[str, str]]]) -> Element:
    """An expression that overlaps the one before is an empty element, placed by its offsets."""
    element, text, done = Element("document", id=document.id), document.text, 0
    last: Element | None = None
    for span, described in [
        *sorted(marks, key=lambda mark: mark[0]),
        (Span(len(text), len(text)), {}),
    ]:
        if last is None:
            element.text = text[done : span.start]
        else:
            last.tail = text[done : span.start]
        if described:
            last = SubElement(
                element, "expression", described, start=str(span.start), end=str(span.end)
            )
            if span.start >= done:
                last.text, done = span.of(text), span.end
    return element
