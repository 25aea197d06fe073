"""Who speaks, their profiles, and the user's edits to who is who."""

from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from whosays.collection import Collection
from whosays.core.errors import InputError
from whosays.core.scope import WIDE_DEPTH
from whosays.sources.listing import SourceList
from whosays.web import address
from whosays.web.context import changed, collection, page_of, started
from whosays.web.jobs import Job
from whosays.web.links import paged

routes = Blueprint("sources", __name__)
_A_PAGE, _EARLY_DEPTH = 40, 8


@routes.get("/sources")
def listed() -> ResponseReturnValue:
    if not len(collection()):
        return redirect(url_for("adding.add"))

    def start() -> Job:
        about, scope, depth = address.given("about"), address.scope(), address.depth(WIDE_DEPTH)

        def work(own: Collection, job: Job) -> Any:
            return job.in_stages(
                lambda most: own.sources(about, scope, depth=most), [_EARLY_DEPTH, depth]
            )

        return started(("sources", address.state("about", *address.ASKED)), work)

    def view(found: SourceList) -> dict[str, Any]:
        return {"found": found.to_dict(), "page": paged(len(found.sources), _A_PAGE)}

    return page_of("sources.html", start, view, edits=collection().edit_sources.edits())


@routes.get("/source")
def profile() -> ResponseReturnValue:
    name, as_outlet = request.args["name"], bool(address.given("as-outlet"))

    def start() -> Job:
        scope, depth = address.scope(), address.depth(WIDE_DEPTH)
        return started(
            ("profile", address.state("name", "as-outlet", *address.ASKED)),
            lambda own, job: own.profile(name, scope, outlet=as_outlet, depth=depth),
        )

    return page_of("source.html", start, lambda found: {"found": found.to_dict()}, name=name)


@routes.post("/sources")
def combine() -> ResponseReturnValue:
    editor, form = collection().edit_sources, request.form
    names, title = form.getlist("source"), form["title"].strip()
    if form["action"] == "group":
        if not names:
            raise InputError("tick the sources that belong to the group")
        editor.group(title, names)
        return changed(f"They now belong to {title}.")
    if len(names) < 2:
        raise InputError("tick two sources or more that are the same")
    for name in names[1:]:
        editor.merge(name, names[0])
    if title and title != names[0]:
        editor.rename(names[0], title)
    return changed(f"They are now one source, {title or names[0]}.")


@routes.post("/source")
def edit() -> ResponseReturnValue:
    editor, name = collection().edit_sources, request.args["name"]
    action, value = request.form["action"], request.form["value"].strip()
    if action == "split":
        editor.split(name, request.form.getlist("document"), value)
    elif action == "country":
        editor.set_country(name, value)
    elif action == "type":
        editor.set_type(name, value)
    else:
        editor.rename(name, value)
    moved = action in ("split", "rename")
    return changed("Saved.") | ({"go": url_for("sources.profile", name=value)} if moved else {})


@routes.post("/sources/undo")
def undo() -> ResponseReturnValue:
    collection().edit_sources.undo(request.form.get("number", 0, int))
    return changed("The edit is undone.")
