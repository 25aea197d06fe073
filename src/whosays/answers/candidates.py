"""The sentences of one document that may answer a question, each with its holder and its signs."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Self

import numpy as np

from whosays.answers.attribution import Attribution, Holder
from whosays.answers.excerpts import Excerpts
from whosays.answers.subject import Subject, Term, names_in
from whosays.core.analysis import WRITER, Agent, AnalyzedDocument
from whosays.core.document import Document
from whosays.core.span import Span, places
from whosays.core.terms import all_words
from whosays.lexicon.places import places_in
from whosays.models.scores import Regression, sigmoid, softmax
from whosays.models.stance_input import SIDES
from whosays.models.stance_model import Judgment

# Part of the key under which candidates are kept: raise it when a change alters what is found.
RULES = 3
WORTH_A_LOOK = -2.5  # the judge's logit
FEATURES = (
    "sentence",
    "screen",
    "neighbours",
    "article",
    "sure_of_side",
    "screen_agrees",
    "is_both",
    "length",
    "is_writer",
    "opinion_writer",
    "holder",
    "name_nearby",
    "other_country",
)
_SILENT = -5.0  # a sentence with a lower logit, or one not read, says nothing of those around it
_SURE = 6  # a wider margin between the sides says no more
_CONSISTENCY = 0.5  # how far the rest of what a source says in an article sways a doubtful side
_LOOKED_BACK = 2  # sentences, for the name that "the election" stands for


class Candidate(NamedTuple):
    sentence: int
    chain: tuple[str, ...]
    answer: str
    is_doubtful: bool  # whatever its confidence: a view only urged, or of no one speaker
    holder_confidence: float
    features: list[float]


@dataclass(frozen=True)
class Candidates:
    """All that a reply needs of one document. Nothing in it depends on any other."""

    found: list[Candidate]
    actors: list[Agent]
    excerpts: Excerpts
    outweighed: float | None  # see `_outweighed`

    def stored(self) -> list[Any]:
        actors = [[actor.id, actor.name, actor.type, actor.mentions] for actor in self.actors]
        return [self.found, actors, self.excerpts.stored(), self.outweighed]

    @classmethod
    def restored(cls, stored: list[Any]) -> Self:
        found, actors, excerpts, outweighed = stored
        return cls(
            [Candidate(sentence, tuple(chain), *rest) for sentence, chain, *rest in found],
            [Agent(i, name, kind, tuple(Span(*s) for s in at)) for i, name, kind, at in actors],
            Excerpts.restored(excerpts),
            outweighed,
        )


def has_candidate(judgments: Sequence[Judgment]) -> bool:
    return any(judgment.answering >= WORTH_A_LOOK for judgment in judgments)


def by_sentence(sentences: Sequence[Span], judgments: Sequence[Judgment]) -> dict[int, Judgment]:
    """By overlap, since an analysis may be older than the judgments and cut its sentences apart."""
    return {
        index: judgment
        for judgment in sorted(judgments, key=lambda judgment: judgment.answering)
        for index in places(sentences, judgment.span)
    }


def candidates_in(
    read: AnalyzedDocument, subject: Subject, judgments: Sequence[Judgment], holders: Regression
) -> Candidates:
    attribution = Attribution(read.analysis)
    judged = by_sentence(attribution.speakers.sentences, judgments)
    held = [
        (index, holder)
        for index, judgment in sorted(judged.items())
        if judgment.answering >= WORTH_A_LOOK
        for holder in attribution.holders(index, judgment, holders)
    ]
    signs, found = _Signs(read, attribution, subject, judged), []
    for (index, holder), sides in zip(held, _sides(held, judged), strict=True):
        answer = SIDES[int(np.argmax(sides))]
        # "Both" in a sentence with several speakers is more likely theirs than one mixed view.
        is_shared = answer == "both" and not attribution.has_one_speaker(index)
        features = signs.of(index, holder, sides)
        found.append(
            Candidate(
                index,
                holder.chain,
                answer,
                not holder.actual or is_shared,
                round(holder.confidence, 3),
                features,
            )
        )
    chosen = {link for candidate in found for link in candidate.chain}
    actors = [actor for actor in attribution.actors.values() if actor.id in chosen]
    excerpts = Excerpts.of(read.analysis, attribution.speakers, (index for index, _ in held))
    return Candidates(found, actors, excerpts, _outweighed(_with_title(read.document), subject))


def _sides(held: list[tuple[int, Holder]], judged: dict[int, Judgment]) -> list[list[float]]:
    """Logits for yes, no and both, drawn toward the side that the holder takes in the article."""
    margins = defaultdict(list)
    for index, holder in held:
        if holder.leaning is None:
            yes, no, _ = judged[index].sides
            margins[holder.chain[-1]].append((yes - no, sigmoid(judged[index].answering)))
    found = []
    for index, holder in held:
        yes, no, both = judged[index].sides
        if holder.leaning is not None:
            yes, no, both = np.log(
                [holder.leaning + 1e-3, 1 - holder.leaning + 1e-3, 1e-4]
            ).tolist()
        # A writer reports every side, so one sentence says little about the next.
        elif holder.chain != (WRITER,):
            own, weights = zip(*margins[holder.chain[-1]], strict=True)
            sway = _CONSISTENCY * (np.average(own, weights=weights) - yes + no) / 2
            yes, no = yes + sway, no - sway
        found.append([yes, no, both])
    return found


class _Signs:
    """The FEATURES of a document's candidates."""

    def __init__(
        self,
        read: AnalyzedDocument,
        attribution: Attribution,
        subject: Subject,
        judged: dict[int, Judgment],
    ) -> None:
        self._read, self._speakers, self._judged = read, attribution.speakers, judged
        logits = sorted((max(_SILENT, j.answering) for j in judged.values()), reverse=True)
        self._article = float(np.mean(logits[:3]))
        self._name = _pattern(subject.names[0]) if subject.names else None
        self._other_country = _other_country(_with_title(read.document), subject)

    def of(self, index: int, holder: Holder, sides: list[float]) -> list[float]:
        judgment = self._judged[index]
        beside = (self._judged.get(index + step) for step in (-1, 1))
        is_writer = holder.chain == (WRITER,)
        _, yes, no, _ = judgment.screened
        row = (
            judgment.answering,
            judgment.screened[0],
            max([_SILENT, *(other.answering for other in beside if other)]),
            self._article,
            float(softmax(np.array(sides, np.float32)).max()),
            np.clip((yes - no) * np.sign(sides[0] - sides[1]), -_SURE, _SURE) / _SURE,
            sides[2] > max(sides[:2]),
            math.log(judgment.span.end - judgment.span.start),
            is_writer,
            is_writer * (self._read.analysis.opinion_piece or 0),
            holder.confidence,
            self._is_named_near(index),
            self._other_country,
        )
        return [round(float(value), 3) for value in row]

    def _is_named_near(self, index: int) -> bool:
        """Whether "the election" here is likely to be the one that the question names."""
        sentences, text = self._speakers.sentences, self._speakers.text
        start = sentences[max(0, index - _LOOKED_BACK)].start
        return not self._name or bool(self._name.search(text, start, sentences[index].end))


@lru_cache
def _pattern(name: Term) -> re.Pattern[str]:
    forms = {written for form in name.forms for written in (form, form.upper())}
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(forms)))})")


def _with_title(document: Document) -> str:
    return f"{document.title or ''} {document.text}"


def _outweighed(text: str, subject: Subject) -> float | None:
    """From 0 to 1, how far the name that a text uses most outweighs the question's main one.

    A text that lacks the name may take it for granted, and so gives None.
    """
    if not subject.names or subject.names[0].country == "US":
        return 0
    asked = {word for term in subject.terms for form in term.forms for word in all_words(form)}
    others = Counter(word for word in names_in(text) if word.lower() not in asked)
    most, own = max(others.values(), default=0), len(_pattern(subject.names[0]).findall(text))
    return round(most / (most + 2 * own + 1), 3) if own else None


def _other_country(text: str, subject: Subject) -> float:
    """From 0 to 1, how far another country outweighs the question's least named one."""
    asked = {name.country for name in subject.names if name.country and name.country != "US"}
    if not asked:
        return 0
    counts = Counter(place.code for _, place in places_in(text))
    others = max((count for code, count in counts.items() if code not in (*asked, "US")), default=0)
    return others / (others + min(counts[code] for code in asked) + 1)
