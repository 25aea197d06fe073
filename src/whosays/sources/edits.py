"""A user's edits to who is who. Each is kept against a mention, so it holds in every scope."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any

from whosays.core.analysis import AGENT_TYPES
from whosays.core.errors import InputError
from whosays.core.mention import Mention, name_key
from whosays.lexicon.parties import party_name
from whosays.lexicon.places import checked_country
from whosays.sources.clustering import block_of
from whosays.store import source_edits as stored
from whosays.store.database import Database

MERGE, SPLIT, RENAME, GROUP = "merge", "split", "rename", "group"
COUNTRY, TYPE, ROLE, PARTY = "country", "type", "role", "party"
SETTABLE = (COUNTRY, TYPE, ROLE, PARTY)  # each is a field of a source, and an action that sets it
_WORDING = {
    MERGE: "{name} is {value}",
    SPLIT: "{name} is {value} in {documents}",
    RENAME: "{name} is called {value}",
    GROUP: "{name} belongs to {value}",
    **{field: f"the {field} of {{name}} is {{value}}" for field in SETTABLE},
}
_LONGEST_VALUE = 200


@dataclass(frozen=True)
class Anchor:
    """A mention of the source that an edit means. Any mention of the same form stands in for it."""

    name: str
    key: tuple[str, ...]
    story: str
    block: str
    split: int  # the number of the edit that split this mention off, or 0
    document: str  # with the offsets, to find the mention again after a new analysis
    start: int
    end: int
    country: str = ""  # which tells namesakes apart

    @classmethod
    def at(cls, mention: Mention, split: int, document: str, start: int, end: int) -> "Anchor":
        form = mention.name, mention.key, mention.story, block_of(mention)
        return cls(
            *form, split, document, start, end, mention.country or mention.likely_country or ""
        )


@dataclass(frozen=True)
class Edit:
    action: str
    name: str
    value: str  # the other source, the new name, the group, or the field's value
    documents: tuple[str, ...] = ()  # for a split: where `name` means someone else
    number: int = 0
    step: int = 0  # the number of the first edit that the same action made
    # The source, and then the one that it joins. An edit of 0.2.0 has none until it is indexed.
    anchors: tuple[Anchor, ...] = ()

    @property
    def wording(self) -> str:
        documents = ", ".join(self.documents)
        return _WORDING[self.action].format(name=self.name, value=self.value, documents=documents)

    def to_dict(self) -> dict[str, object]:
        fields = ("action", "name", "value", "documents", "number", "step")
        return {name: getattr(self, name) for name in fields}


def checked_value(action: str, typed: str) -> str:
    value = " ".join(typed.split())
    if not name_key(value) or len(value) > _LONGEST_VALUE:
        raise InputError(
            f"the new value is empty or too long; give words, {_LONGEST_VALUE} characters at most"
        )
    if action == COUNTRY:
        checked_country(value)
    if action == TYPE and value not in AGENT_TYPES:
        raise InputError(f"{value!r} is not a type; use one of {', '.join(AGENT_TYPES)}")
    return party_name(value) if action == PARTY else value


def record(database: Database, step: Sequence[Edit]) -> list[Edit]:
    made: list[Edit] = []
    for edit in step:
        edit = replace(edit, step=made[0].number if made else 0)
        number = stored.put_edit(database, _fields(edit))
        made.append(replace(edit, number=number, step=edit.step or number))
    return made


def rewrite(database: Database, edit: Edit) -> None:
    stored.replace_edit(database, edit.number, _fields(edit))


def recorded(database: Database) -> list[Edit]:
    return [_restored(number, *fields) for number, fields in stored.get_edits(database)]


def _fields(edit: Edit) -> list[Any]:
    anchors = [astuple(anchor) for anchor in edit.anchors]
    return [edit.action, edit.name, edit.value, edit.documents, edit.step, anchors]


def _restored(
    number: int,
    action: str,
    name: str,
    value: str,
    documents: list[str],
    step: int = 0,
    anchors: Sequence[Any] = (),
) -> Edit:
    own = tuple(Anchor(written, tuple(key), *rest) for written, key, *rest in anchors)
    return Edit(action, name, value, tuple(documents), number, step or number, own)
