"""Flames and flame elements, from what a few small networks say of each word."""

from collections.abc import Sequence

import numpy as np

from whosays.core.analysis import Element
from whosays.core.span import Span
from whosays.models.scores import Scores
from whosays.pipeline.linear import Weights
from whosays.pipeline.wording import keys, spelling_keys

# A network's outputs for a word. A text is a flame by its worst ATTACK and its average TONE.
# A word is a flame element by its own INSULT and the text's average SETTING.
ATTACK, TONE, INSULT, SETTING = range(4)
OUTPUTS = 4
SPELLINGS = 2**18  # the rows that the keys of all spellings share
FULL_LENGTH = 300  # words; a longer text does not make its tone any surer


def word_scores(states: Scores, words: Sequence[str], weights: Weights) -> Scores:
    """The words' scores, by network, word and output."""
    hidden = np.maximum(0, states @ weights["words.hidden"] + weights["words.hidden_bias"])
    scores: Scores = hidden @ weights["words.output"] + weights["words.output_bias"]
    spellings = [spelling_keys(word) for word in words]
    owners = np.repeat(np.arange(len(words)), [len(found) for found in spellings])
    values = weights["words.spelling"][np.concatenate([keys([]), *spellings]) % SPELLINGS]
    scores[:, :, INSULT] += np.bincount(owners, values, len(words))
    return scores


def insults(scores: Scores) -> Scores:
    """Each word's log-odds of being in a flame element."""
    return np.asarray(scores[:, :, INSULT].mean(0) + scores[:, :, SETTING].mean())


def flame_signs(scores: Scores) -> list[float]:
    """The networks' verdict, the worst word, and the length."""
    count = scores.shape[1]
    length = min(count, FULL_LENGTH)
    worst = np.logaddexp.reduce(scores[:, :, ATTACK], axis=1).mean() - np.log(count) / 2
    tone = scores[:, :, TONE].mean() * np.sqrt(length)
    return [float(worst + tone), float(insults(scores).max()), float(np.log(length))]


def flame_elements(text: str, words: Sequence[Span], logits: Scores) -> list[Element]:
    """Runs of likely words, with only a space, a hyphen or the stars of "f**k" between."""
    found: list[Element] = []
    for index in np.flatnonzero(logits >= 0).tolist():
        span, probability = words[index], round(float(1 / (1 + np.exp(-logits[index]))), 3)
        if not any(map(str.isalnum, span.of(text))):
            continue
        if found and not text[found[-1].span.end : span.start].strip(" -*'’"):
            last = found.pop()
            span, probability = Span(last.span.start, span.end), max(probability, last.confidence)
        found.append(Element(span, probability))
    return found
