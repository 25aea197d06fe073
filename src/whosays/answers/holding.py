"""The signs that a sentence gives one source's view and not another's."""

import math

from whosays.core.analysis import EXPRESSIVE, WRITER, Analysis
from whosays.core.span import overlapping
from whosays.core.terms import all_words
from whosays.lexicon.speech_events import SPEECH_EVENTS
from whosays.models.stance_model import Holding, Judgment
from whosays.pipeline.speakers import Speakers

_OF_THE_WRITER = (
    "writer",
    "writer_of_opinion",
    "writer_subjective",
    "writer_but_pointed",
    "writer_but_quoted",
    "writer_but_attributed",
    "writer_but_goes_on",
    "writer_before",
)
_OF_ANOTHER = (
    "goes_on",
    "is_main",
    "says",
    "says_in_quotation",
    "has_a_view",
    "frames",
    "pointed",
    "pointed_on_this_side",
    "other_pointed",
    "only_pointed",
    "nested",
    "nested_in_quotation",
    "spoke_before",
    "in_opinion",
)
FEATURES = _OF_THE_WRITER + _OF_ANOTHER


class Setting:
    """One judged sentence in its article."""

    def __init__(
        self, analysis: Analysis, speakers: Speakers, index: int, judgment: Judgment
    ) -> None:
        self._analysis, self._speakers, self._index = analysis, speakers, index
        self._says_yes = judgment.sides[0] > judgment.sides[1]
        self._pointed = max((held.probability for held in judgment.holdings), default=0)
        self._is_quoted = bool(overlapping(speakers.quotations, speakers.sentences[index]))
        self._before = speakers.main(max(0, index - 1))

    def features(self, chain: tuple[str, ...], held: Holding | None) -> list[float]:
        if chain == (WRITER,):
            return [*self._of_the_writer(), *[0] * len(_OF_ANOTHER)]
        return [*[0] * len(_OF_THE_WRITER), *self._of_another(chain, held)]

    def _of_the_writer(self) -> list[float]:
        speakers, index = self._speakers, self._index
        return [
            1,
            self._analysis.opinion_piece or 0,
            self._analysis.sentences[index].subjective,
            self._pointed,
            self._is_quoted,
            speakers.is_attributed(index),
            len(speakers.speaker(index)) > 1,
            self._before == (WRITER,),
        ]

    def _of_another(self, chain: tuple[str, ...], held: Holding | None) -> list[float]:
        speakers, index = self._speakers, self._index
        frames = [f for v in speakers.in_sentence(index) if v.chain == chain for f in v.frames]
        stated = [f for f in frames if f.kind != EXPRESSIVE and not f.implicit]
        words = {word for frame in stated for word in all_words(frame.span.of(speakers.text))}
        says = not words.isdisjoint(SPEECH_EVENTS)
        pointed = held.probability if held else 0
        return [
            chain == speakers.speaker(index),
            chain == speakers.main(index),
            says,
            says and self._is_quoted and chain == speakers.main(index),
            any(map(speakers.is_held, stated)),
            math.log1p(len(frames)),
            pointed,
            (held.yes if self._says_yes else held.no) if held else 0,
            self._pointed - pointed,
            not frames,
            len(chain) > 2,
            len(chain) > 2 and self._is_quoted,
            chain[-1] == self._before[-1],
            self._analysis.opinion_piece or 0,
        ]
