"""How far a reply can be trusted, from the user's verdicts on a random sample of its passages."""

from collections import defaultdict
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whosays.answers.answer import ANSWERS, Answer
from whosays.answers.corrections import question_key
from whosays.answers.positions import sides_by_count
from whosays.answers.question import YES_NO
from whosays.answers.reply import Reply
from whosays.answers.segments import LEAD, NEAR_MISS
from whosays.core.errors import InputError
from whosays.store.database import Database
from whosays.store.verdicts import get_verdicts, put_verdict

NEITHER = "neither"
_A_ROUND = {"yes": 8, "no": 8, "both": 3, ANSWERS: 12, LEAD: 6, NEAR_MISS: 6}
_DRAWS = 2000
_PRIOR, _RARE_PRIORS = 0.5, {"both": 0.1}  # Jeffreys's, except that a mixed view is rare

Range = tuple[int, int]


@dataclass(frozen=True)
class SideEstimate:
    """Ranges are 95% intervals."""

    judged: int
    right: int
    passages: int
    passages_right: Range
    passages_missed: Range
    sources: int  # with this position
    true_sources: Range


@dataclass(frozen=True)
class Audit:
    """The passages to judge are in random order, which gives no hint of the models' view."""

    database: Database
    reply: Reply
    rounds: int = 1

    def __post_init__(self) -> None:
        if self.reply.request.confirmed or self.rounds < 1:
            raise InputError("an audit takes one round or more of a reply with all its answers")

    @property
    def choices(self) -> list[str]:
        return [*self.reply.sides, NEITHER]

    @property
    def verdicts(self) -> dict[str, str]:
        """By passages' keys, in the order given."""
        return get_verdicts(self.database, question_key(self.reply.question.asked))

    @property
    def sample(self) -> list[Answer]:
        chosen = [
            passage
            for kind, passages in self._kinds().items()
            for passage in passages[: _A_ROUND[kind] * self.rounds]
        ]
        return sorted(chosen, key=lambda passage: passage.key[::-1])

    @property
    def pending(self) -> list[Answer]:
        verdicts = self.verdicts
        return [passage for passage in self.sample if passage.key not in verdicts]

    def judge(self, passage: Answer, verdict: str) -> None:
        """Which answer the passage shows its source to give. It changes no count."""
        if verdict not in self.choices:
            raise InputError(f"{verdict!r} is not a verdict; use {', '.join(self.choices)}")
        if passage.key not in {one.key for one in self.sample}:
            raise InputError("that passage is not in the sample; judge those that are pending")
        question = question_key(self.reply.question.asked)
        put_verdict(self.database, question, passage.document.id, passage.key, verdict)

    def estimate(self) -> dict[str, SideEstimate] | None:
        """None until the whole sample is judged."""
        if self.pending or not self.reply.weighed:
            return None
        passages, verdicts = self._passages, self.verdicts
        # Verdicts given in a narrower view count only as far as they continue this sample.
        seen = {
            kind: [
                _models_verdict(p, verdicts) for p in takewhile(lambda p: p.key in verdicts, own)
            ]
            for kind, own in self._kinds().items()
        }
        truths = self._drawn_truths(verdicts, seen)
        found, positions = {}, self._drawn_positions(truths)
        for index, side in enumerate(self.reply.sides):
            counted = np.array([p.is_counted and (p.answer or ANSWERS) == side for p in passages])
            is_true = truths == index
            judged = seen.get(side, [])
            found[side] = SideEstimate(
                len(judged),
                judged.count(side),
                int(counted.sum()),
                _middle(is_true[counted].sum(0)),
                _middle(is_true[~counted].sum(0)),
                self.reply.tally[side].sources,
                _middle((positions == index).sum(0)),
            )
        return found

    def to_dict(self) -> dict[str, Any]:
        estimate = self.estimate()
        return {
            "sample": len(self.sample),
            "drawn_from": sum(map(len, self._kinds().values())),
            "pending": len(self.pending),
            "sides": estimate and {side: asdict(found) for side, found in estimate.items()},
        }

    @cached_property
    def _passages(self) -> list[Answer]:
        """One printing of each, since reprints are right or wrong together."""
        best: dict[object, Answer] = {}
        for passage in self.reply.weighed:
            best.setdefault((passage.story, *passage.text.split(), passage.source), passage)
        return list(best.values())

    def _kinds(self) -> dict[str, list[Answer]]:
        """Each in order of key, which is a hash: the first few are a fair sample that stays.

        What was corrected beforehand is known, and left out. What was corrected after its verdict
        stays, as the models found it: mending the mistakes found must not flatter the rest.
        """
        kinds, verdicts = defaultdict(list), self.verdicts
        for passage in sorted(self._passages, key=lambda passage: passage.key):
            if passage.found_as and (not passage.correction or passage.key in verdicts):
                kinds[passage.found_as].append(passage)
        return kinds

    def _drawn_truths(
        self, verdicts: dict[str, str], seen: dict[str, list[str]]
    ) -> NDArray[np.int8]:
        """For each passage, its true choice in each draw from the posterior."""
        random, choices = np.random.default_rng(0), self.choices
        thresholds = {}
        for kind, own in seen.items():
            counts = [own.count(choice) + _RARE_PRIORS.get(choice, _PRIOR) for choice in choices]
            thresholds[kind] = random.dirichlet(counts, _DRAWS).cumsum(1)[:, :-1]
        truths = np.empty((len(self._passages), _DRAWS), np.int8)
        for row, passage in zip(truths, self._passages, strict=True):
            if passage.correction:
                row[:] = choices.index(NEITHER if passage.is_dropped else passage.answer or ANSWERS)
            elif passage.key in verdicts:
                row[:] = choices.index(verdicts[passage.key])
            else:
                row[:] = (random.random((_DRAWS, 1)) > thresholds[str(passage.found_as)]).sum(1)
        return truths

    def _drawn_positions(self, truths: NDArray[np.int8]) -> NDArray[np.int64]:
        """For each source, its true side in each draw, or -1. It has one, as in the tally."""
        sides, rows, found = list(self.reply.sides), defaultdict(list), []
        for row, passage in enumerate(self._passages):
            rows[passage.source].append(row)
        placed = {position.source: position.answer for position in self.reply.positions}
        for source, own in rows.items():
            counts = np.array([(truths[own] == index).sum(0) for index in range(len(sides))])
            if source in self.reply.placements:
                found.append(
                    np.full(_DRAWS, sides.index(placed[source]) if source in placed else -1)
                )
            elif self.reply.question.kind == YES_NO:
                found.append(sides_by_count(counts))
            else:
                found.append(np.where(counts[0], 0, -1))
        return np.array(found)


def _models_verdict(passage: Answer, verdicts: dict[str, str]) -> str:
    """A passage that had to be given to another source was wrong as the models found it."""
    was = passage.correction.was if passage.correction else ()
    return NEITHER if was and set(was).isdisjoint(passage.names) else verdicts[passage.key]


def _middle(draws: NDArray[np.int64]) -> Range:
    low, high = np.percentile(draws, [2.5, 97.5], method="nearest")
    return int(low), int(high)
