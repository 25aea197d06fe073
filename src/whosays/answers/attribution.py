"""Whose view an answering sentence gives."""

import re
from collections import defaultdict
from dataclasses import dataclass

from whosays.core.analysis import IMPLICIT, WRITER, Agent, Analysis
from whosays.core.span import Span, overlapping
from whosays.models.stance_model import Holding
from whosays.pipeline.names import Name
from whosays.pipeline.speakers import Speakers

_POSSIBLE, _SURE, _AGAINST_A_SPEAKER = 0.25, 0.5, 0.75
_SIGNATURE = re.compile(r"[—–]\s*(\w[^()\n—–]{1,50}?)\s*\(@\w+\)")
_LONGEST_TWEET = 400
_WORD_REST = re.compile(r"[\w-]*")


@dataclass(frozen=True)
class Holder:
    chain: tuple[str, ...]
    leaning: float | None = None  # toward yes, where the sentence has speakers on both sides
    actual: bool = True


class Attribution:
    """The stance model points at the words that name a holder, and the frames say who speaks."""

    def __init__(self, analysis: Analysis) -> None:
        self.speakers = Speakers(analysis)
        self.actors: dict[str, Agent] = {}  # holders who act and never speak, so are no agents
        self._analysis = analysis
        self._mentions: dict[int, list[tuple[Span, str]]] = defaultdict(list)
        for agent in analysis.agents:
            for mention in agent.mentions:
                self._mentions[self.speakers.sentence_of(mention)].append((mention, agent.id))

    def holders(self, index: int, holdings: list[Holding]) -> list[Holder]:
        if author := self._tweeter(index):
            return [Holder((WRITER, author))]
        speaker = self.speakers.speaker(index)
        if len(speaker) > 1:
            return [Holder(speaker)]
        pointed = self._pointed_agents(index, holdings)
        sure = {chain: held for chain, held in pointed.items() if held.probability >= _SURE}
        sides = [
            max(
                (c for c, h in sure.items() if (h.yes > h.no) == says_yes),
                key=lambda c: sure[c].probability,
                default=None,
            )
            for says_yes in (True, False)
        ]
        if sides[0] and sides[1]:
            return [Holder(c, sure[c].yes / sure[c].probability) for c in sides if c]
        best = max(pointed, key=lambda chain: pointed[chain].probability, default=None)
        strongest = max(holdings, key=lambda held: held.probability, default=None)
        main = self.speakers.main(index)
        if best and (best in sure or len(main) == 1):
            return [self._checked(best, pointed[best], index)]
        needed = _POSSIBLE if len(main) == 1 else _AGAINST_A_SPEAKER
        if (
            strongest
            and strongest.probability >= needed
            and (actor := self._actor(strongest, holdings))
        ):
            return [self._checked((*main, actor), strongest, index)]
        # A plain report of fact is not the article's own view.
        return [Holder(main, actual=len(main) > 1 or self._analysis.sentences[index].subjective)]

    def _tweeter(self, index: int) -> str | None:
        """An embedded tweet has no quotation marks, only a signature at or after its end."""
        sentence, text = self.speakers.sentences[index], self._analysis.text
        end = overlapping(self.speakers.paragraphs, sentence)[-1].end
        signed = _SIGNATURE.search(
            text, sentence.start, min(end + 80, sentence.start + _LONGEST_TWEET)
        )
        if not signed or text[end : signed.start()].strip():
            return None
        identifier, span = f"@{signed.start(1)}", Span(*signed.span(1))
        self.actors[identifier] = Agent(identifier, signed[1], "individual", (span,))
        return identifier

    def has_one_speaker(self, index: int) -> bool:
        return (
            len({voice.chain[-1] for voice in self.speakers.in_sentence(index) if voice.is_named})
            < 2
        )

    def _pointed_agents(
        self, index: int, holdings: list[Holding]
    ) -> dict[tuple[str, ...], Holding]:
        chains = {
            v.chain[-1]: v.chain
            for v in sorted(self.speakers.in_sentence(index), key=lambda v: -len(v.chain))
        }
        found: dict[tuple[str, ...], Holding] = {}
        for mention, agent in self._mentions[index]:
            for held in holdings:
                chain = chains.get(agent, (WRITER, agent))
                score = found[chain].probability if chain in found else _POSSIBLE
                if mention.overlaps(Span(held.start, held.end)) and held.probability >= score:
                    found[chain] = held._replace(start=mention.start, end=mention.end)
        return {chain: held for chain, held in found.items() if self._has_a_name(chain[-1])}

    def _has_a_name(self, agent: str) -> bool:
        return not Name.of(self._analysis.agents_by_id[agent].name).pronoun

    def _checked(self, chain: tuple[str, ...], held: Holding, index: int) -> Holder:
        """What someone is urged to think is the view of whoever urges it."""
        mention = Span(held.start, held.end)
        if self.speakers.is_actual(mention, Span(mention.end, mention.end + 1)):
            return Holder(tuple(link for link in chain if link != IMPLICIT))
        main = self.speakers.main(index)
        return Holder(main) if len(main) > 1 and main != chain else Holder(chain, actual=False)

    def _actor(self, strongest: Holding, holdings: list[Holding]) -> str | None:
        text, span = self._analysis.text, Span(strongest.start, strongest.end)
        likely = [h for h in holdings if h.probability >= strongest.probability / 3]
        for held in sorted(likely, key=lambda h: abs(h.start - strongest.start)):
            between = text[min(span.end, held.end) : max(span.start, held.start)]
            if between.strip() in ("", "-", ".", "of", "for", "and", "of the", "'s", "’s"):
                span = Span(min(span.start, held.start), max(span.end, held.end))
        rest_before = _WORD_REST.match(text[max(0, span.start - 30) : span.start][::-1])
        rest_after = _WORD_REST.match(text, span.end)
        assert rest_before and rest_after
        span = Span(span.start - rest_before.end(), rest_after.end())
        name = Name.of(span.of(text))
        if name.pronoun or not (name.proper or name.plural):
            return None
        identifier = f"@{span.start}"
        kind = "public" if name.plural else "individual" if name.personal else "organization"
        self.actors[identifier] = Agent(identifier, name.written, kind, (span,))
        return identifier
