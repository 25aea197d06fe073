"""Files that are dropped on the page."""

import os
import re
import tempfile
from pathlib import Path

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from whosays.core.errors import InputError
from whosays.core.plurals import counted
from whosays.corpus.adding import NothingRead
from whosays.web.context import changed, collection

routes = Blueprint("adding", __name__)
LARGEST_UPLOAD, MOST_FILES = 500_000_000, 2000
_UNFIT_FOR_A_NAME = re.compile(r'[\x00-\x1f<>:"|?*]')


@routes.get("/add")
def add() -> str:
    return render_template("add.html", largest=LARGEST_UPLOAD, most=MOST_FILES)


@routes.post("/add")
def upload() -> ResponseReturnValue:
    request.max_content_length, request.max_form_parts = LARGEST_UPLOAD, MOST_FILES
    files = [file for file in request.files.getlist("files") if file.filename]
    if not files:
        raise InputError("choose a file first")
    with tempfile.TemporaryDirectory(prefix="whosays-") as scratch:
        for file in files:
            path = _place(Path(scratch), str(file.filename))
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                file.save(path)
            except OSError as error:
                raise InputError(f"cannot take {file.filename}: {error.strerror}") from error
        try:
            report = collection().add(*sorted(Path(scratch).iterdir()))
        except NothingRead as error:
            report = error.report
    html = render_template("added.html", report=report.to_dict(), scratch=scratch + os.sep)
    size = counted(len(collection()), "document")
    return changed(f"Added {report.added:,}.") | {"html": html, "size": size}


def _place(scratch: Path, name: str) -> Path:
    """Keeps a dropped folder's layout, inside `scratch`. Two files of one name both stay."""
    parts = [_UNFIT_FOR_A_NAME.sub("_", part) for part in re.split(r"[/\\]", name)]
    path = scratch.joinpath(*([part for part in parts if part.strip(". ")] or ["file"]))
    while path.exists():
        path = path.with_name(f"another {path.name}")
    return path
