"""Whose view an answering sentence gives."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from whosays.answers import holding
from whosays.core.analysis import EXPRESSIVE, IMPLICIT, WRITER, Agent, Analysis
from whosays.core.span import Span
from whosays.models.scores import Regression, sigmoids
from whosays.models.stance_model import Holding, Judgment
from whosays.pipeline.names import Name
from whosays.pipeline.speakers import Speakers

_POSSIBLE, _SURE = 0.1, 0.5
_WORD_REST = re.compile(r"(?:[\w-]|(?<=\d),(?=\d)|^,(?=\d))*")  # "35,000" is one word


@dataclass(frozen=True)
class Holder:
    chain: tuple[str, ...]
    confidence: float = 1.0  # that the view is this one's
    leaning: float | None = None  # toward yes, where the sentence has speakers on both sides
    actual: bool = True


class Option(NamedTuple):
    """Someone whose view a sentence may give."""

    chain: tuple[str, ...]
    held: Holding | None  # where the judge points at them
    features: list[float]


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

    def holders(self, index: int, judgment: Judgment, model: Regression) -> list[Holder]:
        if self.speakers.is_in_turn(index):
            return [self._in_turn(index, judgment)]
        if opposed := self._on_both_sides(index, judgment.holdings):
            return opposed
        options = self.options(index, judgment)
        probabilities = sigmoids(model.logits([option.features for option in options]))
        best, confidence = options[int(probabilities.argmax())], float(probabilities.max())
        if best.chain == (WRITER,):
            # A plain report of fact is not the article's own view.
            return [
                Holder(best.chain, confidence, actual=self._analysis.sentences[index].subjective)
            ]
        return [self._checked(best, confidence, index)]

    def options(self, index: int, judgment: Judgment) -> list[Option]:
        """The writer, whoever has a frame in the sentence, and whomever the judge points at."""
        pointed = self._pointed_agents(index, judgment.holdings)
        speaking = self.speakers.speaker(index)
        voices = [v.chain for v in self.speakers.in_sentence(index) if v.is_named]
        chains = dict.fromkeys([(WRITER,), speaking, *voices, *pointed])
        strongest = max(judgment.holdings, key=lambda held: held.probability, default=None)
        if (
            strongest
            and not any(held.span.overlaps(strongest.span) for held in pointed.values())
            and (actor := self._actor(strongest, judgment.holdings))
        ):
            chain = (*self.speakers.main(index), actor)
            chains[chain], pointed[chain] = None, strongest
        sentence = holding.Setting(self._analysis, self.speakers, index, judgment)
        return [
            Option(chain, pointed.get(chain), sentence.features(chain, pointed.get(chain)))
            for chain in chains
        ]

    def _on_both_sides(self, index: int, holdings: list[Holding]) -> list[Holder]:
        """ "Lee backs it, while Roe is opposed" gives two answers."""
        if len(self.speakers.speaker(index)) > 1:
            return []
        pointed = self._pointed_agents(index, holdings)
        sure = {chain: held for chain, held in pointed.items() if held.probability >= _SURE}
        sides = [
            max(
                (chain for chain, held in sure.items() if (held.yes > held.no) == says_yes),
                key=lambda chain: sure[chain].probability,
                default=None,
            )
            for says_yes in (True, False)
        ]
        found = [(chain, sure[chain]) for chain in sides if chain and all(sides)]
        return [Holder(c, held.probability, held.yes / held.probability) for c, held in found]

    def _in_turn(self, index: int, judgment: Judgment) -> Holder:
        """The labelled speaker's, but no answer if they only report another's view."""
        speaker = self.speakers.speaker(index)
        others = {
            frame.holder
            for voice in self.speakers.in_sentence(index)
            if voice.is_named and voice.chain[-1] != speaker[-1]
            for frame in voice.frames
            if frame.holder and frame.kind != EXPRESSIVE
        }
        is_anothers = any(
            held.probability >= _SURE and held.span.overlaps(other)
            for held in judgment.holdings
            for other in others
        )
        return Holder(speaker, actual=not is_anothers)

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
                if mention.overlaps(held.span) and held.probability >= score:
                    found[chain] = held._replace(start=mention.start, end=mention.end)
        return {chain: held for chain, held in found.items() if self._has_a_name(chain[-1])}

    def _has_a_name(self, agent: str) -> bool:
        return not Name.of(self._analysis.agents_by_id[agent].name).pronoun

    def _checked(self, option: Option, confidence: float, index: int) -> Holder:
        """What someone is urged to think is the view of whoever urges it."""
        chain, mention = option.chain, option.held and option.held.span
        if not mention or self.speakers.is_actual(mention, Span(mention.end, mention.end + 1)):
            return Holder(
                (*(link for link in chain[:-1] if link != IMPLICIT), chain[-1]), confidence
            )
        main = self.speakers.main(index)
        is_urged_by_another = len(main) > 1 and main != chain
        return Holder(
            main if is_urged_by_another else chain, confidence, actual=is_urged_by_another
        )

    def _actor(self, strongest: Holding, holdings: list[Holding]) -> str | None:
        text, span = self._analysis.text, strongest.span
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
