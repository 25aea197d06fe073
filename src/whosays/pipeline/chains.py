"""Gives each frame its chain of sources, from the writer inward."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from whosays.core.analysis import EXPRESSIVE, IMPLICIT, WRITER
from whosays.core.span import Span, overlapping, places
from whosays.lexicon.people import PRONOUNS
from whosays.pipeline.agents import Cluster
from whosays.pipeline.findings import Claim, Findings, Holder
from whosays.pipeline.outline import Outline
from whosays.pipeline.quoted_titles import is_title_or_nickname

Link = Cluster | str
_SHORTEST_UTTERANCE = 20
_DEEPEST = 4


@dataclass(frozen=True)
class Chain:
    chain: tuple[Link, ...]  # inside the writer
    holder: Span | None


class Chains:
    def __init__(self, outline: Outline, findings: Findings, clusters: dict[Span, Cluster]) -> None:
        self._outline, self._clusters = outline, clusters
        self._ons: dict[int, list[Claim]] = defaultdict(list)
        # By sentence and holder.
        self._held: dict[tuple[int, Link], list[Claim]] = defaultdict(list)
        for claim in findings.claims:
            if claim.frame.kind != EXPRESSIVE:
                sentence = self._sentence(claim.frame.span)
                holder = self._best(claim.holders, lambda _: True) or WRITER
                self._ons[sentence].append(claim)
                self._held[sentence, self._link(holder)].append(claim)
        self._utterances = {self._sentence(c.frame.span): c for c in findings.utterances}
        self._speakers: dict[Span, Chain] = {}
        for quotation in filter(self._is_utterance, outline.quotations):
            self._speakers[quotation] = self._speaker(quotation)

    def source(self, claim: Claim) -> Chain:
        if quotation := self._quotation(claim):
            return self._quoted_source(claim, quotation)
        return self._reported_source(claim, lambda _: True, _DEEPEST)

    def _sentence(self, span: Span) -> int:
        return places(self._outline.sentences, span).start

    def _quotation(self, claim: Claim) -> Span | None:
        """The quoted utterance that holds a frame. Its opening mark may lie outside."""
        span = claim.frame.span
        inner = Span(span.start + 1, span.end - 1) if span.end - span.start > 2 else span
        around = overlapping(self._outline.quotations, inner)
        return next((q for q in around if q in self._speakers and q.covers(inner)), None)

    def _is_utterance(self, quotation: Span) -> bool:
        """A whole clause in someone's own words, and not a phrase in the reporter's sentence."""
        text = self._outline.text
        if is_title_or_nickname(text, quotation):
            return False
        sentences = overlapping(self._outline.sentences, quotation)
        before = text[sentences[0].start : quotation.start].rstrip()
        is_long = quotation.end - quotation.start > _SHORTEST_UTTERANCE
        closes = quotation.of(text).rstrip("\"”'’» ")[-1:] in ",.!?"
        return (
            len(sentences) > 1
            or before[-1:] == ":"
            or (closes and is_long and quotation.of(text).lstrip("\"“'‘`« ")[:1].isupper())
            or (before[-1:] == "," and is_long)
            or (
                not any(map(str.isalnum, before))
                and (closes or text.startswith(",", quotation.end))
            )
        )

    def _best(
        self, probabilities: dict[Holder, float], allowed: Callable[[Holder], bool]
    ) -> Holder | None:
        """The likeliest mention of the likeliest agent."""
        by_agent: dict[Link, list[Holder]] = defaultdict(list)
        for holder in filter(allowed, probabilities):
            by_agent[self._link(holder)].append(holder)
        agent = max(
            by_agent.values(),
            key=lambda held: sum(map(probabilities.__getitem__, held)),
            default=[],
        )
        return max(agent, key=probabilities.__getitem__, default=None)

    def _link(self, holder: Holder) -> Link:
        return self._clusters[holder] if isinstance(holder, Span) else holder

    def _is_quoted(self, span: Span) -> bool:
        return bool(overlapping(self._outline.quotations, span))

    def _speaker(self, quotation: Span) -> Chain:
        def outside(holder: Holder) -> bool:
            return isinstance(holder, Span) and not self._is_quoted(holder)

        sentences = places(self._outline.sentences, quotation)
        tags = [
            claim
            for index in sentences
            for claim in self._ons[index]
            if not self._is_quoted(claim.frame.span)
        ]
        if tags:
            # A tag right after the quotation comes first, then the one that leads up to it.
            tag = min(
                tags, key=lambda claim: claim.frame.span.gap(quotation) / claim.frame.confidence**4
            )
            source = self._reported_source(tag, outside, _DEEPEST)
            if source.chain:
                return source
        probabilities: dict[Holder, float] = defaultdict(float)
        for claim in filter(None, map(self._utterances.get, sentences[:3])):
            for holder, probability in claim.holders.items():
                probabilities[holder] += probability
        speaker = self._best(probabilities, outside)
        if isinstance(speaker, Span):
            return Chain((self._clusters[speaker],), speaker)
        return Chain((IMPLICIT,), None)

    def _quoted_source(self, claim: Claim, quotation: Span) -> Chain:
        speaker = self._speakers[quotation]
        holder = self._best(claim.holders, lambda _: True)
        if claim.frame.implicit:
            return speaker
        if not isinstance(holder, Span) or not quotation.covers(holder):
            unnamed = holder == IMPLICIT and claim.frame.kind != EXPRESSIVE
            return Chain((*speaker.chain, IMPLICIT), None) if unnamed else speaker
        if PRONOUNS.get(holder.of(self._outline.text).lower()) in ("i", "we"):
            return Chain(speaker.chain, holder)
        return Chain(_extended(speaker.chain, self._clusters[holder]), holder)

    def _reported_source(
        self, claim: Claim, allowed: Callable[[Holder], bool], depth: int
    ) -> Chain:
        holder = self._best(claim.holders, allowed)
        if holder is None or holder == WRITER:
            return Chain((), None)
        link, mention = self._link(holder), holder if isinstance(holder, Span) else None
        if claim.frame.kind == EXPRESSIVE and (on := self._on_held_by(link, claim)):
            claim = on
        reporter = self._best(claim.reporters, lambda other: self._link(other) is not link)
        if not isinstance(reporter, Span) or depth == 0:
            return Chain((link,), mention)
        outer: tuple[Link, ...] = (self._clusters[reporter],)
        if on := self._on_held_by(outer[0], claim):
            further = self._reported_source(on, lambda _: True, depth - 1).chain
            outer = outer if link in further else further
        return Chain(_extended(outer, link), mention)

    def _on_held_by(self, link: Link, near: Claim) -> Claim | None:
        held = self._held.get((self._sentence(near.frame.span), link), [])
        return min(held, key=lambda claim: claim.frame.span.gap(near.frame.span), default=None)


def _extended(chain: tuple[Link, ...], link: Link) -> tuple[Link, ...]:
    return chain if chain[-1:] == (link,) else (*chain, link)
