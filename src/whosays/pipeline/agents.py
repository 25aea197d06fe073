"""Gathers mentions into agents: the model proposes, and names and pronouns must agree."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from whosays.core.analysis import AGENT_TYPES, Agent
from whosays.core.span import Span
from whosays.pipeline.findings import AgentSpan
from whosays.pipeline.names import WORKS_FOR, Name, is_title

_GENERATION = re.compile(r"\b[JS]r\b")
_STRAY_START = re.compile(r"^(?:[^(]*\) (?:and )?|With )(?=\w)")
_LIKELY = 0.5
_SINGULAR = ("m", "f")


@dataclass(eq=False)
class Cluster:
    mentions: list[AgentSpan] = field(default_factory=list)
    names: dict[Name, None] = field(default_factory=dict)  # an ordered set
    label: str | None = None  # what a transcript or a signature calls them

    def add(self, mention: AgentSpan, name: Name) -> None:
        self.mentions.append(mention)
        self.names[name] = None

    def admits(self, name: Name) -> bool:
        return all(_may_corefer(name, other) for other in self.names)

    def agent(self, identifier: str) -> Agent:
        best = max(self.names, key=_informativeness)
        telling = [m for m in self.mentions if m.is_source] or self.mentions
        votes = [sum(column) for column in zip(*(m.types for m in telling), strict=True)]
        spans = tuple(sorted(mention.span for mention in self.mentions))
        head = best.written.split(",")[0]
        name = head if best.surname and head.endswith(best.surname) else best.written
        return Agent(identifier, self.label or name, AGENT_TYPES[votes.index(max(votes))], spans)


def _informativeness(name: Name) -> tuple[bool, int, bool, bool]:
    return not name.pronoun, min(2, len(name.personal)), "," not in name.written, bool(name.proper)


def _may_corefer(one: Name, other: Name) -> bool:
    genders = {n.pronoun if n.pronoun in _SINGULAR else n.gender for n in (one, other)} - {None}
    if len(genders) > 1:
        return False
    for first, second in ((one, other), (other, one)):
        is_person = first.pronoun in (*_SINGULAR, "i") or (first.personal and first.gender)
        if first.personal and second.plural and not second.proper:
            return False
        if is_person and (second.plural or second.pronoun in ("they", "it")):
            return False
    if len({*_GENERATION.findall(one.written), *_GENERATION.findall(other.written)}) > 1:
        return False
    if one.personal and other.personal:
        return _same_person(one.personal, other.personal)
    return True


def _same_person(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) == 1:
        return shorter[0] in (longer[0], longer[-1])  # a family name may come first
    return shorter[-1] == longer[-1] and shorter[0] in longer


def name_of(written: str) -> Name:
    """The name in a mention, which the model may have begun too early."""
    return Name.of(_STRAY_START.sub("", written))


def cluster_mentions(text: str, mentions: list[AgentSpan]) -> dict[Span, Cluster]:
    clusters: dict[Span, Cluster] = {}
    by_name: dict[str, dict[Cluster, None]] = defaultdict(dict)
    for mention in mentions:
        name = name_of(mention.span.of(text))
        keys = _keys(name)
        namesakes = [c for key in keys[:2] for c in [*by_name[key]][-8:] if c.admits(name)]
        probabilities: dict[Cluster, float] = defaultdict(float)
        for span, probability in mention.antecedents.items():
            if span in clusters:
                probabilities[clusters[span]] += probability
        if namesakes:
            cluster = max(namesakes, key=lambda c: probabilities.get(c, 0))
        else:
            cluster = _antecedent(mention, name, probabilities) or Cluster()
        cluster.add(mention, name)
        clusters[mention.span] = cluster
        for key in keys:
            by_name[key][cluster] = None
    return clusters


def _keys(name: Name) -> list[str]:
    """The words under which later mentions of a proper name find this one."""
    if name.personal:
        return [name.personal[-1], name.personal[-1], name.personal[0]]
    return [name.written.lower().removeprefix("the ")] if name.proper else []


def _antecedent(
    mention: AgentSpan, name: Name, probabilities: dict[Cluster, float]
) -> Cluster | None:
    if not mention.is_source or WORKS_FOR.fullmatch(name.written):
        return None
    admitted = [cluster for cluster in probabilities if cluster.admits(name)]
    if name.pronoun in _SINGULAR:
        # "He" and "she" always stand for someone, and a named person is the likeliest.
        people = [c for c in admitted if any(n.personal or not n.proper for n in c.names)]
        return max(
            people or admitted,
            key=lambda c: (probabilities[c] + 0.02) * _fit(c, name),
            default=None,
        )
    if not name.pronoun and not name.proper and not any(map(is_title, name.written.split())):
        # The model has seldom seen a description stand for a name that is not itself a source.
        admitted = [c for c in admitted if any(other.is_source for other in c.mentions)]
    # "The White House" is not "the House", though the model sees the word that they share.
    admitted = [c for c in admitted if not any(_only_resembles(name, other) for other in c.names)]
    best = max(admitted, key=probabilities.__getitem__, default=None)
    needed = _LIKELY / 2 if name.pronoun in ("they", "it", "who") else _LIKELY
    return best if best and probabilities[best] > needed else None


def _only_resembles(name: Name, earlier: Name) -> bool:
    is_a_body = not name.personal and not earlier.personal and len(name.proper) > 1
    return is_a_body and bool(name.proper & earlier.proper and name.proper - earlier.proper)


def _fit(cluster: Cluster, pronoun: Name) -> float:
    if any(name.gender == pronoun.pronoun for name in cluster.names):
        return 4
    # Most given names that end so are women's.
    given = (name.personal[0] for name in cluster.names if len(name.personal) > 1)
    if any(name.endswith(("ia", "na", "la", "ette", "ine")) for name in given):
        return 3 if pronoun.pronoun == "f" else 0.01
    return 1
