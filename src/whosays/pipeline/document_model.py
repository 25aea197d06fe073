"""Opinion pieces, flames and speculation, from the states that the frame encoder gives anyway."""

from dataclasses import dataclass, replace

import numpy as np
from safetensors.numpy import load_file

from whosays.core.analysis import Analysis, Element
from whosays.core.span import Span, places
from whosays.models.model_folder import ModelFolder
from whosays.models.scores import Scores, sigmoid
from whosays.pipeline import hostility
from whosays.pipeline.frame_model import Encoding
from whosays.pipeline.linear import Weights, affine, by_wording
from whosays.pipeline.outline import Outline
from whosays.pipeline.own_voice import OwnVoice
from whosays.pipeline.speculation import speculations
from whosays.pipeline.wording import flame_bags, style_bags

WEIGHTS_FILE = "heads.safetensors"
_FEW_WORDS = 40  # with this many, a text's style counts for half
# For the log-odds of a flame element. Chosen on the trial part of the toxic spans, and on news.
_EAGERNESS, _IN_REPORTS = 1.2, 1.5


@dataclass(frozen=True)
class DocumentModel:
    weights: Weights

    @classmethod
    def load(cls, folder: ModelFolder) -> "DocumentModel":
        stored = load_file(folder.path / WEIGHTS_FILE)
        return cls(
            {k: v.astype(np.float32) if v.dtype == np.float16 else v for k, v in stored.items()}
        )


def opinion_signs(by_states: float, by_style: float, words: int) -> list[float]:
    return [by_states * words / (words + _FEW_WORDS), by_style]


class Evidence:
    """Gathers what the heads say of one text, section by section, and keeps no states."""

    def __init__(self, model: DocumentModel, outline: Outline) -> None:
        self._weights, self._voice = model.weights, OwnVoice(outline)
        self._own_words: list[Span] = []
        self._scores: list[Scores] = []
        self._speculations: list[Element] = []
        self._words, self._opinion_sum = 0, 0.0

    def add(self, encoding: Encoding) -> None:
        layout, weights = encoding.layout, self._weights
        own = self._voice.says(layout.words)
        states = encoding.middle[own]
        spans = [layout.words[index] for index in np.flatnonzero(own)]
        self._own_words += spans
        self._words += len(own)
        self._opinion_sum += float(
            np.r_[states.sum(0), len(spans)] @ weights["opinion.states"][:-1]
        )
        self._scores.append(
            hostility.word_scores(states, [span.of(layout.text) for span in spans], weights)
        )
        self._speculations += speculations(layout, encoding.middle, weights)

    def labelled(self, analysis: Analysis) -> Analysis:
        """Adds the document's labels. With no word of its own, a text has neither label."""
        spans = [element.span for element in self._speculations]
        analysis = replace(
            analysis,
            sentences=tuple(
                replace(sentence, speculative=bool(places(spans, sentence.span)))
                for sentence in analysis.sentences
            ),
            speculations=tuple(self._speculations),
        )
        if not self._own_words:
            return replace(analysis, opinion_piece=0.0, flame=0.0)
        terms, scores = self._voice.terms(), np.concatenate(self._scores, axis=1)
        opinion, flame = self._opinion_piece(terms), self._flame(terms, scores)
        # A text that is neither is a report, whose rude words are mostly those of other people.
        logits = hostility.insults(scores) + _EAGERNESS + _IN_REPORTS * min(0, max(opinion, flame))
        return replace(
            analysis,
            opinion_piece=round(sigmoid(opinion), 3),
            flame=round(sigmoid(flame), 3),
            flame_elements=tuple(hostility.flame_elements(analysis.text, self._own_words, logits)),
        )

    def _opinion_piece(self, terms: list[str]) -> float:
        by_states = self._opinion_sum / self._words + float(self._weights["opinion.states"][-1])
        by_style = by_wording(style_bags(terms), self._weights, "opinion")
        signs = opinion_signs(by_states, by_style, self._words)
        return affine(signs, self._weights["opinion.blend"])

    def _flame(self, terms: list[str], scores: Scores) -> float:
        by_words = by_wording(flame_bags(terms), self._weights, "flame")
        signs = [*hostility.flame_signs(scores), by_words]
        return affine(signs, self._weights["flame.blend"])
