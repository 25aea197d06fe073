"""A source's profile, and the user's corrections to its sentences."""

from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from whosays.core.scope import JUDGED_REMARKS, WIDE_DEPTH
from whosays.summaries.profile import Profile
from whosays.web import address
from whosays.web.context import changed, collection, jobs, page_of
from whosays.web.jobs import Job
from whosays.web.links import paged

routes = Blueprint("profiles", __name__)
_A_PAGE = 50


@routes.get("/source")
def profile() -> ResponseReturnValue:
    name, as_outlet = request.args["name"], bool(address.given("as-outlet"))

    def start() -> Job:
        scope, depth = address.scope(), address.depth(WIDE_DEPTH)
        meant = address.given("id") or name
        most = None if address.given("remarks") == "all" else JUDGED_REMARKS
        return jobs().job(
            ("profile", address.state("name", "id", "as-outlet", "remarks", *address.ASKED)),
            collection().profile_revision(),
            lambda own, job: own.profile(meant, scope, outlet=as_outlet, depth=depth, remarks=most),
        )

    return page_of("source.html", start, _view, name=name)


def _view(profile: Profile) -> dict[str, Any]:
    """The whole profile, or one page of one of its lists of sentences."""
    found = profile.to_dict()
    if (chosen := address.given("list")) is None:
        return {"found": found}
    lists = {target["target"]: target["evidence"] for target in found["targets"]}
    listed = found["accounts"] if chosen == "accounts" else lists.get(request.args["target"], [])
    return {"found": found, "listed": listed, "page": paged(len(listed), _A_PAGE)}


@routes.post("/source/remark")
def correct() -> ResponseReturnValue:
    editor, action = collection().edit_remarks, request.form["action"]
    if action == "undo":
        editor.undo(request.form.get("number", 0, int))
        return changed("The correction is undone.")
    if action == "drop":
        editor.drop(request.form["key"])
        return changed("Dropped. You can undo it under Your corrections.")
    editor.set(request.form["key"], action)
    return changed(f"It now counts as {action}.")
