"""Turns a table of sources into edits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from whosays.core.document import Document
from whosays.core.errors import InputError
from whosays.core.mention import PERSON
from whosays.formats.tables.source_table import SourceRecord
from whosays.pipeline.mentions import of_name
from whosays.sources import edits
from whosays.sources.edits import Anchor, Edit
from whosays.sources.stored_sources import StoredSources

LOADABLE = (*edits.SETTABLE, edits.GROUP)


@dataclass(frozen=True)
class LoadedSources:
    edits: list[Edit]
    waiting: list[str]  # people whom no analyzed document names yet
    skipped: list[str]  # each row that was left out, with the reason

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"edits": [edit.to_dict() for edit in self.edits]}


def planned(stored: StoredSources, records: Sequence[SourceRecord]) -> LoadedSources:
    """A wrong value refuses the whole table. An edit that is in force is not made again."""
    made = edits.recorded(stored.database)
    latest = {_subject(edit): edit.value for edit in made if edit.anchors}
    step, waiting, skipped = [], [], []
    for record in records:
        try:
            values = {f: edits.checked_value(f, _cased(f, v)) for f, v in record.values.items()}
        except InputError as error:
            raise InputError(f"{record.place}: {error}") from None
        person = of_name(Document("", ""), record.name)
        if not stored.called(record.name) and person.kind == PERSON and " " in person.name:
            waiting.append(record.name)
            name, anchors = person.name, [Anchor.at(person, 0, "", 0, 0)]
        else:
            try:
                found = stored.find_with_writer(record.name)
            except InputError as error:
                skipped.append(f"{record.place}: {error}")
                continue
            name, anchors = found[0].name, list(map(stored.anchor, found))
        for edit in (
            Edit(f, name, v, anchors=(one,)) for one in anchors for f, v in values.items()
        ):
            if latest.get(_subject(edit)) != edit.value:
                latest[_subject(edit)] = edit.value
                step.append(edit)
    return LoadedSources(step, waiting, skipped)


def _cased(field: str, value: str) -> str:
    return value.lower() if field == edits.TYPE else value


def _subject(edit: Edit) -> tuple[object, ...]:
    """What an edit decides. A source may be in many groups."""
    anchor, group = edit.anchors[0], edit.value if edit.action == edits.GROUP else ""
    return edit.action, group, anchor.key, anchor.story, anchor.split, anchor.country
