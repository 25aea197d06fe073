"""The mentions of the indexed documents. Those that differ only in their document share a form."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from whosays.core.mention import Mention
from whosays.core.span import Span
from whosays.store.database import LISTED, Database, listed


class PlacedMention(NamedTuple):
    agent: str
    form: Mention
    span: Span
    attitudes: str  # separated by spaces
    evidence: tuple[tuple[str, int, int], ...] = ()  # the mention's, which is no part of its form


class DatedMention(NamedTuple):
    form: Mention  # with its evidence
    document: str
    date: str | None


class StoredForm(NamedTuple):
    number: int
    form: Mention
    seen: int
    source: int | None
    split: int
    blocks: tuple[str, str | None]  # its own, and its short name


_FORM = "forms.number, traits, count, source, split, block, short_name"
_traits = json.JSONEncoder(separators=(",", ":")).encode


def _mention(traits: str) -> Mention:
    document, kind, name, type_, key, *rest = json.loads(traits)
    return Mention(document, kind, name, type_, tuple(key), *rest)


def _evidence(written: str) -> tuple[tuple[str, int, int], ...]:
    return tuple(map(tuple, json.loads(written)))


def _form(row: Sequence[Any]) -> StoredForm:
    number, traits, seen, source, split, block, short_name = row
    return StoredForm(number, _mention(traits), seen, source, split, (block, short_name))


def put_mentions(
    database: Database, document: int, found: Iterable[tuple[PlacedMention, str, str | None]]
) -> None:
    """Each comes with its block and its short name."""
    rows = []
    for (agent, form, span, attitudes, evidence), block, short_name in found:
        [number] = database.column(
            """INSERT INTO forms (block, short_name, traits, speaks, count) VALUES (?, ?, ?, ?, 1)
            ON CONFLICT (block, traits) DO UPDATE SET count = count + 1 RETURNING number""",
            [block, short_name, _traits(form[:-1]), form.speaks],
        )
        rows.append((document, agent, number, *span, attitudes, _traits(evidence)))
    database.many("INSERT INTO mentions VALUES (?, ?, ?, ?, ?, ?, ?)", rows)


def delete_mentions(database: Database, document: int) -> set[str]:
    """Returns their blocks. A form stays, with a lower count, until its block is linked again."""
    forms = database.column("DELETE FROM mentions WHERE document = ? RETURNING form", [document])
    statement = "UPDATE forms SET count = count - ? WHERE number = ? RETURNING block"
    return {database.column(statement, [n, form])[0] for form, n in Counter(forms).items()}


def get_mentions(database: Database, document: int) -> list[PlacedMention]:
    rows = database.rows(
        """SELECT agent, traits, start, end, attitudes, evidence FROM mentions
        JOIN forms ON number = form WHERE document = ?""",
        [document],
    )
    return [
        PlacedMention(agent, _mention(traits), Span(start, end), attitudes, _evidence(evidence))
        for agent, traits, start, end, attitudes, evidence in rows
    ]


def mentions_of(database: Database, source: int) -> list[DatedMention]:
    rows = database.rows(
        """SELECT traits, evidence, id, date FROM forms CROSS JOIN mentions ON form = number
        CROSS JOIN indexed_documents ON key = document WHERE source = ? ORDER BY id, start""",
        [source],
    )
    return [
        DatedMention(_mention(traits)._replace(evidence=_evidence(evidence)), document, date)
        for traits, evidence, document, date in rows
    ]


def sources_in(database: Database, documents: Sequence[int]) -> list[tuple[int, str, int]]:
    """The document, the agent and the source's number, for each mention in these documents."""
    return database.rows(
        f"""SELECT document, agent, source FROM mentions CROSS JOIN forms ON number = form
        WHERE document IN {LISTED}""",
        [listed(documents)],
    )


def forms_in(database: Database, blocks: Iterable[str]) -> list[StoredForm]:
    """Those in these blocks, or with one of them as their short name."""
    names = listed(sorted(blocks))
    rows = database.rows(
        f"""SELECT {_FORM} FROM forms WHERE block IN {LISTED} UNION ALL
        SELECT {_FORM} FROM forms WHERE short_name IN {LISTED}""",
        [names, names],
    )
    return list(map(_form, rows))


def forms_of(database: Database, source: int) -> list[StoredForm]:
    return list(map(_form, database.rows(f"SELECT {_FORM} FROM forms WHERE source = ?", [source])))


def first_place(database: Database, form: int) -> tuple[str, int, int]:
    """The document and offsets of one mention of a form."""
    [(document, start, end)] = database.rows(
        """SELECT id, start, end FROM mentions JOIN indexed_documents ON key = document
        WHERE form = ? LIMIT 1""",
        [form],
    )
    return document, start, end


def link_forms(database: Database, links: Iterable[tuple[int, int, int]]) -> None:
    """Each is the number of a source, of the edit that split the form off, and of the form."""
    database.many("UPDATE forms SET source = ?, split = ? WHERE number = ?", links)


def delete_forms(database: Database, numbers: Sequence[int]) -> None:
    database.rows(f"DELETE FROM forms WHERE number IN {LISTED}", [listed(numbers)])


def passages_attributed(database: Database, document: str) -> list[tuple[Span, str]]:
    """The passages whose speaker a correction in force names, with the name, oldest first."""
    rows = database.rows(
        """SELECT number, correction FROM corrections
        WHERE json_extract(correction, '$.document') = ? ORDER BY number""",
        [document],
    )
    made = {number: json.loads(fields) for number, fields in rows}
    replaced = {number for one in made.values() for number in one.get("replaces", ())}
    return [
        (Span(one["start"], one["end"]), one["source"])
        for number, one in made.items()
        if number not in replaced and one["action"] != "dropped" and one["source"] not in one["was"]
    ]
