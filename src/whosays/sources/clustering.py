"""The rules by which mentions in different articles are one source, before any edit.

They work on forms: mentions that differ only in their document are one form, with a count. A form
is compared only with those that share its block or its short name.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from whosays.core.mention import Mention
from whosays.core.terms import folded
from whosays.pipeline.mentions import BODY, DESCRIBED, GOVERNMENT, PERSON

_DOMINANT = 4  # a bare surname goes to the person seen this many times more than all others
_OF_A_LEADER = ("administration", "government", "regime")


@dataclass(eq=False)
class SourceDraft:
    identity: tuple[str, ...]  # its id is made of this
    forms: dict[Mention, int]
    chosen: dict[str, str] = field(default_factory=dict)  # what the user set
    groups: list[str] = field(default_factory=list)
    former_names: list[str] = field(default_factory=list)
    kept_name: str | None = None  # that of the source into which others were merged

    def commonest(self, trait: Callable[[Mention], str | None]) -> str | None:
        counts: dict[str, int] = defaultdict(int)
        for form, count in self.forms.items():
            if value := trait(form):
                counts[value] += count
        return min(counts, key=lambda value: (-counts[value], value), default=None)

    @property
    def size(self) -> int:
        return sum(self.forms.values())

    @property
    def country(self) -> str | None:
        return self.commonest(lambda m: m.country) or self.commonest(lambda m: m.likely_country)


def block_of(mention: Mention) -> str:
    if mention.kind == PERSON:
        return mention.key[-1]
    return " ".join((*mention.key, mention.story))


def short_name_of(mention: Mention) -> str | None:
    """The surname or acronym through which a form bears on another block."""
    if mention.kind == PERSON or mention.is_local:
        return None
    return _as_short(mention) or leader_of(mention) or _acronym(mention)


def leader_of(mention: Mention) -> str | None:
    """The surname in "the Bush administration"."""
    first, *rest = mention.name.split() or [""]
    if mention.type != GOVERNMENT or mention.country or not rest or rest[0] not in _OF_A_LEADER:
        return None
    return folded(first.replace("’", "'").removesuffix("'s")) if first[0].isupper() else None


def _as_short(mention: Mention) -> str | None:
    name = mention.name
    if " " in name or mention.is_local or mention.kind not in (PERSON, BODY, DESCRIBED):
        return None
    if mention.kind == PERSON:
        return mention.key[-1]
    return name if name.isupper() else folded(name) if name[:1].isupper() else None


def _acronym(mention: Mention) -> str | None:
    words = mention.name.split()
    initials = "".join(word[0] for word in words if word[0].isupper())
    return initials if mention.kind == BODY and len(words) > 2 and len(initials) > 1 else None


def middle_initial(name: str) -> str:
    return "".join(name.split()[1:-1])[:1]


def clustered(forms: Mapping[Mention, int]) -> list[SourceDraft]:
    by_key: dict[tuple[str, ...], dict[Mention, int]] = defaultdict(dict)
    for form, count in forms.items():
        by_key[(*form.key, form.story)][form] = count
    drafts = [part for same in by_key.items() for part in _apart_by_middle_name(SourceDraft(*same))]
    drafts.sort(key=lambda draft: (-draft.size, draft.identity))
    return _with_short_names_joined(_with_spellings_joined(drafts))


def _apart_by_middle_name(draft: SourceDraft) -> list[SourceDraft]:
    """George H. W. Bush is not George W. Bush. A plain George Bush is the commoner one."""
    if draft.identity[0] != PERSON or len({middle_initial(m.name) for m in draft.forms} - {""}) < 2:
        return [draft]
    usual = draft.commonest(lambda mention: middle_initial(mention.name)) or ""
    parts: dict[str, dict[Mention, int]] = defaultdict(dict)
    for form, count in draft.forms.items():
        parts[middle_initial(form.name) or usual][form] = count
    return [SourceDraft((*draft.identity, initial), own) for initial, own in parts.items()]


def _has_a_full_name(draft: SourceDraft) -> bool:
    return draft.identity[0] == PERSON and len(next(iter(draft.forms)).key) == 3


def _with_spellings_joined(drafts: list[SourceDraft]) -> list[SourceDraft]:
    """Pat Leahy is Patrick Leahy, and Diane Feinstein is Dianne Feinstein."""
    namesakes: dict[tuple[str, str], list[SourceDraft]] = defaultdict(list)
    kept = []
    for draft in drafts:
        # Two spellings of a given name start with the same letter.
        rivals = (
            namesakes[draft.identity[1][0], draft.identity[2]] if _has_a_full_name(draft) else []
        )
        if same := next((other for other in rivals if _spelled_alike(draft, other)), None):
            same.forms |= draft.forms
        else:
            rivals.append(draft)
            kept.append(draft)
    return kept


def _spelled_alike(one: SourceDraft, other: SourceDraft) -> bool:
    shorter, longer = sorted((one.identity[1], other.identity[1]), key=len)
    if len(longer) > len(shorter) + 1:
        alike = len(shorter) > 2 and longer.startswith(shorter)
    else:
        matcher = SequenceMatcher(None, shorter, longer) if len(longer) > 5 else None
        alike = shorter != longer and matcher is not None and matcher.ratio() > 0.9
    return alike and not any(
        _differ(one.commonest(trait), other.commonest(trait))
        for trait in (lambda m: m.gender, lambda m: m.country)
    )


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other)


class _Owner:
    """One whom a short name may stand for."""

    def __init__(self, draft: SourceDraft) -> None:
        self.draft, self.size = draft, draft.size
        self.gender, self.country = draft.commonest(lambda m: m.gender), draft.country


def _with_short_names_joined(drafts: list[SourceDraft]) -> list[SourceDraft]:
    """Gives bare surnames and acronyms to the one source that they can stand for."""
    owners: dict[str | None, list[_Owner]] = defaultdict(list)
    for draft in drafts:
        if _has_a_full_name(draft):
            owners[draft.identity[2]].append(_Owner(draft))
        else:
            for acronym in {_acronym(m) for m in draft.forms if not leader_of(m)} - {None}:
                owners[acronym].append(_Owner(draft))
    for draft in drafts:
        shorts = {_as_short(form) for form in draft.forms}
        if None in shorts:
            continue
        alike: dict[tuple[str | None, ...], Counter[Mention]] = defaultdict(Counter)
        for form, count in draft.forms.items():
            alike[_as_short(form), form.gender, form.country][form] = count
        for traits in sorted(alike, key=lambda traits: (-alike[traits].total(), str(traits))):
            short, gender, country = traits
            fitting = [
                one
                for one in owners.get(short, [])
                if not _differ(one.gender, gender) and not _differ(one.country, country)
            ]
            if owner := _dominant(fitting):
                owner.gender, owner.country = owner.gender or gender, owner.country or country
                owner.draft.forms |= {form: draft.forms.pop(form) for form in alike[traits]}
    return [draft for draft in drafts if draft.forms]


def _dominant(rivals: list[_Owner]) -> _Owner | None:
    best = max(rivals, key=lambda owner: owner.size, default=None)
    others = sum(owner.size for owner in rivals if owner is not best)
    return best if best and best.size >= _DOMINANT * others else None
