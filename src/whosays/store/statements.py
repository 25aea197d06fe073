"""The statements and remarks of the indexed documents, and the queries over who speaks."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from whosays.core.span import Span
from whosays.core.statement import Statement
from whosays.store.database import LISTED, Database, listed
from whosays.store.sources import ANONYMOUS, DESCRIBED_SPEAKER

# SQLite follows a cross join in the order given: from the sources, or from the documents.
_FROM_SOURCES = """sources CROSS JOIN forms ON source = sources.number
    CROSS JOIN mentions ON mentions.form = forms.number
    CROSS JOIN indexed_documents ON key = mentions.document"""
_FROM_DOCUMENTS = """indexed_documents CROSS JOIN mentions ON mentions.document = key
    CROSS JOIN forms ON forms.number = mentions.form
    CROSS JOIN sources ON sources.number = source"""
_FEW_DOCUMENTS = 500


@dataclass(frozen=True)
class SpeakerQuery:
    """Who speaks where. Each part that is given must hold."""

    documents: Sequence[int] | None = None  # their keys
    sources: Sequence[int] | None = None  # their numbers
    # A column of the table of sources, to its allowed values. "" allows a source that has none.
    fields: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @property
    def is_about_anyone(self) -> bool:
        return self.sources is None and not self.fields

    def on_sources(self, lowest_standing: int = ANONYMOUS) -> tuple[str, list[Any]]:
        """A condition on the table of sources, and its values."""
        tests = {f"coalesce(nullif({name}, '[]'), '')": v for name, v in self.fields.items()}
        numbers = {} if self.sources is None else {"sources.number": self.sources}
        wanted: dict[str, Sequence[str | int]] = {**numbers, **tests}
        clauses = [f"standing >= {lowest_standing}", *(f"{test} IN {LISTED}" for test in wanted)]
        return " AND ".join(clauses), [listed(values) for values in wanted.values()]

    def on_mentions(self, joined: str = "", lowest: int = ANONYMOUS) -> tuple[str, list[Any]]:
        """FROM and WHERE for the mentions that speak, with any further join, and their values."""
        clause, values = self.on_sources(lowest)
        if self.documents is None:
            return f"FROM {_FROM_SOURCES} {joined} WHERE speaks AND {clause}", values
        if self.sources is None or len(self.documents) <= _FEW_DOCUMENTS:
            tables, within = _FROM_DOCUMENTS, f"key IN {LISTED}"
            clause = clause.replace("sources.number IN", "+sources.number IN")
        else:
            tables, within = _FROM_SOURCES, f"+mentions.document IN {LISTED}"
        where = f"WHERE speaks AND {clause} AND {within}"
        return f"FROM {tables} {joined} {where}", [*values, listed(self.documents)]


class RemarkRow(NamedTuple):
    holder: str
    sign: int  # of the words alone, which may be 0. The attitude model has the last word
    target: str  # an agent, or else the stem of the words after an equals sign
    target_words: str | None
    wording: int  # a hash of the sentence, which is the same in a reprint
    pair: str  # its offsets
    reporter: str | None  # the agent on whose word it is put to the holder
    details: str  # JSON, read only of the remarks that are shown


def put_statements(
    database: Database, document: int, statements: Iterable[Statement], remarks: Iterable[RemarkRow]
) -> None:
    """In place of those that the document had."""
    for table in ("statements", "remarks"):
        database.rows(f"DELETE FROM {table} WHERE document = ?", [document])
    database.many(
        "INSERT OR IGNORE INTO statements VALUES (?, ?, ?, ?, ?, ?)",
        [
            (document, *one.span, one.chain[-1], "\t".join(one.chain), one.basis)
            for one in statements
        ],
    )
    database.many(
        "INSERT INTO remarks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(document, one.holder, number, *one[1:]) for number, one in enumerate(remarks)],
    )


def get_statements(database: Database, document: int) -> list[Statement]:
    rows = database.rows(
        "SELECT start, end, chain, basis FROM statements WHERE document = ? ORDER BY start",
        [document],
    )
    return [Statement(Span(s, e), tuple(chain.split("\t")), basis) for s, e, chain, basis in rows]


def speaker_counts(database: Database, query: SpeakerQuery) -> list[tuple[int, int, int]]:
    """Each listed source's number, stories and outlets. Named ones come first, by stories."""
    mentions, values = query.on_mentions(lowest=DESCRIBED_SPEAKER)
    return database.rows(
        f"""SELECT sources.number, count(DISTINCT story) AS stories, count(DISTINCT outlet)
        {mentions} GROUP BY sources.number ORDER BY standing DESC, stories DESC, sources.id""",
        values,
    )


def leading_speakers(
    database: Database, query: SpeakerQuery, most: int | None
) -> tuple[list[tuple[int, int, int]], int]:
    """The first so many of `speaker_counts`, and how many there are in all.

    A source has no more stories than mentions, so most sources need not be counted.
    """
    if most is None or query.documents is not None:
        counts = speaker_counts(database, query)
        return counts[:most], len(counts)
    clause, values = query.on_sources(DESCRIBED_SPEAKER)
    [total] = database.column(f"SELECT count(*) FROM sources WHERE {clause}", values)
    bounds = f"""SELECT sources.number, standing,
        (SELECT sum(count) FROM forms WHERE source = sources.number AND speaks = 1) AS bound
        FROM sources WHERE {clause} ORDER BY standing DESC, bound DESC LIMIT ?"""
    size = min(3 * most, total)
    while True:
        likely = database.rows(bounds, [*values, size])
        counted = speaker_counts(database, replace(query, sources=[row[0] for row in likely]))[
            :most
        ]
        standing = {number: own for number, own, _ in likely}
        if size >= total or (standing[counted[-1][0]], counted[-1][1]) > likely[-1][1:]:
            return counted, total
        size *= 8


def documents_by_speaker(database: Database, query: SpeakerQuery) -> dict[int, list[str]]:
    mentions, values = query.on_mentions()
    rows = database.rows(
        f"""SELECT sources.number, json_group_array(DISTINCT indexed_documents.id) {mentions}
        GROUP BY sources.number""",
        values,
    )
    return {source: sorted(json.loads(documents)) for source, documents in rows}


def keys_spoken_in(database: Database, query: SpeakerQuery) -> list[int]:
    """The documents in which a fitting source speaks."""
    mentions, values = query.on_mentions()
    return database.column(f"SELECT DISTINCT key {mentions}", values)


def statement_counts(database: Database, query: SpeakerQuery) -> list[tuple[str, int, int]]:
    """Each document's id and key and its number of fitting statements, in order of date."""
    if query.is_about_anyone:
        rows, values = "FROM indexed_documents CROSS JOIN statements ON document = key", []
        if query.documents is not None:
            rows, values = f"{rows} WHERE key IN {LISTED}", [listed(query.documents)]
    else:
        joined = "CROSS JOIN statements ON statements.document = key AND speaker = agent"
        rows, values = query.on_mentions(joined)
    return database.rows(
        f"""SELECT indexed_documents.id, key, count(*) {rows} GROUP BY key
        ORDER BY date IS NULL, date, indexed_documents.id""",
        values,
    )


def fitting_sources(database: Database, query: SpeakerQuery) -> list[int]:
    clause, values = query.on_sources()
    return database.column(f"SELECT number FROM sources WHERE {clause}", values)


def writers_of(database: Database, documents: Sequence[int]) -> list[int]:
    return database.column(
        f"""SELECT DISTINCT source FROM mentions CROSS JOIN forms ON number = form
        WHERE document IN {LISTED} AND agent = 'writer'""",
        [listed(documents)],
    )


def field_values(database: Database, column: str) -> list[str]:
    return database.column(f"SELECT DISTINCT {column} FROM sources WHERE {column} NOT NULL")


def group_lists(database: Database, groups: Sequence[str]) -> list[str]:
    """The values of the column of groups that hold any of these."""
    return database.column(
        f"""SELECT DISTINCT own_groups FROM sources, json_each(own_groups) AS one
        WHERE own_groups != '[]' AND one.value IN {LISTED}""",
        [listed(groups)],
    )


def attitude_counts(database: Database, query: SpeakerQuery) -> Counter[str]:
    """Each story counts once: in the printing in which the source expresses most."""
    mentions, values = query.on_mentions()
    rows = database.rows(
        f"""SELECT attitudes, max(length(attitudes)) {mentions} AND attitudes != ''
        GROUP BY story, source, agent""",
        values,
    )
    return Counter(" ".join(attitudes for attitudes, _ in rows).split())
