"""`profile`."""

from typing import TYPE_CHECKING

import click

import whosays
from whosays.cli import options
from whosays.cli.sources import at_least
from whosays.cli.terminal import counted, heading, one_line, print_json, say, say_extent, table
from whosays.core.scope import UNKNOWN, Scope

if TYPE_CHECKING:
    from whosays.summaries.profile import Change, Kinship, Profile


@click.command()
@click.argument("name")
@options.collection
@click.option("--as-outlet", is_flag=True, help="NAME is an outlet: profile its own voice.")
@options.scope()
@at_least
@options.count("--show", 12, "How many targets to print.")
@options.model
@options.as_json
def profile(
    collection: "whosays.Collection",
    name: str,
    as_outlet: bool,
    scope: Scope,
    depth: int | None,
    show: int | None,
    as_json: bool,
) -> None:
    """Show a source's, group's or outlet's targets and tone over time."""
    found = collection.profile(name, scope, outlet=as_outlet, depth=depth)
    if as_json:
        print_json(found.to_dict())
        return
    _show_subject(found)
    columns = ["positive", "negative", "stories"]
    heading("Targets, in sentences")
    table(
        ["target", *columns],
        [(t, *vars(tone).values()) for t, (tone, _) in list(found.targets.items())[:show]],
    )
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
    _show_kin("Agrees most with", found.agree)
    _show_kin("Disagrees most with", found.disagree)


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
    tone = found.tone
    say(
        f"Positive in {counted(tone.positive, 'sentence')} and negative in {tone.negative}, "
        f"over {counted(tone.stories, 'story', 'stories')}."
    )
    say(
        "Attitudes: "
        + (", ".join(f"{name} {number}" for name, number in found.attitudes.items()) or "none")
    )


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
        say("Nobody who shares two targets or more.", indent=2)
