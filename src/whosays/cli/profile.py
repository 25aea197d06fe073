"""`profile`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

import whosays
from whosays.cli import options
from whosays.cli.sources import at_least
from whosays.cli.terminal import STYLES, Part, heading, one_line, print_json, say, say_extent, table
from whosays.core.plurals import counted
from whosays.core.scope import JUDGED_REMARKS, UNKNOWN, Scope

if TYPE_CHECKING:
    from whosays.summaries.kinship import Kinship
    from whosays.summaries.profile import Change, Profile

_FACTS_SHOWN = 4


@click.command()
@click.argument("name")
@options.collection
@click.option("--as-outlet", is_flag=True, help="NAME is an outlet: profile its own voice.")
@options.scope()
@at_least
@options.count("--show", 12, "How many targets to print.")
@options.count("--sentences", 2, "How many sentences to print for each target.")
@options.count("--remarks", JUDGED_REMARKS, "How many new remarks to judge, at most.")
@options.model
@options.as_json
def profile(
    collection: "whosays.Collection",
    name: str,
    as_outlet: bool,
    scope: Scope,
    depth: int | None,
    show: int | None,
    sentences: int | None,
    remarks: int | None,
    as_json: bool,
) -> None:
    """Show what a source, group or outlet said, its positions, and its attitudes over time."""
    found = collection.profile(name, scope, outlet=as_outlet, depth=depth, remarks=remarks)
    if as_json:
        print_json(found.to_dict())
        return
    _show_subject(found)
    _show_statements(found)
    _show_attitudes(found, show, sentences)
    if not found.targets:
        return
    columns = ["positive", "negative", "stories"]
    heading("Tone over time, in sentences")
    table(
        ["period", *columns],
        [(period, *vars(tone).values()) for period, tone in found.periods.items()],
    )
    heading("Changes")
    for change in found.changes:
        _show_change(change)
    if not found.changes:
        say("None that is more than chance, in the documents analyzed.", indent=2)
    _show_kin("Same tone toward the same targets", found.agree)
    _show_kin("Opposite tone toward the same targets", found.disagree)


def _show_subject(found: "Profile") -> None:
    heading(found.name)
    say_extent(found.extent)
    if len(found.sources) == 1:
        [source] = found.sources
        country = source.country or f"country {UNKNOWN}"
        facts = [source.role, source.party, source.type, country, source.speaks_for]
        say(", ".join(filter(None, facts)))
    else:
        say(
            one_line(
                f"{len(found.sources)} sources: {', '.join(s.name for s in found.sources)}", 300
            )
        )
    for field in ("role", "party"):
        if len(stated := [one for one in found.history if one.field == field]) > 1:
            main = sorted(stated, key=lambda one: -one.documents)[:_FACTS_SHOWN]
            dated = (
                f"{one.value} ({' to '.join(dict.fromkeys(map(_day, (one.first, one.last))))})"
                for one in stated
                if one in main
            )
            say(f"{field.capitalize()}, as articles give it: {'; '.join(dated)}")


def _day(date: str | None) -> str:
    return (date or "undated")[:10]


def _show_sentence(lead: Part, text: str, cited: Mapping[str, Any], indent: int = 2) -> None:
    reporter = cited["according_to"]
    how = (
        f"according to {reporter}"
        if reporter
        else "paraphrased" * (cited.get("basis") == "paraphrase")
    )
    place = ", ".join(filter(None, [how, cited["outlet"], _day(cited["date"]), cited["document"]]))
    say(lead, one_line(text), (f" ({place})", "dim"), indent=indent)


def _whose(found: "Profile", name: str) -> str:
    return f"{name}: " if len(found.sources) > 1 else ""


def _show_statements(found: "Profile") -> None:
    if found.positions or found.ask_again:
        heading("Positions")
    for one in found.positions:
        side = (one["answer"], f"bold {STYLES[one['answer']]}")
        say(f"{one['question']} {_whose(found, one['source'])}", side, indent=2)
        _show_sentence(
            "", one["quote"].get("quotation", one["quote"]["text"]), one["quote"], indent=4
        )
    for question in found.ask_again:
        say(f"A correction or an edit came after this, so ask it again: {question}", indent=2)
    heading("Latest statements")
    for quotation in found.quotations:
        statement = quotation.statement
        _show_sentence(
            f"• {_whose(found, statement.source.name)}", quotation.quotation, quotation.to_dict()
        )
    if not found.quotations:
        say("No whole sentence is theirs, in the documents read.", indent=2)


def _show_attitudes(found: "Profile", targets: int | None, sentences: int | None) -> None:
    heading("Attitudes")
    tone = found.tone
    say(
        f"Positive toward something in {counted(tone.positive, 'sentence')} and negative in "
        f"{tone.negative}, over {counted(tone.stories, 'story', 'stories')}."
    )
    if found.remarks_judged < found.remarks_found:
        say(("Use --remarks all to count every remark.", "dim"))
    for target, (tone, remarks) in list(found.targets.items())[:targets]:
        say((target, "bold"), f": {tone.positive} positive, {tone.negative} negative", indent=2)
        for remark in remarks[:sentences]:
            lead = (f"{remark.polarity} {_whose(found, remark.source)}", STYLES[remark.polarity])
            _show_sentence(lead, remark.sentence, remark.to_dict(), indent=4)
    if targets is not None and len(found.targets) > targets:
        say((f"And {counted(len(found.targets) - targets, 'more target')}; use --show all.", "dim"))
    if found.accounts:
        heading("According to others, and not counted")
    for target, remark in found.accounts[:targets]:
        lead = (f"{remark.polarity} toward {target}: ", STYLES[remark.polarity])
        _show_sentence(lead, remark.sentence, remark.to_dict())


def _show_change(change: "Change") -> None:
    subject = f"Tone toward {change.target}" if change.target else "Overall tone"
    say(
        (
            f"{subject} went from {change.tone_before:+} to {change.tone_after:+} "
            f"by {change.date} (p = {change.p}).",
            "bold",
        ),
        indent=2,
    )
    for side, remarks in (("before", change.before), ("after", change.after)):
        for remark in remarks:
            cited = f"{side}, {remark.date}, {remark.document}: "
            say((cited, "dim"), one_line(remark.sentence), indent=4)


def _show_kin(title: str, kin: list["Kinship"]) -> None:
    heading(title)
    if kin:
        table(
            ["source", "same tone toward", "opposite tone toward"],
            [(k.source, ", ".join(k.agrees_on), ", ".join(k.differs_on)) for k in kin],
        )
    else:
        say("Nobody who shares three targets or more.", indent=2)
