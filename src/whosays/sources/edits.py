"""A user's corrections to who is who. They refer to names, so they outlive any analysis."""

import json
from dataclasses import asdict, dataclass

from whosays.core.analysis import AGENT_TYPES
from whosays.core.errors import InputError
from whosays.lexicon.places import country_code
from whosays.store.database import Database

MERGE, SPLIT, RENAME, GROUP, COUNTRY, TYPE = "merge", "split", "rename", "group", "country", "type"
_WORDING = {
    "merge": "{name} is {value}",
    "split": "{name} is {value} in {documents}",
    "rename": "{name} is called {value}",
    "group": "{name} belongs to {value}",
    "country": "the country of {name} is {value}",
    "type": "the type of {name} is {value}",
}


@dataclass(frozen=True)
class Edit:
    action: str
    name: str
    value: str  # the other source, the new name, the group, the country or the type
    documents: tuple[str, ...] = ()  # for a split: where `name` means someone else
    number: int = 0

    @property
    def wording(self) -> str:
        documents = ", ".join(self.documents)
        return _WORDING[self.action].format(name=self.name, value=self.value, documents=documents)

    def to_dict(self) -> dict[str, object]:
        return asdict(self)


def record(database: Database, edits: list[Edit]) -> None:
    for edit in edits:
        if not edit.value.strip():
            raise InputError(f"the new value for {edit.name} is empty; give one")
        if edit.action == COUNTRY and not country_code(edit.value):
            raise InputError(f"{edit.value!r} is not a country; give its name or its ISO code")
        if edit.action == TYPE and edit.value not in AGENT_TYPES:
            raise InputError(f"{edit.value!r} is not a type; use one of {', '.join(AGENT_TYPES)}")
    with database.transaction():
        for edit in edits:
            fields = [edit.action, edit.name, edit.value, edit.documents]
            database.rows("INSERT INTO source_edits (edit) VALUES (?)", [json.dumps(fields)])


def recorded(database: Database) -> list[Edit]:
    rows = database.rows("SELECT number, edit FROM source_edits ORDER BY number")
    return [
        Edit(action, name, value, tuple(documents), number)
        for number, (action, name, value, documents) in ((n, json.loads(e)) for n, e in rows)
    ]


def undo(database: Database, number: int) -> None:
    if not database.rows("DELETE FROM source_edits WHERE number = ? RETURNING 1", [number]):
        raise InputError(f"there is no edit {number}; `whosays sources edits` lists them")
