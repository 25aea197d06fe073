"""A collection's table of the verdicts given in audits."""

from whosays.store.database import Database


def get_verdicts(database: Database, question: str) -> dict[str, str]:
    """By passages' keys, in the order given."""
    return dict(
        database.rows(
            "SELECT passage, verdict FROM verdicts WHERE question = ? ORDER BY rowid", [question]
        )
    )


def put_verdict(
    database: Database, question: str, document: str, passage: str, verdict: str
) -> None:
    database.rows(
        "INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?, ?)",
        [question, passage, verdict, document],
    )
