"""What one source, group or outlet said and thinks, how that changes, and who agrees."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from whosays.core.errors import InputError
from whosays.core.scope import UNKNOWN, Extent
from whosays.core.shown import Shown
from whosays.corpus.corpus import Corpus
from whosays.models.attitude_model import AttitudeModel
from whosays.sources.history import Attribute, history
from whosays.sources.resolution import Source
from whosays.sources.stored_sources import StoredSources
from whosays.store import statements
from whosays.store.documents import get_documents
from whosays.store.remarks import HeldRemark, citations, remarks_of
from whosays.store.statements import SpeakerQuery
from whosays.summaries.change import holm, likeliest_shift
from whosays.summaries.corrections import RemarkCorrection, corrections_in
from whosays.summaries.counting import counted
from whosays.summaries.evidence import CitedRemark, cited
from whosays.summaries.kinship import Aim, Kinship, kinships
from whosays.summaries.positions import positions_taken
from whosays.summaries.quotations import Quotation, quotations
from whosays.summaries.remarks import Target

_SIGNIFICANT = 0.05
_MOST_KIN, _MOST_MONTHS, _LATEST_DOCUMENTS = 5, 18, 30
_MOST_COMPARED = 20  # targets, which are tested for a change and compared with other sources


@dataclass(frozen=True)
class Profiled:
    """Whom a profile is of."""

    name: str
    query: SpeakerQuery
    extent: Extent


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
class Profile(Shown):
    name: str
    extent: Extent
    sources: list[Source]
    history: list[Attribute]  # of a single source
    quotations: list[Quotation]
    positions: list[dict[str, Any]]
    ask_again: list[str]  # the questions on which a kept position is out of date
    remarks_found: int
    remarks_judged: int
    tone: Tone
    attitudes: dict[str, int]
    targets: dict[str, tuple[Tone, list[CitedRemark]]]
    accounts: list[tuple[str, CitedRemark]]  # views that others put to it, each with its target
    periods: dict[str, Tone]
    changes: list[Change]
    agree: list[Kinship]
    disagree: list[Kinship]
    corrections: list[dict[str, Any]]
    documents: list[dict[str, str | None]]  # the citations of those in which it speaks

    def to_dict(self) -> dict[str, Any]:
        def each(items: Sequence[Any]) -> list[dict[str, Any]]:
            return [item.to_dict() for item in items]

        return {
            "name": self.name,
            **vars(self.extent),
            "sources": each(self.sources),
            "history": each(self.history),
            "quotations": each(self.quotations),
            "positions": self.positions,
            "ask_again": self.ask_again,
            "remarks_found": self.remarks_found,
            "remarks_judged": self.remarks_judged,
            "tone": vars(self.tone),
            "attitudes": self.attitudes,
            "targets": [
                {"target": name, **vars(tone), "evidence": each(remarks)}
                for name, (tone, remarks) in self.targets.items()
            ],
            "accounts": [{"target": name, **remark.to_dict()} for name, remark in self.accounts],
            "periods": {period: vars(tone) for period, tone in self.periods.items()},
            "changes": [
                vars(c) | {"before": each(c.before), "after": each(c.after)} for c in self.changes
            ],
            "agree": each(self.agree),
            "disagree": each(self.disagree),
            "corrections": self.corrections,
            "documents": self.documents,
        }


def build_profile(
    corpus: Corpus, model: AttitudeModel, whom: Profiled, most_judged: int | None
) -> Profile:
    """It reads only the documents that it judges or quotes."""
    if most_judged is not None and most_judged < 1:
        raise InputError(f"judging {most_judged} remarks shows nothing; give 1 or more")
    database, query = corpus.database, whom.query
    stored = StoredSources(database)
    with database.snapshot():
        sources = sorted(stored.numbered(query.sources or ()).values(), key=lambda one: one.id)
        candidates = remarks_of(database, query)
        targets = _targets(stored, candidates)
        stored.numbered(one.reporter for one in candidates if one.reporter)  # before any merge
        documents = citations(database, statements.keys_spoken_in(database, query))
    found = counted(
        corpus, model, query, [r for r in candidates if r.target in targets], most_judged
    )
    own = [remark for remark in found.remarks if not remark.reporter]
    passages, by_target = cited(stored, found.remarks, found.rulings), _by_target(own)
    tones = {aim: Tone.of(remarks) for aim, remarks in by_target.items()}
    names = _names({aim: targets[aim] for aim in by_target}, tones)
    main = sorted(names, key=lambda aim: -tones[aim].stories)
    series = [(None, own), *((names[aim], by_target[aim]) for aim in main[:_MOST_COMPARED])]
    named = [aim for aim in main if targets[aim].is_named][:_MOST_COMPARED]
    kin = kinships(corpus, model, query, {a: (names[a], _mean_sign(by_target[a])) for a in named})
    latest = [str(one["id"]) for one in documents[-_LATEST_DOCUMENTS:]]
    quoted, drops = quotations(database, query, latest, corrections_in(database))
    within = None if query.documents is None else set(query.documents)
    positions, outdated = positions_taken(stored, sources, within)
    notes = list(whom.extent.notes)
    if found.judged < found.candidates:
        notes.append(
            f"The counts rest on a sample: {found.judged:,} of the {found.candidates:,} remarks "
            "that may hold an attitude."
        )
    return Profile(
        name=whom.name,
        extent=replace(whom.extent, notes=notes),
        sources=sources,
        history=history(stored, sources[0]) if len(sources) == 1 else [],
        quotations=quoted,
        positions=positions,
        ask_again=outdated,
        remarks_found=found.candidates,
        remarks_judged=found.judged,
        tone=Tone.of(own),
        attitudes=dict(statements.attitude_counts(database, query).most_common()),
        targets={
            name: (tones[aim], [passages[remark] for remark in reversed(by_target[aim])])
            for aim, name in names.items()
        },
        accounts=[(targets[r.target].name, passages[r]) for r in found.remarks[::-1] if r.reporter],
        periods=_periods(own),
        changes=_changes(series, passages),
        agree=[k for k in kin if len(k.agrees_on) > len(k.differs_on)][:_MOST_KIN],
        disagree=[k for k in kin if len(k.agrees_on) < len(k.differs_on)][:_MOST_KIN],
        corrections=[_with_words(corpus, c) for c in _in_order({*found.rulings.values(), *drops})],
        documents=documents,
    )


def _in_order(corrections: set[RemarkCorrection]) -> list[RemarkCorrection]:
    return sorted(corrections, key=lambda one: -one.number)


def _with_words(corpus: Corpus, correction: RemarkCorrection) -> dict[str, Any]:
    [document] = get_documents(corpus.database, [correction.document])
    sentence, _, target = correction.pair
    words = {"sentence": sentence.of(document.text), "target": target.of(document.text) or None}
    return correction.to_dict() | words


def _by_target(remarks: Sequence[HeldRemark]) -> dict[Aim, list[HeldRemark]]:
    found = defaultdict(list)
    for remark in remarks:
        found[remark.target].append(remark)
    return found


def _targets(stored: StoredSources, remarks: Sequence[HeldRemark]) -> dict[Aim, Target]:
    words = {remark.target: remark.target_words for remark in reversed(remarks)}
    sources = stored.numbered(aim for aim in words if isinstance(aim, int))
    found = {
        aim: Target.of_source(sources[aim])
        if isinstance(aim, int)
        else Target.of_words(aim, written or "")
        for aim, written in words.items()
    }
    return {aim: target for aim, target in found.items() if target}


def _names(targets: Mapping[Aim, Target], tones: Mapping[Aim, Tone]) -> dict[Aim, str]:
    """Namesakes get numbers. A lone common word, which may mean many things, comes last."""

    def rank(aim: Aim) -> tuple[bool, int, str]:
        shown = targets[aim].name
        return shown.islower() and " " not in shown, -tones[aim].stories, shown

    seen: Counter[str] = Counter()
    names = {}
    for aim in sorted(targets, key=rank):
        seen[name := targets[aim].name] += 1
        names[aim] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names


def _periods(remarks: Sequence[HeldRemark]) -> dict[str, Tone]:
    width = 7 if len({(r.date or "")[:7] for r in remarks}) <= _MOST_MONTHS else 4
    periods = defaultdict(list)
    for remark in remarks:
        periods[remark.date[:width] if remark.date else UNKNOWN].append(remark)
    return {period: Tone.of(periods[period]) for period in sorted(periods)}


def _mean_sign(remarks: Sequence[HeldRemark]) -> float:
    return sum(remark.sign for remark in remarks) / len(remarks)


def _changes(
    series: Sequence[tuple[str | None, list[HeldRemark]]],
    passages: Mapping[HeldRemark, CitedRemark],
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
            earlier, later = ([passages[remark] for remark in side] for side in sides)
            found.append(Change(target, date, old, new, round(p, 4), earlier, later))
    return found


def _telling(stories: list[list[HeldRemark]], lean: float) -> list[HeldRemark]:
    """From the stories nearest the change, remarks that lean the way their side does."""
    leaning = ([remark for remark in own if remark.sign * lean > 0] for own in stories)
    return [own[0] for own in leaning if own][:3]
