"""Decides which mentions, in different articles, are of the same source."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import TypeVar

from whosays.core.analysis import WRITER
from whosays.core.terms import folded
from whosays.lexicon.places import BODIES, COUNTRIES, country_code
from whosays.pipeline.mentions import BODY, GOVERNMENT, PERSON, Mention, name_key
from whosays.sources import edits
from whosays.sources.edits import Edit

Value = TypeVar("Value")
_DOMINANT = 4  # a bare surname goes to the person seen this many times more than all others


@dataclass(frozen=True)
class Source:
    id: str
    name: str
    type: str
    kind: str
    country: str | None
    speaks_for: str | None
    groups: tuple[str, ...]
    aliases: tuple[str, ...]

    @property
    def region(self) -> str | None:
        return COUNTRIES[self.country].region if self.country in COUNTRIES else None

    @property
    def is_named(self) -> bool:
        """A person, body or writer, and not "critics" or "an official"."""
        return self.kind in (PERSON, BODY, WRITER)

    def is_called(self, name: str) -> bool:
        return name_key(name) in {name_key(own) for own in (self.name, *self.aliases)}

    def to_dict(self) -> dict[str, object]:
        fields = {
            name: getattr(self, name)
            for name in ("id", "name", "type", "country", "region", "speaks_for")
        }
        return fields | {"groups": list(self.groups)}


@dataclass(eq=False)
class _Draft:
    mentions: list[Mention]
    chosen: dict[str, str] = field(default_factory=dict)  # what the user set
    groups: list[str] = field(default_factory=list)
    former_names: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        names = [s.name for s in self.mentions]
        fuller = [name for name in names if " " in name]
        return self.chosen.get(edits.RENAME) or _commonest(fuller or names) or ""

    def is_called(self, name: str) -> bool:
        """A bare surname among the mentions does not count: another person may share it."""
        known = [self.name, *self.former_names]
        if edits.SPLIT not in self.chosen:
            known += {s.name for s in self.mentions if " " in s.name}
        return name_key(name) in set(map(name_key, known))

    @property
    def country(self) -> str | None:
        stated = _commonest(s.country for s in self.mentions)
        return stated or _commonest(s.likely_country for s in self.mentions)


def _commonest(values: Iterable[Value | None]) -> Value | None:
    return _leader(Counter(values))


def _leader(counts: Counter[Value | None]) -> Value | None:
    known = [value for value in counts if value is not None]
    return min(known, key=lambda value: (-counts[value], str(value)), default=None)


def resolve(mentions: Iterable[Mention], corrections: Iterable[Edit]) -> dict[Mention, Source]:
    by_key: dict[tuple[str, ...], list[Mention]] = defaultdict(list)
    for mention in sorted(set(mentions), key=repr):
        by_key[mention.key].append(mention)
    drafts = [_Draft(part) for same in by_key.values() for part in _apart_by_middle_name(same)]
    drafts = _with_short_names_joined(_with_spellings_joined(drafts))
    for edit in corrections:
        _apply(edit, drafts)
    countries: dict[str, list[str | None]] = defaultdict(list)  # of the people with each surname
    for draft in drafts:
        if draft.mentions[0].kind == PERSON:
            countries[draft.name.split()[-1]].append(draft.country)
    found: dict[Mention, Source] = {}
    taken: Counter[str] = Counter()
    for draft in drafts:
        identifier = "-".join(name_key(draft.name))
        taken[identifier] += 1
        suffix = f"-{taken[identifier]}" if taken[identifier] > 1 else ""
        found |= dict.fromkeys(draft.mentions, _source(draft, identifier + suffix, countries))
    return found


def _apart_by_middle_name(mentions: list[Mention]) -> list[list[Mention]]:
    """George H. W. Bush is not George W. Bush. A plain George Bush is the commoner one."""
    if mentions[0].kind != PERSON:
        return [mentions]
    initials = [(s.name.split()[1:-1] or [""])[0][:1] or None for s in mentions]
    usual = _commonest(initials)
    parts = defaultdict(list)
    for mention, initial in zip(mentions, initials, strict=True):
        parts[initial or usual].append(mention)
    return list(parts.values())


def _with_spellings_joined(drafts: list[_Draft]) -> list[_Draft]:
    """Pat Leahy is Patrick Leahy, and Diane Feinstein is Dianne Feinstein."""
    by_surname: dict[str, list[_Draft]] = defaultdict(list)
    kept = []
    for draft in sorted(drafts, key=lambda draft: -len(draft.mentions)):
        first = draft.mentions[0]
        namesakes = (
            by_surname[first.key[-1]] if first.kind == PERSON and len(first.key) == 3 else []
        )
        if same := next((d for d in namesakes if _spelled_alike(first, d.mentions[0])), None):
            same.mentions += draft.mentions
        else:
            namesakes.append(draft)
            kept.append(draft)
    return kept


def _spelled_alike(one: Mention, other: Mention) -> bool:
    shorter, longer = sorted((one.key[1], other.key[1]), key=len)
    differ = (
        len({one.gender, other.gender} - {None}) > 1
        or len({one.country, other.country} - {None}) > 1
    )
    is_short_for = (
        len(shorter) > 2 and len(longer) > len(shorter) + 1 and longer.startswith(shorter)
    )
    return (
        shorter != longer
        and not differ
        and (is_short_for or SequenceMatcher(None, shorter, longer).ratio() > 0.9)
    )


class _Owner:
    """One whom a short name may stand for. It counts as it goes, and never counts again."""

    def __init__(self, draft: _Draft) -> None:
        self._draft = draft
        self._genders = Counter(s.gender for s in draft.mentions)
        self._stated = Counter(s.country for s in draft.mentions)
        self._likely = Counter(s.likely_country for s in draft.mentions)
        self.size = sum(" " in s.name for s in draft.mentions)

    def fits(self, mention: Mention) -> bool:
        genders = {mention.gender, _leader(self._genders)} - {None}
        countries = {mention.country, _leader(self._stated) or _leader(self._likely)} - {None}
        return len(genders) < 2 and len(countries) < 2

    def take(self, mention: Mention) -> None:
        self._draft.mentions.append(mention)
        self._genders[mention.gender] += 1
        self._stated[mention.country] += 1
        self._likely[mention.likely_country] += 1
        self.size += " " in mention.name


def _with_short_names_joined(drafts: list[_Draft]) -> list[_Draft]:
    """Gives bare surnames and acronyms to the one source that they can stand for."""
    owners: dict[str, list[_Owner]] = defaultdict(list)
    for draft in drafts:
        kind, words = draft.mentions[0].kind, draft.name.split()
        if kind == PERSON and len(words) > 1:
            owners[folded(words[-1])].append(_Owner(draft))
        elif kind == BODY and len(words) > 2:
            owners["".join(word[0] for word in words if word[0].isupper())].append(_Owner(draft))
    kept = []
    for draft in drafts:
        short = draft.name if draft.name.isupper() else folded(draft.name)
        staying: list[Mention] = []
        for mention in draft.mentions:
            owner = _dominant([one for one in owners.get(short, []) if one.fits(mention)])
            (owner.take if owner else staying.append)(mention)
        if staying:
            draft.mentions = staying
            kept.append(draft)
    return kept


def _dominant(rivals: list[_Owner]) -> _Owner | None:
    best = max(rivals, key=lambda owner: owner.size, default=None)
    others = sum(owner.size for owner in rivals if owner is not best)
    return best if best and best.size >= _DOMINANT * others else None


def _apply(edit: Edit, drafts: list[_Draft]) -> None:
    for draft in [draft for draft in drafts if draft.is_called(edit.name)]:
        if edit.action == edits.GROUP:
            draft.groups.append(edit.value)
        elif edit.action in (edits.COUNTRY, edits.TYPE):
            draft.chosen[edit.action] = edit.value
        elif edit.action == edits.SPLIT:
            moved = [s for s in draft.mentions if s.document in edit.documents]
            draft.mentions = [s for s in draft.mentions if s.document not in edit.documents]
            drafts.append(_Draft(moved, {edits.RENAME: edit.value, edits.SPLIT: edit.name}))
        else:
            draft.former_names.append(draft.name)
            draft.chosen[edits.RENAME] = edit.value
    drafts[:] = [draft for draft in drafts if draft.mentions]
    if edit.action in (edits.MERGE, edits.RENAME, edits.SPLIT):
        _join(edit.value, drafts)


def _join(name: str, drafts: list[_Draft]) -> None:
    same = sorted((d for d in drafts if d.is_called(name)), key=lambda d: edits.RENAME in d.chosen)
    for other in same[1:]:
        same[0].chosen = other.chosen | same[0].chosen | {edits.RENAME: name}
        same[0].mentions += other.mentions
        same[0].groups += other.groups
        same[0].former_names += other.former_names
        drafts.remove(other)


def _source(draft: _Draft, identifier: str, countries: dict[str, list[str | None]]) -> Source:
    kind = _commonest(s.kind for s in draft.mentions) or BODY
    source_type = draft.chosen.get(edits.TYPE) or _commonest(s.type for s in draft.mentions) or ""
    body = _commonest(s.speaks_for for s in draft.mentions)
    if body in BODIES and not BODIES[body].country and edits.TYPE not in draft.chosen:
        source_type = "organization"
    country = country_code(draft.chosen.get(edits.COUNTRY, "")) or draft.country
    is_stated = edits.COUNTRY in draft.chosen or any(s.country for s in draft.mentions)
    if not is_stated and kind != PERSON and source_type == GOVERNMENT:
        # "The Bush administration" is where Bush is.
        surname = draft.name.split()[0].replace("’", "'").removesuffix("'s")
        country = _commonest(countries.get(surname, [])) or country
    if body == GOVERNMENT:
        body = (
            COUNTRIES[country].government if country in COUNTRIES and source_type == body else None
        )
    aliases = {s.name for s in draft.mentions}.union(draft.former_names) - {draft.name}
    groups = tuple(sorted(set(draft.groups)))
    return Source(
        identifier, draft.name, source_type, kind, country, body, groups, tuple(sorted(aliases))
    )
