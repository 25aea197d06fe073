"""Whom "I" and "we" stand for: the writer, or the speaker that a label or a signature names."""

import re
from collections import defaultdict
from dataclasses import replace

from whosays.core.analysis import AGENT_TYPES, IMPLICIT, Analysis, Frame
from whosays.core.span import Span, overlapping, places
from whosays.lexicon.people import OFFICES, PRONOUNS
from whosays.pipeline.agents import Cluster
from whosays.pipeline.findings import AgentSpan
from whosays.pipeline.form.labels import Label
from whosays.pipeline.form.parts import INTERVIEWEE, Turn
from whosays.pipeline.names import Name
from whosays.pipeline.outline import Outline

_OWN_SIDE = re.compile(
    r"(?:(?:my|our)(?: own)? (?:delegation|government|administration|country|editorial board)"
    r"|this (?:delegation|newspaper|column|columnist|writer|reporter|editorial (?:board|page))"
    r"|my \w+(?: \w+)? and I|(?:I|we) \w+sel(?:f|ves)|we (?:all|both|in \w.*|at \w.*|the \w.*)"
    r"|(?:all|both|many|most|some|those) of us)(?:['’]s)?",
    re.I,
)
_INTERVIEW = re.compile(
    r"\b(?:interview(?:ed|s| with)?|(?:spoke|speaks|talked|talks|chatted) (?:with|to)"
    r"|(?:sat down|caught up|conversation|Q&A) with|we asked|I asked)\b"
)
_OF_ONESELF = re.compile(r"\b(?:I|[Mm]y)\b")
_OFFICIAL = re.compile(r"\((?:[DRI][-,]|Lab|Con|LD|SNP)|^(?:Mrs?|Ms|Miss)\. \w*[A-Z]{2}")
_NAMED_WITHIN = 100  # characters after "we spoke with"


def is_first_person(written: str) -> bool:
    is_pronoun = written != "US" and PRONOUNS.get(written.lower()) in ("i", "we")
    return is_pronoun or bool(_OWN_SIDE.fullmatch(" ".join(written.split())))


def without_the_author(outline: Outline, mentions: list[AgentSpan]) -> list[AgentSpan]:
    """Outside quotation marks, "my delegation" is no agent of its own, nor is a turn's "I".

    Any other "I" stays one, as in MPQA's scheme, until `with_author_as_writer`.
    """
    turns = [turn.span for turn in outline.turns]

    def is_author(span: Span) -> bool:
        written = span.of(outline.text)
        if not is_first_person(written) or overlapping(outline.quotations, span):
            return False
        return written.lower() not in PRONOUNS or bool(places(turns, span))

    return [mention for mention in mentions if not is_author(mention.span)]


def with_author_as_writer(analysis: Analysis, quotations: list[Span]) -> Analysis:
    """Gives the writer the frames of an agent called only "I" or "we", outside quotations."""
    authors = {
        agent.id
        for agent in analysis.agents
        if is_first_person(agent.name) and not all(places(quotations, m) for m in agent.mentions)
    }

    def given(frame: Frame) -> Frame:
        if authors.isdisjoint(frame.source):
            return frame
        return replace(frame, source=tuple(link for link in frame.source if link not in authors))

    return replace(analysis, frames=tuple(map(given, analysis.frames))) if authors else analysis


class Authors:
    """The speakers of a document's turns. Each label becomes a mention of its speaker."""

    def __init__(self, outline: Outline, clusters: dict[Span, Cluster]) -> None:
        self._text, self._clusters = outline.text, clusters
        self._spans = [turn.span for turn in outline.turns]
        turns: dict[str, list[Turn]] = defaultdict(list)
        for turn in outline.turns:
            turns[turn.speaker].append(turn)
        self._by_surname: dict[str, dict[Cluster, None]] = defaultdict(dict)
        for cluster in dict.fromkeys(clusters.values()) if turns else ():
            for name in cluster.names:
                if name.surname:
                    self._by_surname[name.surname.lower()][cluster] = None
        self._taken: set[Cluster] = set()
        speakers = {speaker: self._speaker(speaker, own) for speaker, own in turns.items()}
        self._turns = [(speakers[turn.speaker], turn.label) for turn in outline.turns]

    def of(self, span: Span) -> tuple[Cluster | str, Span] | None:
        """The speaker and the label of the turn that holds a span."""
        for index in places(self._spans, span):
            speaker, label = self._turns[index]
            return (speaker, label) if speaker else None
        return None

    def _speaker(self, written: str, turns: list[Turn]) -> Cluster | str | None:
        if written == IMPLICIT:
            return IMPLICIT
        if written == INTERVIEWEE:
            return self._interviewee(turns)
        label = Label(turns[0].label, turns[0].label, written)
        known = self._named_in_prose(label, turns[0])
        cluster = known or Cluster()
        self._taken.add(cluster)
        if not known or len(label.name) > 1:
            cluster.label = written
        is_official = _OFFICIAL.search(written) or not OFFICES.isdisjoint(label.office.split())
        kind = "government" if is_official else "individual"
        types = [float(one == kind and (bool(is_official) or not known)) for one in AGENT_TYPES]
        for turn in turns:
            cluster.add(AgentSpan(turn.label, True, types, {}), Name.of(written.title()))
        return cluster

    def _named_in_prose(self, label: Label, first: Turn) -> Cluster | None:
        """The agent that the label names. For a bare surname, they must have been introduced."""
        if not label.name or label.seat:
            return None
        name = Name.of(
            " ".join([label.office.split()[0]] * bool(label.gender) + [*label.name]).title()
        )
        fitting = [
            cluster
            for cluster in self._by_surname[label.name[-1]]
            if cluster not in self._taken and cluster.admits(name)
        ]
        if len(fitting) != 1:
            return None
        is_introduced = any(
            mention.span < first.label and len(Name.of(mention.span.of(self._text)).personal) > 1
            for mention in fitting[0].mentions
        )
        return fitting[0] if is_introduced or len(label.name) > 1 else None

    def _interviewee(self, turns: list[Turn]) -> Cluster | str | None:
        """None where the writer answers, as in a page of questions that explains the news."""
        start = turns[0].label.start
        people = {
            span: cluster
            for span, cluster in self._clusters.items()
            if span.end < start and any(len(name.personal) > 1 for name in cluster.names)
        }
        cues = list(_INTERVIEW.finditer(self._text, 0, start))
        for cue in reversed(cues):
            for span, cluster in people.items():
                if 0 <= span.start - cue.end() < _NAMED_WITHIN:
                    return cluster
        personal = sum(bool(_OF_ONESELF.search(self._text, *turn.span)) for turn in turns)
        if not cues and 3 * personal < len(turns):
            return None
        named = set(people.values())
        return named.pop() if len(named) == 1 else IMPLICIT
