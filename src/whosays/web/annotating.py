"""The annotation editor, and adjudication."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from whosays.annotation.editor.marks import MARKED_INTENSITIES, Draft
from whosays.core.analysis import ATTITUDES, POLARITIES
from whosays.core.document import Document
from whosays.core.errors import ConflictError
from whosays.core.scheme import ELEMENT_TYPES, MANUAL, OFFICIAL, STRENGTHS
from whosays.core.scope import Scope
from whosays.web import address
from whosays.web.context import collection
from whosays.web.links import here, paged

routes = Blueprint("annotating", __name__)
_A_PAGE = 25
_OFFICIAL = OFFICIAL.removeprefix(MANUAL)
_SCHEME = {
    "intensities": MARKED_INTENSITIES,
    "polarities": POLARITIES,
    "attitudes": ATTITUDES,
    "types": ELEMENT_TYPES,
    "strengths": STRENGTHS,
}


def _document() -> Document:
    return next(collection().documents(Scope(documents=[request.args["id"]])))


@routes.get("/annotate")
def choose() -> ResponseReturnValue:
    own = collection()
    if not len(own):
        return redirect(url_for("adding.add"))
    if address.given("id"):
        return _editor(_document())
    skip = _A_PAGE * max(0, (address.number("page") or 1) - 1)
    results = own.search(address.given("words") or "", limit=_A_PAGE, skip=skip)
    rows = [(hit.document, own.editor.annotators(hit.document.id)) for hit in results.hits]
    page = paged(results.documents_matched, _A_PAGE)
    return render_template("annotate.html", rows=rows, page=page)


def _editor(document: Document) -> str:
    editor, name = collection().editor, address.given("as")
    annotators = editor.annotators(document.id)
    if name is None:
        return render_template("annotator.html", document=document, annotators=annotators)
    draft = editor.open(document.id, name, address.number("version"))
    return render_template(
        "editor.html",
        document=document,
        draft=draft,
        annotators=annotators,
        editable=editor.is_editable(document.id, draft.annotator),
        scheme=_SCHEME,
        given={"text": document.text, "draft": draft.to_dict()},
    )


@routes.post("/annotate/suggest")
def suggest() -> ResponseReturnValue:
    return collection().editor.suggest(request.args["id"], request.args["as"]).to_dict()


@routes.post("/annotate/save")
def save() -> ResponseReturnValue:
    editor, draft = collection().editor, Draft.restored(request.get_json())
    draft = replace(draft, document=request.args["id"], annotator=request.args["as"])
    try:
        return {"version": editor.save(draft).version}
    except ConflictError:
        return {"newer": editor.open(draft.document, draft.annotator).version}, 409


@routes.get("/annotate/compare")
def compare() -> str:
    editor, document = collection().editor, _document()
    comparison = editor.compare(document.id, request.args["first"], request.args["second"])
    official = editor.annotators(document.id).get(_OFFICIAL, 0)
    return render_template(
        "compare.html", document=document, comparison=comparison, official=official
    )


@routes.post("/annotate/compare")
def adjudicate() -> ResponseReturnValue:
    editor, document, form = collection().editor, request.args["id"], request.form
    comparison = editor.compare(document, request.args["first"], request.args["second"])
    if form["versions"] != f"{comparison.first.version} {comparison.second.version}":
        raise ConflictError("one of the two layers was saved since; reload, and choose again")
    editor.adjudicate(comparison, form, form.get("official", 0, int))
    return {"go": here("annotating.choose", first=None, second=None, **{"as": _OFFICIAL})}
