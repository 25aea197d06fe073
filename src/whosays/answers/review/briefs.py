"""Frozen replies: what stood behind a published figure."""

from dataclasses import dataclass, replace
from typing import Any

from whosays.answers.asking import Asker
from whosays.answers.reply import Reply
from whosays.answers.request import Request
from whosays.answers.review.audit import Audit
from whosays.answers.review.changes import Changes, changes
from whosays.core.clock import now
from whosays.core.errors import InputError
from whosays.core.shown import Shown
from whosays.store.database import Database, packed, unpacked

_LONGEST_NAME = 120


@dataclass(frozen=True)
class Brief(Shown):
    name: str
    made: str
    pinned: dict[str, Any]  # the reply's JSON, with the corrections, edits and audit behind it

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, "made": self.made, **self.pinned}

    def to_html(self) -> str:
        from whosays.render.pages import report

        return report(self.to_dict())

    def to_csv(self) -> str:
        from whosays.render.answer_rows import to_csv

        return to_csv(self.pinned)


@dataclass(frozen=True)
class Briefs:
    database: Database
    asker: Asker

    def check_name(self, typed: str) -> str:
        name = " ".join(typed.split())
        if not 0 < len(name) <= _LONGEST_NAME:
            raise InputError(f"give the brief a name, of {_LONGEST_NAME} characters at most")
        if self.database.rows("SELECT 1 FROM briefs WHERE name = ?", [name]):
            raise InputError(f"{name!r} is frozen already, and never changes; use another name")
        return name

    def freeze(self, name: str, reply: Reply) -> Brief:
        pinned = packed(self.draft(reply).pinned)
        with self.database.transaction():
            name = self.check_name(name)
            self.database.rows(
                "INSERT INTO briefs VALUES (?, ?, ?, ?)", [name, reply.question.text, now(), pinned]
            )
        return self.get(name)

    def listed(self) -> list[dict[str, str]]:
        """Newest first."""
        rows = self.database.rows("SELECT name, question, made FROM briefs ORDER BY rowid DESC")
        return [dict(zip(("name", "question", "made"), row, strict=True)) for row in rows]

    def get(self, name: str) -> Brief:
        name = " ".join(name.split())
        rows = self.database.rows("SELECT made, pinned FROM briefs WHERE name = ?", [name])
        if not rows:
            raise InputError(f"there is no brief {name!r}; `whosays briefs` lists them")
        return Brief(name, rows[0][0], unpacked(rows[0][1]))

    def rerun(self, name: str, *, same_documents: bool = False) -> Changes:
        """Asks again, with today's documents, models and corrections."""
        frozen = self.get(name).pinned
        request = Request.restored(frozen["request"])
        if same_documents and frozen["documents"]:
            scope = replace(
                request.scope, saved=None, documents=[d["id"] for d in frozen["documents"]]
            )
            request = replace(request, scope=scope, depth=None, sample=False)
        return changes(frozen, self.draft(self.asker.ask(request)).pinned)

    def draft(self, reply: Reply) -> Brief:
        """What freezing would keep, with no name and not stored."""
        found = reply.charted() | {
            "corrections": [correction.to_dict() for correction in reply.corrections],
            "source_edits": [edit.to_dict() for edit in reply.source_edits],
            "audit": None if reply.request.confirmed else Audit(self.database, reply).to_dict(),
        }
        return Brief("", now(), unpacked(packed(found)))  # as it reads back: lists for tuples
