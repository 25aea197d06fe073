"""Who said what, as a list to narrow and to download."""

import io
from collections.abc import Iterator
from itertools import islice
from typing import Any

from flask import Blueprint, Response, redirect, url_for
from flask.typing import ResponseReturnValue

from whosays.collection import Collection
from whosays.core.scope import WIDE_DEPTH
from whosays.formats.tables.safe_csv import write_csv
from whosays.web import address
from whosays.web.context import collection, jobs, page_of
from whosays.web.jobs import Job
from whosays.web.links import paged
from whosays.web.sources import started_on_index

routes = Blueprint("statements", __name__)
_A_PAGE, _A_CHUNK = 50, 500


def _names() -> list[str]:
    name = address.given("id") or address.given("source")
    return [name] if name else []


@routes.get("/statements")
def listed() -> ResponseReturnValue:
    if not len(collection()):
        return redirect(url_for("adding.add"))

    def start() -> Job:
        names, scope, depth = _names(), address.scope(), address.depth(WIDE_DEPTH)
        skip = _A_PAGE * (max(1, address.number("page") or 1) - 1)

        def work(own: Collection, job: Job) -> dict[str, Any]:
            found = own.statements(names, scope, depth=depth)
            last = max(0, len(found) - 1) // _A_PAGE * _A_PAGE
            shown = [one.to_dict() for one in islice(found.after(min(skip, last)), _A_PAGE)]
            return vars(found.extent) | {"total": len(found), "statements": shown}

        return started_on_index(("statements", "id", "source", "page"), work)

    return page_of(
        "statements.html",
        start,
        lambda found: {"found": found, "page": paged(found["total"], _A_PAGE)},
    )


@routes.get("/statements.csv")
def download() -> ResponseReturnValue:
    """Streams the table, which may be larger than memory."""
    names, scope, opener = _names(), address.scope(), jobs().opener
    collection().statements(names, scope, depth=1)  # a refusal must come before the first byte

    def chunks() -> Iterator[str]:
        yield "\ufeff"  # by which a spreadsheet knows UTF-8
        with opener() as own:
            rows = own.statements(names, scope, depth=1).rows()
            while some := list(islice(rows, _A_CHUNK)):
                write_csv(chunk := io.StringIO(newline=""), some)
                yield chunk.getvalue()

    attachment = {"Content-Disposition": "attachment; filename=statements.csv"}
    return Response(chunks(), mimetype="text/csv", headers=attachment)
