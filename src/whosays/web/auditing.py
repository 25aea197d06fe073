"""Judging a sample of a reply, one passage at a time."""

from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from whosays.answers.reply import Reply
from whosays.answers.review.audit import Audit
from whosays.web import address
from whosays.web.asking import asked, passage_in
from whosays.web.context import collection, page_of
from whosays.web.links import here

routes = Blueprint("auditing", __name__)
_CONTEXT = 350  # characters


def _audit(reply: Reply) -> Audit:
    return collection().audit(reply, address.number("rounds") or 1)


@routes.get("/audit")
def audit() -> ResponseReturnValue:
    return page_of("audit.html", asked, _view)


def _view(reply: Reply) -> dict[str, Any]:
    found = _audit(reply)
    sample, verdicts = found.sample, found.verdicts
    again = [passage for passage in sample if passage.key == address.given("again")]
    passage = next(iter(again or found.pending), None)
    judged = [key for key in verdicts if any(one.key == key for one in sample)]
    shown = {
        "reply": reply,
        "audit": found.to_dict(),
        "choices": found.choices,
        "rounds": found.rounds,
        "previous": judged[-1] if judged and not again else None,
    }
    if passage is None:
        return shown
    text, (start, end) = passage.document.text, passage.span
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    around = (
        f"… {before.partition(' ')[2]}" if start > _CONTEXT else before,
        f"{after.rpartition(' ')[0]} …" if end + _CONTEXT < len(text) else after,
    )
    return shown | {"passage": passage.to_dict(), "around": around}


@routes.post("/audit")
def judge() -> ResponseReturnValue:
    found = _audit(asked().outcome())
    found.judge(passage_in(found.sample), request.form["verdict"])
    return {"go": here(again=None)} if address.given("again") else {}
