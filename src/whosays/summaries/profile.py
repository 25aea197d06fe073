"""What one source, group or outlet thinks, how that changes, and who agrees."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from whosays.core.document import Document
from whosays.core.scope import UNKNOWN, Extent
from whosays.core.shown import Shown
from whosays.pipeline.mentions import BODY, PERSON
from whosays.sources.listing import heard_in
from whosays.sources.resolution import Source
from whosays.summaries.change import holm, likeliest_shift
from whosays.summaries.remarks import SIGNS, Remark, Study

_SIGNIFICANT = 0.05
_SURE = 0.8
_FEWEST_SHARED = 2
_MOST_SHOWN = 5
_MOST_MONTHS = 18


@dataclass(frozen=True)
class Tone:
    """Counts of sentences, each story once."""

    positive: int
    negative: int
    stories: int


@dataclass(frozen=True)
class Change:
    target: str | None  # None for the overall tone
    date: str
    tone_before: float
    tone_after: float
    p: float
    before: list[Remark]
    after: list[Remark]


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
    targets: dict[str, tuple[Tone, list[Remark]]]
    periods: dict[str, Tone]
    changes: list[Change]
    agree: list[Kinship]
    disagree: list[Kinship]
    documents: list[Document]  # those in which it speaks

    def to_dict(self) -> dict[str, Any]:
        def passages(remarks: list[Remark]) -> list[dict[str, Any]]:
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
            "documents": [document.cited() for document in self.documents],
        }


def build_profile(name: str, sources: set[Source], studied: Study, extent: Extent) -> Profile:
    stories = studied.source_index.stories
    remarks = _one_a_sentence(studied)
    own = [remark for remark in remarks if remark.chain[-1] in sources]
    by_target = _by_target(own)

    def tone(some: Sequence[Remark]) -> Tone:
        signs = Counter(p for p, _, _ in {(r.polarity, r.document.id, r.sentence) for r in some})
        return Tone(
            signs["positive"], signs["negative"], len({stories[r.document.id] for r in some})
        )

    width = 7 if len({(r.document.date or "")[:7] for r in own}) <= _MOST_MONTHS else 4
    periods = defaultdict(list)
    for remark in own:
        periods[
            (remark.document.date or UNKNOWN)[: width if remark.document.date else None]
        ].append(remark)
    held = (
        r
        for r in studied.remarks
        if r.chain[-1] in sources and stories[r.document.id] == r.document.id
    )
    heard = heard_in(studied.reads, studied.source_index)
    spoken_in = {name for one in heard if one.source in sources for name in one.documents}
    kin = _kinships(by_target, [remark for remark in remarks if remark.chain[-1] not in sources])
    return Profile(
        name,
        extent,
        sorted(sources, key=lambda source: source.id),
        tone(own),
        dict(
            Counter(
                attitude for remark in held for attitude in remark.frame.attitudes
            ).most_common()
        ),
        {
            t: (tone(rs), rs)
            for t, rs in sorted(
                by_target.items(),
                key=lambda item: (
                    item[0].islower() and " " not in item[0],
                    -tone(item[1]).stories,
                    item[0],
                ),
            )
        },
        {period: tone(periods[period]) for period in sorted(periods)},
        _changes([(None, own), *by_target.items()], stories),
        [k for k in kin if len(k.agrees_on) > len(k.differs_on)][:_MOST_SHOWN],
        [k for k in kin if len(k.agrees_on) < len(k.differs_on)][:_MOST_SHOWN],
        [read.document for read in studied.reads if read.document.id in spoken_in],
    )


def _one_a_sentence(studied: Study) -> list[Remark]:
    """The strongest confident remark of each kind in a sentence, once for each story."""
    kept: dict[object, Remark] = {}
    for r in sorted(studied.remarks, key=lambda r: (r.target_inferred, -r.frame.strength)):
        if r.polarity in SIGNS and r.frame.confidence >= _SURE:
            story, words = (
                studied.source_index.stories[r.document.id],
                r.sentence.words(r.document.text),
            )
            kept.setdefault((story, words, r.chain[-1], r.target, r.polarity), r)
    return list(kept.values())


def _by_target(remarks: Sequence[Remark]) -> dict[str, list[Remark]]:
    """A guessed target is left out: a profile makes claims about a real person."""
    names: dict[str, str] = {}
    found = defaultdict(list)
    for remark in remarks:
        if remark.target and not remark.target_inferred:
            found[names.setdefault(remark.target.id, remark.target.name)].append(remark)
    return found


def _mean_sign(remarks: Sequence[Remark]) -> float:
    return fmean(SIGNS[remark.polarity] for remark in remarks)


def _changes(
    series: list[tuple[str | None, list[Remark]]], stories: dict[str, str]
) -> list[Change]:
    """A story is one observation, since the sentences of one speech are not independent."""
    tested = []
    for target, remarks in series:
        by_story = defaultdict(list)
        for remark in remarks:
            if remark.document.date:
                by_story[stories[remark.document.id]].append(remark)
        ordered = sorted(
            by_story.values(), key=lambda own: (own[0].document.date, own[0].document.id)
        )
        dates = [str(own[0].document.date)[:10] for own in ordered]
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
            found.append(
                Change(
                    target,
                    date,
                    old,
                    new,
                    round(p, 4),
                    _telling(before[::-1], old - new),
                    _telling(after, new - old),
                )
            )
    return found


def _telling(stories: list[list[Remark]], lean: float) -> list[Remark]:
    """From the stories nearest the change, remarks that lean the way their side does."""
    leaning = ([remark for remark in own if SIGNS[remark.polarity] * lean > 0] for own in stories)
    return [own[0] for own in leaning if own][:3]


def _kinships(own: dict[str, list[Remark]], others: Sequence[Remark]) -> list[Kinship]:
    """Compares tone toward the named targets that two sources share."""
    mine = {
        rs[0].target.id: _mean_sign(rs)
        for rs in own.values()
        if rs[0].target and rs[0].target.is_named
    }
    by_source = defaultdict(list)
    for remark in others:
        if remark.chain[-1].kind in (PERSON, BODY) and remark.target and remark.target.id in mine:
            by_source[remark.chain[-1]].append(remark)
    found = []
    for source, remarks in by_source.items():
        products = {
            name: _mean_sign(rs) * mine[rs[0].target.id]
            for name, rs in _by_target(remarks).items()
            if rs[0].target
        }
        agrees, differs = (
            sorted(n for n, x in products.items() if x * sign >= 0.3) for sign in (1, -1)
        )
        if len(agrees) + len(differs) >= _FEWEST_SHARED:
            found.append(Kinship(source.name, agrees, differs))
    return sorted(
        found, key=lambda kin: (-abs(len(kin.agrees_on) - len(kin.differs_on)), kin.source)
    )
