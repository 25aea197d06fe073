"""Scores an analysis of raw text against MPQA's annotations of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from whosays.core.analysis import (
    DIRECT,
    EXPRESSIVE,
    IMPLICIT,
    OBJECTIVE,
    WRITER,
    Analysis,
    Frame,
)
from whosays.core.document import Annotation
from whosays.core.span import Span
from whosays.experiments.scorers.figures import Figures, f1_percent, percent
from whosays.formats.annotated.mpqa_frames import (
    MarkedFrame,
    is_subjective,
    marked_frames,
    marked_mentions,
)
from whosays.formats.annotated.mpqa_terms import FRAME_KIND_OF, is_set

_SPAN_TASKS = {"on": (DIRECT, OBJECTIVE), "direct": (DIRECT,), "expressive": (EXPRESSIVE,)}
_ACCURACIES = ("subjectivity", "polarity", "intensity", "source", "chain")
_POLARITIES = ("positive", "negative", "neutral")
_INTENSITIES = {"low": "low", "medium": "medium", "high": "high", "extreme": "high"}
_UNMENTIONED = {WRITER: "w", IMPLICIT: IMPLICIT}  # with MPQA's ids for them

_Item = tuple[Span, ...]  # an expression, alone or with its holder or its target


class GoldDocument:
    """MPQA's explicit frames and agents, within the corpus's own sentences."""

    def __init__(
        self, text: str, annotations: Iterable[Annotation], sentences: Sequence[Span]
    ) -> None:
        self.sentences = sentences
        self.annotations = [replace(a, span=a.span.trimmed(text)) for a in annotations]
        self.frames = [
            frame
            for frame in marked_frames(self.annotations)
            if not is_set(frame.annotation, "implicit") and self.sentence_of(frame.annotation.span)
        ]
        self.mentions: dict[str, list[Span]] = {}
        for span, agents in marked_mentions(self.annotations):
            for agent in sorted(agents) if span.start < span.end else ():
                self.mentions.setdefault(agent, []).append(span)

    def sentence_of(self, span: Span) -> Span | None:
        return next((sentence for sentence in self.sentences if sentence.shared(span)), None)

    def of_kinds(self, *kinds: str) -> list[MarkedFrame]:
        return [frame for frame in self.frames if FRAME_KIND_OF[frame.annotation.kind] in kinds]

    def holder(self, frame: MarkedFrame) -> Span | None:
        """The nearest mention of the frame's source in its sentence."""
        span = frame.annotation.span
        mentions = self.mentions.get(frame.chain[-1], []) if frame.chain else []
        return min(
            (m for m in mentions if self.sentence_of(m) == self.sentence_of(span)),
            key=lambda m: max(m.start - span.end, span.start - m.end),
            default=None,
        )

    def agent_at(self, spans: Iterable[Span]) -> str | None:
        """The agent whose mentions most of the spans touch."""
        votes = Counter(
            agent
            for span in spans
            for agent, mentions in self.mentions.items()
            if any(map(span.shared, mentions))
        )
        return max(votes, key=votes.__getitem__, default=None)


class FrameScorer:
    """Spans, holders and targets get F1. The rest get accuracy, on the expressions found."""

    def __init__(self) -> None:
        self._right: dict[str, list[bool]] = defaultdict(list)
        self._recalled: dict[str, list[bool]] = defaultdict(list)

    def add(self, analysis: Analysis, gold: GoldDocument, has_targets: bool) -> None:
        found = [f for f in analysis.frames if not f.implicit and gold.sentence_of(f.span)]
        for name, kinds in _SPAN_TASKS.items():
            self._match(
                name,
                {(frame.span,) for frame in found if frame.kind in kinds},
                {(frame.annotation.span,) for frame in gold.of_kinds(*kinds)},
            )
        self._roles([frame for frame in found if frame.kind == DIRECT], gold, has_targets)
        self._subjectivity(analysis, gold)
        agents = {agent.id: gold.agent_at(agent.mentions) for agent in analysis.agents}
        for marked in gold.frames:
            if frame := _counterpart(marked, found):
                self._features(frame, marked)
                self._chain([(agents | _UNMENTIONED).get(a) for a in frame.source], marked, gold)

    def figures(self) -> Figures:
        by_f1 = {name: f1_percent(self._right[name], hits) for name, hits in self._recalled.items()}
        return by_f1 | {name: percent(self._right[name]) for name in _ACCURACIES}

    def _match(self, name: str, found: set[_Item], wanted: set[_Item]) -> None:
        touching = [(f, w) for f in found for w in wanted if all(map(Span.shared, f, w))]
        for task, right, recalled in (
            (name, {f for f, _ in touching}, {w for _, w in touching}),
            (f"{name}_exact", wanted, found),
        ):
            self._right[task] += [item in right for item in found]
            self._recalled[task] += [item in recalled for item in wanted]

    def _roles(self, direct: Sequence[Frame], gold: GoldDocument, has_targets: bool) -> None:
        marked = gold.of_kinds(DIRECT)
        self._match(
            "holder",
            {
                (frame.span, frame.holder)
                for frame in direct
                if frame.holder and gold.sentence_of(frame.holder) == gold.sentence_of(frame.span)
            },
            {(m.annotation.span, holder) for m in marked if (holder := gold.holder(m))},
        )
        if has_targets:
            self._match(
                "target",
                {(frame.span, target) for frame in direct for target in frame.targets},
                {(m.annotation.span, t) for m in marked for t in m.targets if t.start < t.end},
            )

    def _subjectivity(self, analysis: Analysis, gold: GoldDocument) -> None:
        for span in gold.sentences:
            ours = max(analysis.sentences, key=lambda sentence: sentence.span.shared(span))
            is_right = ours.subjective == is_subjective(span, gold.annotations)
            self._right["subjectivity"].append(is_right)

    def _features(self, frame: Frame, marked: MarkedFrame) -> None:
        if polarity := marked.feature("polarity", _POLARITIES):
            self._right["polarity"].append((frame.polarity or "neutral") == polarity)
        if intensity := _INTENSITIES.get(marked.annotation.features.get("intensity", "")):
            self._right["intensity"].append(_INTENSITIES.get(frame.intensity or "") == intensity)

    def _chain(self, agents: list[str | None], marked: MarkedFrame, gold: GoldDocument) -> None:
        """Chains that name an agent whom the corpus never shows are passed over."""
        if marked.chain and set(marked.chain) <= {*_UNMENTIONED.values(), *gold.mentions}:
            chain = [agent for agent, _ in groupby(agents)]
            self._right["source"].append(chain[-1] == marked.chain[-1])
            self._right["chain"].append(chain == marked.chain)


def _counterpart(marked: MarkedFrame, found: Sequence[Frame]) -> Frame | None:
    """The frame that overlaps it most. Direct and objective frames may stand for each other."""
    span, kind = marked.annotation.span, FRAME_KIND_OF[marked.annotation.kind]
    alike = [f for f in found if (f.kind == EXPRESSIVE) == (kind == EXPRESSIVE)]
    touching = [frame for frame in alike if frame.span.shared(span)]
    return max(touching, key=lambda frame: frame.span.shared(span), default=None)
