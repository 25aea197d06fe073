"""Reading an article, or a text that was pasted."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

import whosays
from whosays.answers.question import YES_NO
from whosays.core.errors import InputError
from whosays.core.span import Span
from whosays.summaries.article import Article
from whosays.web import address
from whosays.web.context import changed, collection, page_of, started
from whosays.web.jobs import Job
from whosays.web.links import Page, paged

routes = Blueprint("reading", __name__)
LONGEST_PASTE = 50_000
_A_PAGE = 60_000  # characters


@routes.get("/read")
def read() -> ResponseReturnValue:
    document = request.args["id"]

    def start() -> Job:
        return started(("read", document), lambda own, job: own.read(document))

    return page_of("read.html", start, _view)


def _view(article: Article) -> dict[str, Any]:
    length, start, end = len(article.read.document.text), *map(address.number, ("start", "end"))
    cited = Span(start, end) if start is not None and end is not None and start < end else None
    page = paged(length, _A_PAGE)
    if cited and cited.start < length and not address.given("page"):
        before = cited.start // _A_PAGE
        page = Page(before + 1, page.last, before * _A_PAGE, (before + 1) * _A_PAGE)
    question = address.given("q")
    return {
        "article": article.to_dict(),
        "page": page,
        "part": Span(page.start, min(length, page.end)),
        "cited": cited,
        "has_sides": question and collection().correct(question).question.kind == YES_NO,
    }


@routes.post("/read/passage")
def add_passage() -> ResponseReturnValue:
    form = request.form
    start, _, end = form["span"].partition(" ")
    if not (start.isdecimal() and end.isdecimal()):
        raise InputError("select the passage in the text, or choose its sentence")
    corrector = collection().correct(request.args["q"])
    corrector.add(request.args["id"], int(start), int(end), form.get("answer"), form["source"])
    return changed("The passage is added. Go back to see it among the answers.")


@routes.route("/paste", methods=["GET", "POST"])
def paste() -> ResponseReturnValue:
    text = request.form.get("text", "").replace("\r\n", "\n")
    shown: dict[str, Any] = {"pasted": text, "longest": LONGEST_PASTE}
    if len(text) > LONGEST_PASTE:
        refusal = f"That is {len(text):,} characters. Paste {LONGEST_PASTE:,}, or add it as a file."
        return render_template("paste.html", refusal=refusal, **shown), 400
    if text.strip():
        shown["article"] = whosays.read(text, model=collection().model).to_dict()
    return render_template("paste.html", **shown)
