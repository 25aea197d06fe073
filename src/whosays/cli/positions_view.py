"""The table of people, for reading in a terminal."""

from rich import box
from rich.console import Console, Group
from rich.table import Table
from rich.text import Text

from whosays.cli.terminal import STYLES, heading, say, styled
from whosays.core.plurals import counted
from whosays.render.position_rows import (
    Json,
    PositionRow,
    basis_title,
    checked_by,
    position_rows,
    share_sentence,
    side_title,
)
from whosays.render.wording import written_date

_WIDE = 76  # columns; a narrower terminal gets each row as a paragraph


def score(reply: Json) -> str:
    """The counts on one line."""
    return "; ".join(
        f"{side_title(side, reply)}: {_sources(tally)}"
        for side, tally in reply["tally"].items()
        if tally["sources"] or side != "both"
    )


def show_positions(reply: Json, most: int | None) -> None:
    """`most` named sources on each side, or with None every source and every passage."""
    rows = position_rows(reply)
    say()
    say((score(reply), "bold"))
    if share := share_sentence(reply):
        say(share)
    for side, tally in reply["tally"].items():
        if not tally["sources"]:
            continue
        heading(f"{side_title(side, reply).upper()}: {_sources(tally)}", STYLES[side])
        named = [row for row in rows if row.answer == side and row.is_named]
        unnamed = [row for row in rows if row.answer == side and not row.is_named]
        _show_rows(named[:most], reply, most is None)
        if most and named[most:]:
            say()
            say(("Also: ", "bold"), _names(named[most:], 2 * most))
        if unnamed and named and most:
            say()
            say(("Unnamed: ", "bold"), _names(unnamed, 2 * most))
        elif unnamed:
            say()
            say(("Unnamed:", "bold"))
            _show_rows(unnamed[:most], reply, most is None)
    if most:
        say()
        say(("--show all prints every source, with all of its passages.", "dim"))


def _sources(tally: Json) -> str:
    unnamed = tally["sources"] - tally["named"]
    return counted(tally["named"], "named source") + f" and {unnamed:,} unnamed" * bool(unnamed)


def _names(rows: list[PositionRow], most: int) -> str:
    rest = f"; and {len(rows) - most:,} more" if rows[most:] else ""
    return "; ".join(row.source["name"] for row in rows[:most]) + rest


def _show_rows(rows: list[PositionRow], reply: Json, is_whole: bool) -> None:
    console = Console()
    is_wide = console.width >= _WIDE
    grid = Table(box=box.HORIZONTALS, show_lines=True, show_edge=False, pad_edge=False)
    grid.show_header = is_wide
    widths = {"source": 17, "position": 13, "what they said": min(80, console.width - 36)}
    for title, width in widths.items() if is_wide else [("", None)]:
        grid.add_column(title, width=width, overflow="fold")
    for row in rows:
        others = [passage for passage in row.passages if is_whole and passage not in row.quotes]
        said = [line for one in (*row.quotes, *others) for line in _passage(one, row)]
        who = [styled((row.source["name"], "bold")), styled((row.description, "dim"))]
        side = (side_title(row.answer, reply), f"bold {STYLES[row.answer]}")
        position = [styled(side), styled(row.certainty), styled((row.evidence, "dim"))]
        cells = [Group(*filter(None, lines)) for lines in (who, position, said)]
        grid.add_row(*(cells if is_wide else [Group(*cells)]))
    if rows:
        console.print(grid)


def _passage(passage: Json, row: PositionRow) -> list[Text]:
    cited = [
        passage["answer"] != row.answer and f"Says {passage['answer']}",
        basis_title(passage),
        passage["outlet"],
        written_date(passage["date"]),
        passage.get("file"),
        passage["document"],
        passage["correction"] and f"{passage['correction']['action']} by you",
        checked_by(passage),
    ]
    return [
        styled(passage["quotation"]),
        styled((" · ".join(map(str, filter(None, cited))), "dim")),
    ]
