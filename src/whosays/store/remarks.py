"""Queries over the positive and negative remarks of the indexed documents."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from whosays.store.database import LISTED, Database, listed
from whosays.store.sources import NAMED_SPEAKER
from whosays.store.statements import SpeakerQuery


class HeldRemark(NamedTuple):
    story: str
    wording: int
    source: int
    sign: int
    target: int | str | None  # a source's number, or the stem of some words
    target_words: str | None
    date: str | None
    document: str
    key: int
    holder: str
    number: int


def remarks_of(database: Database, query: SpeakerQuery) -> list[HeldRemark]:
    joined = "CROSS JOIN remarks ON remarks.document = key AND holder = mentions.agent"
    mentions, values = query.on_mentions(joined)
    rows = database.rows(
        f"""SELECT story, wording, source, sign, iif(target_words NOT NULL, target, (
            SELECT aimed.source FROM mentions AS named
            JOIN forms AS aimed ON aimed.number = named.form
            WHERE named.document = key AND named.agent = target)),
        target_words, date, indexed_documents.id, key, holder, remarks.number
        {mentions}""",
        values,
    )
    return list(map(HeldRemark._make, rows))


def details_of(database: Database, remark: HeldRemark) -> list[Any]:
    [details] = database.column(
        "SELECT details FROM remarks WHERE document = ? AND holder = ? AND number = ?",
        [remark.key, remark.holder, remark.number],
    )
    return list(json.loads(details))


def tones_toward(
    database: Database, documents: Sequence[int] | None, targets: Sequence[int | str]
) -> list[tuple[int, int | str, float]]:
    """Each named speaker's number, one of the targets, and the mean sign, each story once."""
    within, keys = ("1", []) if documents is None else (f"+key IN {LISTED}", [listed(documents)])
    return database.rows(
        f"""WITH aimed (aim, document, holder, sign, wording) AS (
            SELECT target, document, holder, sign, wording FROM remarks WHERE target IN {LISTED}
            UNION ALL SELECT source, remarks.document, holder, sign, wording FROM forms
            CROSS JOIN mentions ON form = forms.number
            CROSS JOIN remarks INDEXED BY by_target
                ON target = agent AND remarks.document = mentions.document
            WHERE source IN {LISTED})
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
