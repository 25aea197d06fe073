"""What an opinion is about, by a name that holds across sentences and articles."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass

from whosays.core.analysis import Agent, Analysis
from whosays.core.scope import UNKNOWN
from whosays.core.span import Span, overlapping
from whosays.core.terms import STOP_WORDS, stems
from whosays.lexicon.calendar import CALENDAR
from whosays.lexicon.places import BODIES, PLACES
from whosays.lexicon.speech_events import SPEECH_EVENTS
from whosays.pipeline.names import Name, is_title

_WORD = re.compile(r"(?:[A-Z]\.){2,}|[A-Z][a-z]{1,3}\.(?= [A-Z])|[^\W_]+(?:-[^\W_]+)*")
_PART_OF = {"content", "contents", "idea", "text", "part", "parts", "kind", "sort", "fact", "lot"}
_NOT_TOPICS = {word.lower() for word in CALENDAR} | {
    "mr",
    "mrs",
    "ms",
    "many",
    "recently",
    "however",
}
_THERE = re.compile(r"(?:.{0,5} )?there\b")
_WITHIN_A_NAME = re.compile(r"\s+|(?<=People)['’]s\s+")
_LONGEST = 4


@dataclass(frozen=True)
class Reference:
    """A target as one article has it: an agent to look up, or words of its own."""

    span: Span
    agent: str | None = None
    words: str | None = None

    @property
    def stem(self) -> str:
        """The same for words that name the same thing."""
        return "-".join(stems(self.words or ""))


class Topics:
    """The things that one article names, in order."""

    def __init__(self, analysis: Analysis) -> None:
        self._text = analysis.text
        self._words = [Span(*word.span()) for word in _WORD.finditer(self._text)]
        self._counts = Counter(span.of(self._text) for span in self._words)
        self._lower = set(filter(str.islower, self._counts))
        self._mentions = {m.end: (m, agent.id) for agent in analysis.agents for m in agent.mentions}
        self._titles: dict[str, str] = {}  # "report" to "Annual Human Rights Report"
        self.entities: list[Agent] = []  # people and places that are no agents
        self._named = self._names({sentence.span.start for sentence in analysis.sentences})
        self._titled = set(self._titles.values())

    def _names(self, sentence_starts: set[int]) -> list[Reference]:
        runs: list[Span] = []
        for span in self._words:
            word = span.of(self._text)
            common = word.lower() in _NOT_TOPICS or (word.lower() in STOP_WORDS and word != "US")
            opens = span.start in sentence_starts or self._text[span.start - 1] in '"“'
            if not word[0].isupper() or common or (opens and word.lower() in self._lower):
                continue
            if (
                runs
                and _WITHIN_A_NAME.fullmatch(self._text, runs[-1].end, span.start)
                and span.start not in sentence_starts
            ):
                runs[-1] = Span(runs[-1].start, span.end)
            elif not opens or word in PLACES or self._counts[word] > 1:
                runs.append(span)
        return [found for run in runs if (found := self._reference(run))]

    def _reference(self, run: Span) -> Reference | None:
        written = run.words(self._text)
        last = written.split()[-1]
        if is_title(last) or (written in PLACES and PLACES[written].form == "demonyms"):
            return None
        is_thing = last.lower() in self._lower and " " in written and written not in PLACES
        if run.end in self._mentions and not is_thing and written not in PLACES:
            return Reference(run, agent=self._mentions[run.end][1])
        if written in PLACES or written in BODIES or (Name.of(written).personal and not is_thing):
            self.entities.append(Agent(f"#{run.start}", written, UNKNOWN, (run,)))
            return Reference(run, agent=self.entities[-1].id)
        return Reference(
            run, words=self._titles.setdefault(last.lower(), written) if is_thing else written
        )

    def _before(self, at: int) -> list[Reference]:
        end = bisect_left(self._named, at, key=lambda named: named.span.start)
        return self._named[max(0, end - 12) : end][::-1]

    def _latest_place(self, at: int) -> Reference | None:
        return next((r for r in self._before(at) if r.span.words(self._text) in PLACES), None)

    def stated(self, target: Span) -> Reference | None:
        """The head of a marked target: "Obama" for "that Obama's plan will fail"."""
        if (
            target.end in self._mentions
            and self._mentions[target.end][0] == target
            and not overlapping([r.span for r in self._before(target.end)[::-1]], target)
        ):
            return Reference(target, agent=self._mentions[target.end][1])
        if _THERE.match(self._text, max(target.start, target.end - 5), target.end + 7) and (
            place := self._latest_place(target.start)
        ):
            return place
        words = [w for w in overlapping(self._words, target) if self._is_telling(w)]
        if not words:
            stands_in = re.match(r"(?i)its?\b", target.of(self._text))
            return (
                next(
                    (r for r in self._before(target.start) if r.words in self._titled),
                    None,
                )
                if stands_in
                else None
            )
        phrase = self._phrase(words)
        named = next((r for r in self._before(phrase.end) if r.span.overlaps(phrase)), None)
        if named and (named.span.end >= phrase.end or self._stands_alone(named)):
            return named
        written = phrase.words(self._text)
        return Reference(
            phrase, words=self._titles.get(written.lower(), written if named else written.lower())
        )

    def _is_telling(self, word: Span) -> bool:
        written = word.of(self._text)
        return written == "US" or written.lower() not in STOP_WORDS | _PART_OF

    def _phrase(self, words: list[Span]) -> Span:
        phrase = words[0]
        for count, word in enumerate(words[1:], 2):
            written = word.of(self._text)
            is_verb = written.islower() and (
                written.endswith("ed")
                or (written in SPEECH_EVENTS and written.endswith(("s", "ing")))
            )
            if (
                not self._text[phrase.end : word.start].isspace()
                or is_verb
                or (count > _LONGEST and written.islower())
            ):
                break
            phrase = Span(phrase.start, word.end)
        return phrase

    def _stands_alone(self, named: Reference) -> bool:
        """ "Iran lies" is about Iran, and "the Iran deal" is not."""
        before = self._text[max(0, named.span.start - 6) : named.span.start].lower().split()[-1:]
        return before not in (["the"], ["a"], ["an"], ["this"])

    def implied(
        self, expression: Span, sentence: Span, paragraph: Span, speakers: set[str]
    ) -> Reference | None:
        """For words that name no target: the subject of their sentence, or of the one before."""
        for word in overlapping(self._words, Span(sentence.start, expression.start)):
            if title := self._titles.get(word.of(self._text)):
                return Reference(word, words=title)
        near = [
            r
            for r in self._before(sentence.end)[::-1]
            if r.agent not in speakers and r.span.overlaps(paragraph)
        ]
        own = [r for r in near if r.span.overlaps(sentence)]
        return own[0] if own else near[-1] if near and near[-1].span.gap(expression) < 250 else None
