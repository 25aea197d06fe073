"""What one source, group or outlet thinks, how that changes, and who agrees."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from whosays.core.scope import UNKNOWN, Extent
from whosays.core.shown import Shown
from whosays.sources.resolution import Source
from whosays.sources.stored_sources import StoredSources
from whosays.store import remarks as stored_remarks
from whosays.store import statements
from whosays.store.remarks import HeldRemark
from whosays.store.statements import SpeakerQuery
from whosays.summaries.change import holm, likeliest_shift
from whosays.summaries.evidence import CitedRemark, cited
from whosays.summaries.remarks import Target

_SIGNIFICANT = 0.05
_FEWEST_SHARED = 2
_MOST_SHOWN = 5
_MOST_MONTHS = 18
_MOST_TARGETS, _MOST_PASSAGES = 300, 20
_MOST_COMPARED = 20  # targets, which are tested for a change and compared with other sources

Aim = int | str  # a target, as the store names it


@dataclass(frozen=True)
class Tone:
    """Counts of sentences, each story once."""

    positive: int
    negative: int
    stories: int

    @classmethod
    def of(cls, remarks: Sequence[HeldRemark]) -> "Tone":
        signs = Counter(sign for sign, _, _ in {(r.sign, r.story, r.wording) for r in remarks})
        return cls(signs[1], signs[-1], len({remark.story for remark in remarks}))


@dataclass(frozen=True)
class Change:
    target: str | None  # None for the overall tone
    date: str
    tone_before: float
    tone_after: float
    p: float
    before: list[CitedRemark]
    after: list[CitedRemark]


@dataclass(frozen=True)
class Kinship:
    source: str
    agrees_on: list[str]
    differs_on: list[str]


@dataclass(frozen=True)
class Profile(Shown):
    name: str
    extent: Extent
    sources: list[Source]
    tone: Tone
    attitudes: dict[str, int]
    targets: dict[str, tuple[Tone, list[CitedRemark]]]
    periods: dict[str, Tone]
    changes: list[Change]
    agree: list[Kinship]
    disagree: list[Kinship]
    documents: list[dict[str, str | None]]  # the citations of those in which it speaks

    def to_dict(self) -> dict[str, Any]:
        def passages(remarks: list[CitedRemark]) -> list[dict[str, Any]]:
            return [remark.to_dict() for remark in remarks]

        return {
            "name": self.name,
            **vars(self.extent),
            "sources": [source.to_dict() for source in self.sources],
            "tone": vars(self.tone),
            "attitudes": self.attitudes,
            "targets": [
                {"target": name, **vars(tone), "evidence": passages(remarks)}
                for name, (tone, remarks) in self.targets.items()
            ],
            "periods": {period: vars(tone) for period, tone in self.periods.items()},
            "changes": [
                vars(c) | {"before": passages(c.before), "after": passages(c.after)}
                for c in self.changes
            ],
            "agree": [vars(kin) for kin in self.agree],
            "disagree": [vars(kin) for kin in self.disagree],
            "documents": self.documents,
        }


def build_profile(name: str, stored: StoredSources, query: SpeakerQuery, extent: Extent) -> Profile:
    """Of the sources that the query names. It reads only the documents that it quotes."""
    database = stored.database
    own = _once_a_story(stored_remarks.remarks_of(database, query))
    by_target = _by_target(own)
    targets = _targets(stored, by_target)
    tones = {aim: Tone.of(by_target[aim]) for aim in targets}

    def rank(aim: Aim) -> tuple[bool, int, str]:
        shown = targets[aim].name
        return shown.islower() and " " not in shown, -tones[aim].stories, shown

    ranked = sorted(targets, key=rank)
    newest = {aim: by_target[aim][::-1][:_MOST_PASSAGES] for aim in ranked[:_MOST_TARGETS]}
    passages = cited(database, [remark for some in newest.values() for remark in some])
    listed: dict[str, tuple[Tone, list[CitedRemark]]] = {}
    for aim, some in newest.items():
        namesakes = sum(name.startswith(targets[aim].name) for name in listed)
        label = targets[aim].name + (f" ({namesakes + 1})" * (targets[aim].name in listed))
        listed[label] = tones[aim], [passages[remark] for remark in some]
    notes = list(extent.notes)
    if len(ranked) > _MOST_TARGETS:
        notes.append(f"The first {_MOST_TARGETS} of {len(ranked):,} targets are listed.")
    if any(len(by_target[aim]) > _MOST_PASSAGES for aim in newest):
        notes.append(f"A target shows its {_MOST_PASSAGES} latest passages, and counts them all.")
    main = sorted(ranked, key=lambda aim: -tones[aim].stories)
    series = [(None, own), *((targets[aim].name, by_target[aim]) for aim in main[:_MOST_COMPARED])]
    named = [aim for aim in main if targets[aim].is_named][:_MOST_COMPARED]
    kin = _kinships(stored, query, {aim: (targets[aim].name, by_target[aim]) for aim in named})
    return Profile(
        name,
        replace(extent, notes=notes),
        sorted(stored.numbered(query.sources or ()).values(), key=lambda source: source.id),
        Tone.of(own),
        dict(statements.attitude_counts(database, query).most_common()),
        listed,
        _periods(own),
        _changes(stored, series),
        [k for k in kin if len(k.agrees_on) > len(k.differs_on)][:_MOST_SHOWN],
        [k for k in kin if len(k.agrees_on) < len(k.differs_on)][:_MOST_SHOWN],
        stored_remarks.citations(database, statements.keys_spoken_in(database, query)),
    )


def _once_a_story(remarks: list[HeldRemark]) -> list[HeldRemark]:
    """In order of date, the undated first. Of the printings of a sentence, a dated one is kept."""
    remarks.sort(key=lambda r: (r.date is None, r.date, r.document, r.number))
    kept = {remark[:5]: remark for remark in reversed(remarks)}
    return sorted(kept.values(), key=lambda r: (r.date or "", r.document, r.number))


def _by_target(remarks: Sequence[HeldRemark]) -> dict[Aim, list[HeldRemark]]:
    found = defaultdict(list)
    for remark in remarks:
        if remark.target is not None and remark.target != remark.source:
            found[remark.target].append(remark)
    return found


def _targets(stored: StoredSources, by_target: dict[Aim, list[HeldRemark]]) -> dict[Aim, Target]:
    sources = stored.numbered(aim for aim in by_target if isinstance(aim, int))
    found = {
        aim: Target.of_source(sources[aim])
        if isinstance(aim, int)
        else Target.of_words(aim, remarks[0].target_words or "")
        for aim, remarks in by_target.items()
    }
    return {aim: target for aim, target in found.items() if target}


def _periods(remarks: Sequence[HeldRemark]) -> dict[str, Tone]:
    width = 7 if len({(r.date or "")[:7] for r in remarks}) <= _MOST_MONTHS else 4
    periods = defaultdict(list)
    for remark in remarks:
        periods[remark.date[:width] if remark.date else UNKNOWN].append(remark)
    return {period: Tone.of(periods[period]) for period in sorted(periods)}


def _mean_sign(remarks: Sequence[HeldRemark]) -> float:
    return sum(remark.sign for remark in remarks) / len(remarks)


def _changes(
    stored: StoredSources, series: Sequence[tuple[str | None, list[HeldRemark]]]
) -> list[Change]:
    """A story is one observation, since the sentences of one speech are not independent."""
    tested = []
    for target, remarks in series:
        by_story = defaultdict(list)
        for remark in remarks:
            if remark.date:
                by_story[remark.story].append(remark)
        ordered = list(by_story.values())
        dates = [str(own[0].date)[:10] for own in ordered]
        if shift := likeliest_shift(dates, [_mean_sign(own) for own in ordered]):
            tested.append(
                (target, dates[shift.at], ordered[: shift.at], ordered[shift.at :], shift.p)
            )
    found = []
    for (target, date, before, after, _), p in zip(
        tested, holm([test[-1] for test in tested]), strict=True
    ):
        if p < _SIGNIFICANT:
            old, new = (round(fmean(map(_mean_sign, side)), 2) for side in (before, after))
            sides = _telling(before[::-1], old - new), _telling(after, new - old)
            earlier, later = (list(cited(stored.database, side).values()) for side in sides)
            found.append(Change(target, date, old, new, round(p, 4), earlier, later))
    return found


def _telling(stories: list[list[HeldRemark]], lean: float) -> list[HeldRemark]:
    """From the stories nearest the change, remarks that lean the way their side does."""
    leaning = ([remark for remark in own if remark.sign * lean > 0] for own in stories)
    return [own[0] for own in leaning if own][:3]


def _kinships(
    stored: StoredSources, query: SpeakerQuery, own: dict[Aim, tuple[str, list[HeldRemark]]]
) -> list[Kinship]:
    """Compares tone toward the named targets that two sources share."""
    mine, members = {aim: _mean_sign(rs) for aim, (_, rs) in own.items()}, set(query.sources or ())
    shared: dict[int, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for source, aim, tone in stored_remarks.tones_toward(stored.database, query.documents, [*own]):
        if source not in members and abs(product := tone * mine[aim]) >= 0.3:
            shared[source][product < 0].append(own[aim][0])
    enough = {n: sides for n, sides in shared.items() if sum(map(len, sides)) >= _FEWEST_SHARED}
    found = [
        Kinship(source.name, sorted(enough[number][0]), sorted(enough[number][1]))
        for number, source in stored.numbered(enough).items()
    ]
    return sorted(
        found, key=lambda kin: (-abs(len(kin.agrees_on) - len(kin.differs_on)), kin.source)
    )
