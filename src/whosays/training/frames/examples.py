"""Turns an annotated text into the inputs and right answers of every head."""

from collections import defaultdict
from dataclasses import dataclass, field

from tokenizers import Tokenizer

from whosays.core.analysis import AGENT_TYPES, ATTITUDES, INTENSITIES, POLARITIES
from whosays.core.span import Span
from whosays.formats.annotated.mpqa_frames import MarkedFrame
from whosays.pipeline.candidates import EXPRESSION, ON, SENTENCE, Query, build_query, with_names
from whosays.pipeline.heads import BEGIN, HOLDS, INSIDE, OUTSIDE, REPORTS, SAME_AGENT, TAGGED
from whosays.pipeline.layout import Layout, Words
from whosays.pipeline.outline import Outline
from whosays.training.frames.data import GoldText

IGNORED = -100


@dataclass(frozen=True)
class LinkLabel:
    """A span points to a mention. `right` counts through its rival outputs, then its options."""

    span: int
    relation: int
    rivals: str
    right: list[int]


@dataclass
class FrameLabels:
    tags: list[list[int]]
    classes: dict[str, dict[int, int]] = field(default_factory=lambda: defaultdict(dict))
    flags: dict[str, dict[int, list[bool]]] = field(default_factory=lambda: defaultdict(dict))
    choices: list[LinkLabel] = field(default_factory=list)
    targets: dict[int, list[Words]] = field(default_factory=dict)


class FrameExample:
    def __init__(self, gold: GoldText, tokenizer: Tokenizer) -> None:
        self._gold = gold
        self.layout = Layout(Outline.of(gold.text), tokenizer)
        spoken = [f for f in gold.frames if "implicit" not in f.annotation.features]
        frames = [(words, f) for f in spoken if (words := self._words(f.annotation.span))]
        self._agents: dict[Words, set[str]] = defaultdict(set)
        for span, agents in gold.mentions:
            if words := self._words(span):
                self._agents[words] |= agents
        self._marked = set(self._agents)
        sentences = self._annotated_sentences()
        claims = [(words, _role(frame)) for words, frame in frames]
        self.query: Query = build_query(
            self.layout,
            claims + [(words, SENTENCE) for words, _, _ in sentences],
            with_names(self.layout, list(self._marked)),
        )
        self.inputs = self.query.inputs(self.layout)
        self.labels = FrameLabels(self._tags(claims))
        self._label_mentions(len(frames) + len(sentences))
        for index, (_, frame) in enumerate(frames):
            self._label_frame(index, frame)
        for index, (_, span, subjective) in enumerate(sentences, len(frames)):
            self.labels.flags["subjective"][index] = [subjective]
            self._label_source(index, self._voice(span), in_sentence=False)

    def _words(self, span: Span) -> Words | None:
        return self.layout.words_in(Span(*(at - self._gold.offset for at in span)))

    def _annotated_sentences(self) -> list[tuple[Words, Span, bool]]:
        found = []
        for words in filter(None, self.layout.sentence_words):
            start, end = (at + self._gold.offset for at in self.layout.span(words))
            span, subjective = max(
                self._gold.sentences, key=lambda s: min(end, s[0].end) - max(start, s[0].start)
            )
            if span.overlaps(Span(start, end)):
                found.append((words, span, subjective))
        return found

    def _voice(self, sentence: Span) -> list[str]:
        """Who utters a sentence that has no speech verb for them. A shallow layer does not say."""
        if not any(frame.chain for frame in self._gold.frames):
            return []
        chains = [
            frame.chain
            for frame in self._gold.frames
            if "implicit" in frame.annotation.features and sentence.covers(frame.annotation.span)
        ]
        return max([["w"], *chains], key=len)

    def _tags(self, claims: list[tuple[Words, int]]) -> list[list[int]]:
        blank = [IGNORED] * len(self.layout.words)
        for words in filter(None, (self._words(span) for span, _ in self._gold.sentences)):
            blank[words.first : words.last + 1] = [OUTSIDE] * (words.last + 1 - words.first)
        marked = {
            "on": [words for words, role in claims if role == ON],
            "expressive": [words for words, role in claims if role == EXPRESSION],
            "agent": list(self._marked),
        }
        rows = [list(blank) for _ in TAGGED]
        for row, name in zip(rows, TAGGED, strict=True):
            for first, last in sorted(marked[name]):
                row[first : last + 1] = [BEGIN] + [INSIDE] * (last - first)
        return rows

    def _label_frame(self, index: int, frame: MarkedFrame) -> None:
        kind, features = frame.annotation.kind, frame.annotation.features
        if _role(frame) == ON:
            self.labels.flags["direct"][index] = [kind == "direct-subjective"]
            self.labels.flags["insubstantial"][index] = ["insubstantial" in features]
        for head, values in (("polarity", POLARITIES), ("intensity", INTENSITIES)):
            if value := frame.feature(head, values):
                self.labels.classes[head][index] = values.index(value)
        if self._gold.has_attitudes and kind == "direct-subjective":
            self.labels.flags["attitudes"][index] = [a in frame.attitudes for a in ATTITUDES]
            reach, targets = self.query.reach[index], filter(None, map(self._words, frame.targets))
            self.labels.targets[index] = [
                t for t in targets if t.first in reach and t.last in reach
            ]
        self._label_source(index, frame.chain, in_sentence=_role(frame) == ON)

    def _label_source(self, index: int, chain: list[str], in_sentence: bool) -> None:
        if not chain:
            return
        if chain[-1] in ("w", "implicit"):
            holders = [("w", "implicit").index(chain[-1])]
        else:
            holders = [2 + at for at in self._options_for(index, {chain[-1]}, in_sentence)]
        named = [link for link in chain[:-1] if link not in ("w", "implicit")]
        reporters = [1 + at for at in self._options_for(index, {named[-1]})] if named else [0]
        for relation, rivals, right in (
            (HOLDS, "unnamed_holder", holders),
            (REPORTS, "no_reporter", reporters),
        ):
            if right:
                self.labels.choices.append(LinkLabel(index, relation, rivals, right))

    def _options_for(self, index: int, agents: set[str], in_sentence: bool = False) -> list[int]:
        own, sentence_of = self.query.spans[index], self.layout.sentence_of
        options = [self.query.spans[option] for option in self.query.options[index]]
        right = [at for at, words in enumerate(options) if self._agents[words] & agents]
        near = [
            at
            for at in right
            if options[at] in self._marked
            and sentence_of[options[at].first] == sentence_of[own.first]
        ]
        if in_sentence and near:
            span = self.layout.span
            return [min(near, key=lambda at: span(options[at]).gap(span(own)))]
        return right

    def _label_mentions(self, first: int) -> None:
        """MPQA marks a name only where it is a source, so its other uses are filled in."""
        written = self.layout.written
        known = {
            ending: self._agents[words]
            for words in sorted(self._marked)
            for ending in (written(words), *written(words).split()[-1:])
        }
        for words in self.query.spans[first:]:
            if words not in self._marked:
                self._agents[words] = known.get(written(words), set())
        for index, words in enumerate(self.query.spans[first:], first):
            agents = self._agents[words]
            if types := sorted(
                self._gold.agent_types[a] for a in agents & {*self._gold.agent_types}
            ):
                self.labels.classes["agent_type"][index] = AGENT_TYPES.index(types[0])
            earlier = [1 + at for at in self._options_for(index, agents)]
            if agents and (earlier or words in self._marked):
                self.labels.choices.append(
                    LinkLabel(index, SAME_AGENT, "new_agent", earlier or [0])
                )


def _role(frame: MarkedFrame) -> int:
    return EXPRESSION if frame.annotation.kind == "expressive-subjectivity" else ON
