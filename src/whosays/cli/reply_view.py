"""A reply, for reading in a terminal."""

from collections.abc import Sequence

from whosays.answers.answer import ANSWERS, Answer
from whosays.answers.reply import Reply
from whosays.answers.tallies import Tally
from whosays.cli.terminal import STYLES, counted, heading, one_line, say, say_extent, table
from whosays.core.scope import UNKNOWN, Extent
from whosays.lexicon.places import COUNTRIES
from whosays.pipeline.speakers import ACCOUNT

_ARGUMENTS_SHOWN, _OUTLETS_SHOWN = 3, 6


def show_reply(reply: Reply, most: int | None) -> None:
    heading(reply.question.text)
    if reply.question.asked != reply.question.text:
        say((f"Asked as: {reply.question.asked}", "dim"))
    say_extent(Extent(reply.documents_matched, reply.documents_read, reply.notes))
    if reply.documents_read < reply.documents_matched and not reply.request.sample:
        say(("--sample spreads the reading over time and outlets; --depth all reads all.", "dim"))
    if not reply.answers:
        say()
        nothing = "Nothing in the documents read answers this question."
        say("No answer has been confirmed." if reply.request.confirmed else nothing)
    else:
        for side, tally in reply.tally.items():
            if tally.sources or side != "both":
                _show_side(reply, side, tally, most)
        for facet in reply.by:
            _show_breakdown(reply, facet)
        _show_exceptions(reply)
        _show_coverage(reply)
    if reply.dropped:
        say()
        say((f"Dropped by you: {counted(len(reply.dropped), 'passage')}.", "dim"))
    if reply.leads:
        say()
        say(
            (
                f"Not counted: {counted(len(reply.leads), 'doubtful lead')}. --json lists them.",
                "dim",
            )
        )


def _show_side(reply: Reply, side: str, tally: Tally, most: int | None) -> None:
    outlets = f", {counted(tally.outlets, 'outlet')}" if tally.outlets else ""
    title = f"{side.upper()}: {counted(tally.sources, 'source')}, {tally.named} named"
    heading(
        f"{title} ({counted(tally.stories, 'story', 'stories')}{outlets})", STYLES.get(side, "")
    )
    answers = [answer for answer in reply.answers if (answer.answer or ANSWERS) == side]
    for answer in answers if most is None else _one_a_source(answers)[:most]:
        _show_answer(answer)
    groups = [group for group in reply.groups if (group.answer or ANSWERS) == side]
    if len(groups) > 1 or any(group.seeded for group in groups):
        say()
        say(("Arguments, each by its most typical passage:", "bold"), indent=2)
        for place, group in enumerate(groups):
            if most is None or group.seeded or place < _ARGUMENTS_SHOWN:
                say(
                    (f"{counted(group.sources, 'source')}: ", "bold"),
                    one_line(group.label, 200),
                    indent=4,
                )


def _one_a_source(answers: Sequence[Answer]) -> list[Answer]:
    best: dict[str, Answer] = {}
    for answer in answers:
        best.setdefault(answer.source.id, answer)
    return sorted(best.values(), key=lambda answer: not answer.source.is_named)


def _show_answer(answer: Answer) -> None:
    source, document = answer.source, answer.document
    about = ", ".join(filter(None, [source.type, source.country and _country(source.country)]))
    tellers = " > ".join(teller.name for teller in answer.chain[1:-1])
    basis = f"according to {tellers}" if answer.basis == ACCOUNT else answer.basis
    say()
    say((source.name, "bold"), (f" ({about})", "dim"), indent=2)
    say(one_line(answer.text), indent=4)
    cited = [
        basis,
        document.outlet,
        (document.date or "undated")[:10],
        document.metadata.get("file"),
        document.id,
        answer.correction and f"{answer.correction.action} by you",
    ]
    say((" · ".join(str(part) for part in cited if part), "dim"), indent=4)


def _country(code: str) -> str:
    return COUNTRIES[code].name if code in COUNTRIES else code


def _show_breakdown(reply: Reply, facet: str) -> None:
    heading(f"Sources by {facet}")
    rows = [
        (
            _country(value) if facet.endswith("country") else value,
            *(counts[side].sources for side in reply.sides),
        )
        for value, counts in reply.breakdown(facet).items()
    ]
    table([facet, *reply.sides], rows)


def _show_exceptions(reply: Reply) -> None:
    dissents, two_sided = reply.dissents, reply.two_sided
    if dissents or two_sided:
        heading("Exceptions (read their passages before you cite one)")
    for dissent in dissents:
        group = _country(dissent.value) if dissent.facet == "country" else dissent.value
        say(
            f"{dissent.source} says {dissent.answer}, "
            f"against {dissent.others_opposed} of {dissent.others} others in {group}.",
            indent=2,
        )
    for source in two_sided:
        order = f"; every {source.first} came first" if source.first else ""
        say(
            f"{source.source} is quoted on both sides: "
            f"yes in {counted(source.yes, 'story', 'stories')}, no in {source.no}{order}.",
            indent=2,
        )


def _show_coverage(reply: Reply) -> None:
    say()
    for facet, title in (("outlet", "Outlets read"), ("outlet-country", "Published in")):
        counts = reply.coverage(facet)
        if set(counts) != {UNKNOWN}:
            listed = [
                f"{_country(name) if facet != 'outlet' else name} {n}" for name, n in counts.items()
            ]
            rest = (
                f", and {len(listed) - _OUTLETS_SHOWN} more" if len(listed) > _OUTLETS_SHOWN else ""
            )
            say((f"{title}: {', '.join(listed[:_OUTLETS_SHOWN])}{rest}.", "dim"))
