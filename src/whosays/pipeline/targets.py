"""What an opinion is about, by a name that holds across sentences and articles."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from whosays.core.analysis import Agent, Analysis
from whosays.core.scope import UNKNOWN
from whosays.core.span import Span, overlapping
from whosays.core.terms import STOP_WORDS, all_words
from whosays.lexicon.calendar import CALENDAR
from whosays.lexicon.common_words import is_common
from whosays.lexicon.people import GENDERS
from whosays.lexicon.places import BODIES, PLACES
from whosays.lexicon.speech_events import SPEECH_EVENTS
from whosays.pipeline.names import Name, is_title

_WORD = re.compile(r"(?:[A-Z]\.){2,}|(?P<short>[A-Z][a-z]{1,3}\.)(?= [A-Z])|[^\W_]+(?:-[^\W_]+)*")
_PART_OF = {"content", "contents", "idea", "text", "part", "parts", "kind", "sort", "fact", "lot"}
_NOT_TOPICS = {word.lower() for word in CALENDAR} | {
    "mr",
    "mrs",
    "ms",
    "many",
    "recently",
    "however",
}
_WITHIN_A_NAME = re.compile(r"\s+|(?<=People)['’]s\s+")
_NEW_CLAUSE = re.compile(r"[,;]?\s(?:but|yet|while|whereas|although|though)\s|;")
_DETERMINER = re.compile(
    r"(?:\b(?:the|an?|this|these|those|his|her|its|their|our|my)|['’]s) $", re.I
)
_NOUN_ENDING = re.compile(
    r"(?:[^su]s|[ts]ion|ment|ity|ism|[ae]nce|ship|cy|ness|age|form|care|control|trade|men|ure)$"
)
_BEFORE_A_VERB = re.compile(r"(?:\b(?:to|not|will|would|can|could|should|he|she|it)|['’]t) $", re.I)
_EMPTY = frozenset(
    """people person man woman guy guys folks others thing things way ways move issue issues
    question questions matter situation time times side sides ones lots years days""".split()
)
_LONGEST = 4


@dataclass(frozen=True)
class Reference:
    """A target as one article has it: an agent to look up, or words of its own."""

    span: Span
    agent: str | None = None
    words: str | None = None

    @property
    def stem(self) -> str:
        """The same for a singular and its plural, but not for "immigration" and "immigrants"."""
        return "-".join(word.removesuffix("s") for word in all_words(self.words or ""))


class Topics:
    """The things that one article names, in order."""

    def __init__(self, analysis: Analysis) -> None:
        self._text = analysis.text
        ends = {sentence.span.end for sentence in analysis.sentences}
        self._words = [
            Span(word.start(), word.end() - (bool(word["short"]) and word.end() in ends))
            for word in _WORD.finditer(self._text)
        ]
        self._lower = {word for span in self._words if (word := span.of(self._text)).islower()}
        self._mentions = {m.end: (m, agent.id) for agent in analysis.agents for m in agent.mentions}
        self._titles: dict[str, str] = {}  # "report" to "Annual Human Rights Report"
        self.entities: list[Agent] = []  # people and places that are no agents
        self._named = self._names({sentence.span.start for sentence in analysis.sentences})

    def _names(self, sentence_starts: set[int]) -> list[Reference]:
        def opens(word: Span) -> bool:
            return word.start in sentence_starts or self._text[word.start - 1] in '"“'

        # The capital of a first word tells nothing: "Add Trump to the list".
        named_within = {span.of(self._text) for span in self._words if not opens(span)}
        runs: list[Span] = []
        for span in self._words:
            word = span.of(self._text)
            common = word.lower() in _NOT_TOPICS or (word.lower() in STOP_WORDS and word != "US")
            is_ordinary = word.lower() in self._lower or (is_common(word) and word not in PLACES)
            if not word[0].isupper() or common or (opens(span) and is_ordinary):
                continue
            if (
                runs
                and _WITHIN_A_NAME.fullmatch(self._text, runs[-1].end, span.start)
                and span.start not in sentence_starts
            ):
                runs[-1] = Span(runs[-1].start, span.end)
            elif word in named_within or word in PLACES or word in GENDERS:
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

    def stated(self, target: Span) -> Reference | None:
        """The head of a marked target: "Obama" for "that Obama's plan will fail"."""
        if turn := _NEW_CLAUSE.search(self._text, *target):
            target = Span(target.start, turn.start())
        if (
            target.end in self._mentions
            and self._mentions[target.end][0] == target
            and target.of(self._text).lower() != "it"
            and not overlapping([r.span for r in self._before(target.end)[::-1]], target)
        ):
            return Reference(target, agent=self._mentions[target.end][1])
        words = [w for w in overlapping(self._words, target) if self._is_telling(w)]
        if not words:
            return None
        phrase = self._phrase(words)
        named = next((r for r in self._before(phrase.end) if r.span.overlaps(phrase)), None)
        if named and (named.span.end >= phrase.end or self._stands_alone(named)):
            return named
        written = phrase.words(self._text)
        if not named and not self._is_a_thing(phrase):
            return None
        return Reference(
            phrase, words=self._titles.get(written.lower(), written if named else written.lower())
        )

    def _is_a_thing(self, phrase: Span) -> bool:
        """A noun phrase that says something, and not the "take" of "wants to take it"."""
        before = self._text[max(0, phrase.start - 12) : phrase.start]
        written = phrase.of(self._text).lower()
        is_noun = _DETERMINER.search(before) or (
            _NOUN_ENDING.search(written) and not _BEFORE_A_VERB.search(before)
        )
        return bool(is_noun) and written not in _EMPTY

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
                or (written.endswith("ing") and self._text.startswith(" the ", word.end))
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
        start, end = named.span
        if is_title("".join(self._text[end : end + 20].split()[:1])):
            return False
        written = named.span.words(self._text)
        if named.agent and (" " in written or written.isupper()):
            return True  # "the United States" and "the EU" always have their "the"
        return not _DETERMINER.search(self._text[max(0, start - 12) : start])
