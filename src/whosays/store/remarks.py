"""Queries over the remarks of the indexed documents: each may be an attitude toward a target."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from whosays.store.database import LISTED, Database, listed
from whosays.store.sources import NAMED_SPEAKER
from whosays.store.statements import SpeakerQuery

_SOURCE_OF = """(SELECT named_form.source FROM mentions AS named
    JOIN forms AS named_form ON named_form.number = named.form
    WHERE named.document = key AND named.agent = {})"""
_OWN_AND_POLAR = "reporter IS NULL AND sign != 0"  # as in the index by_target


class HeldRemark(NamedTuple):
    story: str
    wording: int
    source: int
    target: int | str  # a source's number, or the stem of some words
    target_words: str | None
    sign: int  # that of the words alone, until it is judged
    reporter: int | None  # the source on whose word it is put to its holder
    date: str | None
    document: str
    key: int
    pair: str
    details: str

    @property
    def identity(self) -> tuple[object, ...]:
        """The same in each printing of a story."""
        return self[:4]

    @property
    def expression(self) -> list[Any]:
        """The span and the intensity of the words that carry it."""
        return list(json.loads(self.details))


def remarks_of(
    database: Database, query: SpeakerQuery, targets: Sequence[int | str] | None = None
) -> list[HeldRemark]:
    """Toward these targets, or toward any but the source itself."""
    joined = "CROSS JOIN remarks ON remarks.document = key AND holder = mentions.agent"
    mentions, values = query.on_mentions(joined)
    toward = "" if targets is None else f"AND aim IN {LISTED}"
    rows = database.rows(
        f"""SELECT story, wording, source,
        iif(target_words NOT NULL, target, {_SOURCE_OF.format("target")}) AS aim,
        target_words, sign,
        iif(reporter NOT NULL, nullif({_SOURCE_OF.format("reporter")}, source), NULL),
        date, indexed_documents.id, key, pair, details {mentions} {toward}""",
        values if targets is None else [*values, listed(targets)],
    )
    return [HeldRemark._make(row) for row in rows if row[3] not in (row[2], None)]


def tones_toward(
    database: Database, documents: Sequence[int] | None, targets: Sequence[int | str]
) -> list[tuple[int, int | str, float]]:
    """Each named speaker's number, one of the targets, and the mean sign of the words alone."""
    within, keys = ("1", []) if documents is None else (f"+key IN {LISTED}", [listed(documents)])
    return database.rows(
        f"""WITH aimed (aim, document, holder, sign, wording) AS (
            SELECT target, document, holder, sign, wording FROM remarks
            WHERE target IN {LISTED} AND {_OWN_AND_POLAR}
            UNION ALL SELECT source, remarks.document, holder, sign, wording FROM forms
            CROSS JOIN mentions ON form = forms.number
            CROSS JOIN remarks INDEXED BY by_target
                ON target = agent AND remarks.document = mentions.document
            WHERE source IN {LISTED} AND {_OWN_AND_POLAR})
        SELECT source, aim, avg(sign) FROM (
            SELECT DISTINCT source, aim, sign, story, wording FROM aimed
            CROSS JOIN indexed_documents ON key = aimed.document
            CROSS JOIN mentions ON mentions.document = key AND agent = holder
            CROSS JOIN forms ON forms.number = form
            CROSS JOIN sources ON sources.number = source
            WHERE holder != 'writer' AND standing = {NAMED_SPEAKER} AND source != aim AND {within})
        GROUP BY source, aim""",
        [*(listed([t for t in targets if isinstance(t, kind)]) for kind in (str, int)), *keys],
    )


def citations(database: Database, keys: Sequence[int]) -> list[dict[str, str | None]]:
    """The documents' ids, titles, dates and outlets, in order of date, without their texts."""
    fields = ("id", "title", "date", "outlet")
    rows = database.rows(
        f"SELECT {', '.join(fields)} FROM documents WHERE key IN {LISTED} ORDER BY date, id",
        [listed(keys)],
    )
    return [dict(zip(fields, row, strict=True)) for row in rows]
