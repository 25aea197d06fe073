"""Lays the second reader's verdicts over what our own models found."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from whosays.answers.second_reader.prompt import NO_ANSWER, Prompt, Verdict
from whosays.answers.second_reader.referrals import Referral
from whosays.answers.segments import LEAD, NEAR_MISS, Segment

UPHELD, PROMOTED, REVERSED = "upheld", "promoted", "reversed"
DEMOTED, REJECTED, DISPUTED = "demoted", "rejected", "disputed"
OUTCOMES = (UPHELD, PROMOTED, REVERSED, DEMOTED, REJECTED, DISPUTED)
# A verdict has no probability. Ours still orders those that it accepts, and those that it rejects.
_ACCEPTED, _OUR_SHARE = 0.8, 0.19


class Ruling(NamedTuple):
    referral: Referral
    verdict: Verdict
    outcome: str

    def segment(self, reader: str) -> Segment:
        ours = self.referral.segment
        if self.outcome == DISPUTED:
            return ours
        share = _OUR_SHARE * ours.confidence
        if self.outcome in (DEMOTED, REJECTED):
            found_as = LEAD if self.outcome == DEMOTED else NEAR_MISS
            return replace(ours, found_as=found_as, confidence=share, read_by=reader)
        agreed = 0 if self.verdict.speaker else ours.source_confidence or 0
        return replace(
            ours,
            chain=self.referral.speakers[self.verdict.speaker].chain,
            answer=self.verdict.answer,
            confidence=_ACCEPTED + share,
            found_as=None,
            source_confidence=round(_ACCEPTED + _OUR_SHARE * agreed, 3),
            read_by=reader,
        )

    def to_dict(self) -> dict[str, Any]:
        referral, answer = self.referral, self.verdict.answer
        speaker = referral.speakers[self.verdict.speaker].source.name
        return {
            "document": referral.document.id,
            **referral.span._asdict(),
            "answer": answer,
            "speaker": None if answer == NO_ANSWER else speaker,
            "found_as": referral.segment.found_as or referral.segment.answer,
            "outcome": self.outcome,
        }


def needed(referral: Referral, verdicts: Mapping[Prompt, Verdict]) -> list[Prompt]:
    """The prompts that a ruling rests on, as far as the verdicts so far can tell.

    The context is other passages' text, which may hold an instruction. So a verdict adds a passage
    to a side only if the passage gets the same answer alone.
    """
    ours, verdict = referral.segment, verdicts.get(referral.prompt)
    if verdict is None or verdict.answer in (NO_ANSWER, None if ours.found_as else ours.answer):
        return [referral.prompt]
    return [referral.prompt, referral.alone(verdict.speaker)]


def missing(referral: Referral, verdicts: Mapping[Prompt, Verdict]) -> Prompt | None:
    return next((prompt for prompt in needed(referral, verdicts) if prompt not in verdicts), None)


def ruling_on(referral: Referral, verdicts: Mapping[Prompt, Verdict]) -> Ruling:
    ours, read = referral.segment, [verdicts[prompt] for prompt in needed(referral, verdicts)]
    answer, alone = read[0].answer, read[-1].answer
    if answer == NO_ANSWER:
        outcome = REJECTED if ours.found_as else DEMOTED
    elif answer != alone:
        outcome = DISPUTED if ours.found_as or alone == ours.answer else DEMOTED
    else:
        outcome = PROMOTED if ours.found_as else UPHELD if answer == ours.answer else REVERSED
    return Ruling(referral, read[0], outcome)
