"""`summarize`."""

import re
import sys
from collections import defaultdict
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

import whosays
from whosays.cli import options
from whosays.cli.terminal import STYLES, heading, one_line, print_json, say, say_extent, table
from whosays.core.analysis import INTENSITIES
from whosays.core.scope import DEPTH, Scope

if TYPE_CHECKING:
    from whosays.summaries.summary import Opinion, Summary

_REMARKS_SHOWN = 3


def _span(
    context: click.Context, parameter: click.Parameter, value: str | None
) -> tuple[int, int] | None:
    ends = re.fullmatch(r"(\d+)[:,-](\d+)", value or "")
    if value is not None and not (ends and int(ends[1]) < int(ends[2])):
        raise click.BadParameter("give two offsets, the smaller first, like 0:1200.")
    return (int(ends[1]), int(ends[2])) if ends else None


@click.command()
@click.argument("documents", nargs=-1)
@options.collection
@options.scope()
@options.depth(DEPTH)
@click.option("--span", metavar="START:END", callback=_span, help="Only this part of one document.")
@click.option("--agent", "agents", multiple=True, help="Only this source's opinions.")
@click.option("--agent-type", "agent_types", multiple=True, help="Only this type of source.")
@click.option("--attitude", "attitudes", multiple=True, help="Only this polarity or attitude type.")
@click.option(
    "--strength", type=click.Choice(INTENSITIES), help="Only opinions at least this strong."
)
@click.option(
    "--level", type=click.IntRange(1), help="Only this level of nesting; 1 is the writer."
)
@click.option("--innermost", is_flag=True, help="Merge a source's opinions, whoever reports them.")
@click.option("--layer", help='Use this layer, such as "manual", and not the model.')
@click.option("--against", metavar="LAYER", help="Score the model's summary against this layer's.")
@click.option("--segments", is_flag=True, help="Print the perspective segments.")
@options.count("--show", 15, "How many sources to print.")
@click.option("--xml", is_flag=True, help="Print in-line XML.")
@options.model
@options.as_json
def summarize(
    collection: "whosays.Collection", documents: list[str], scope: Scope, **given: Any
) -> None:
    """Sum up who thinks what about what, in DOCUMENTS or in the scope."""
    names = ("span", "agents", "agent_types", "attitudes", "strength", "level", "innermost")
    tailoring = whosays.Tailoring(**{name: given[name] for name in names})
    scope = replace(scope, documents=documents)
    if given["against"]:
        score = collection.score_summary(
            scope, tailoring, against=given["against"], depth=given["depth"]
        )
        print_json(score) if given["as_json"] else table(list(score), [list(score.values())])
        return
    summary = collection.summarize(scope, tailoring, layer=given["layer"], depth=given["depth"])
    if given["as_json"]:
        print_json(summary.to_dict())
    elif given["xml"]:
        sys.stdout.buffer.write(whosays.to_xml(summary).encode() + b"\n")
    else:
        say_extent(summary.extent)
        _show_segments(summary) if given["segments"] else _show_opinions(summary, given["show"])


def _show_segments(summary: "Summary") -> None:
    for segment in summary.segments:
        heading(" > ".join(source.name for source in segment.chain))
        say(
            one_line(segment.text),
            (f"  {segment.document} {segment.span.start}:{segment.span.end}", "dim"),
            indent=2,
        )


def _show_opinions(summary: "Summary", most: int | None) -> None:
    by_chain = defaultdict(list)
    for opinion in sorted(summary.opinions, key=lambda o: (o.target is None, -len(o.remarks))):
        by_chain[opinion.chain].append(opinion)
    chains = sorted(
        by_chain, key=lambda chain: -sum(len(opinion.remarks) for opinion in by_chain[chain])
    )
    for chain in chains[:most]:
        heading(" > ".join(source.name for source in chain))
        if index := summary.subjectivity.get(chain):
            say(
                (f"subjective in {index.subjective} of {index.sentences} sentences", "dim"),
                indent=2,
            )
        for opinion in by_chain[chain]:
            _show_opinion(opinion, named=len(summary.documents) > 1)
    if not chains:
        say("No opinions of this kind were found.")
    elif most is not None and len(chains) > most:
        say()
        say((f"And {len(chains) - most} more sources; use --show all.", "dim"))


def _show_opinion(opinion: "Opinion", named: bool) -> None:
    target = opinion.target.name if opinion.target else "no clear target"
    conflict = ", in conflict" if opinion.conflict else ""
    say(
        (f"{opinion.attitude}, {opinion.strength}{conflict}", STYLES.get(opinion.attitude, "")),
        f" → {target}",
        indent=2,
    )
    cited = [
        f"“{one_line(r.frame.span.of(r.document.text), 50)}” {r.document.id + ' ' if named else ''}"
        f"{r.frame.span.start}:{r.frame.span.end}"
        for r in opinion.remarks[:_REMARKS_SHOWN]
    ]
    more = len(opinion.remarks) - len(cited)
    say(("; ".join(cited) + (f"; and {more} more" if more else ""), "dim"), indent=6)
