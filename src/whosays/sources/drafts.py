"""The forms of mention that are taken for one source, and what most of them say."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from whosays.core.mention import Mention
from whosays.pipeline.tag_bounds import is_job

_STATED = 10  # a country that an article states outweighs so many that are only likely
_TITLES_IN_FULL = {"sen": "senator", "rep": "representative", "gov": "governor", "gen": "general"}


@dataclass(eq=False)
class SourceDraft:
    identity: tuple[str, ...]  # its id is made of this
    forms: dict[Mention, int]
    chosen: dict[str, str] = field(default_factory=dict)  # what the user set
    groups: list[str] = field(default_factory=list)
    former_names: list[str] = field(default_factory=list)
    kept_name: str | None = None  # that of the source into which others were merged

    def commonest(self, trait: Callable[[Mention], str | None]) -> str | None:
        counts = self._counts(trait)
        return min(counts, key=lambda value: (-counts[value], value), default=None)

    def agreed(self, trait: Callable[[Mention], str | None]) -> str | None:
        """The value of two thirds of the mentions that have one, since a wrong one is worse than
        none."""
        counts = self._counts(trait)
        return next(
            (value for value, n in counts.items() if 3 * n >= 2 * sum(counts.values())), None
        )

    def _counts(self, trait: Callable[[Mention], str | None]) -> dict[str, int]:
        counts: dict[str, int] = defaultdict(int)
        for form, count in self.forms.items():
            if value := trait(form):
                counts[value] += count
        return counts

    @property
    def size(self) -> int:
        return sum(self.forms.values())

    @property
    def country(self) -> str | None:
        votes: dict[str, int] = defaultdict(int)
        for form, count in self.forms.items():
            if code := form.country or form.likely_country:
                votes[code] += count * (_STATED if form.country else 1)
        return next((code for code, n in votes.items() if 2 * n > sum(votes.values())), None)


def differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other)


@lru_cache(maxsize=1 << 14)
def title_of(role: str) -> str:
    """What the wordings of one job share. A former minister is no minister."""
    words = role.lower().replace("-", " ").split(" of ")[0].split()
    at = next((at for at in reversed(range(len(words))) if is_job(words[at])), None)
    if at is None:
        return role.lower()
    title = words[at].rstrip(".").removesuffix("s")
    ranks = [word for word in words[:at] if word in ("former", "vice", "deputy", "prime", "shadow")]
    return " ".join([*ranks, _TITLES_IN_FULL.get(title, title)])
