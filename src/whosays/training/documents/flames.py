"""Trains the heads for flames and flame elements."""

import logging
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from whosays.models.scores import Scores
from whosays.pipeline import hostility
from whosays.pipeline.linear import Weights
from whosays.pipeline.outline import Outline
from whosays.pipeline.own_voice import OwnVoice
from whosays.pipeline.wording import flame_bags
from whosays.training.documents import hostile_texts, made_texts
from whosays.training.documents.hostile_texts import Message
from whosays.training.documents.passages import PassageReader
from whosays.training.documents.regression import (
    Trained,
    WordingFeatures,
    best_threshold,
    figures,
    regress,
)
from whosays.training.documents.word_network import WordExample, joined, train_network

log = logging.getLogger(__name__)
STEPS = 1200
_FOLDS = (1, 2, 3, 4)
_LONG_MESSAGE, _LONG_COMMENT = 1200, 400
_THINNING = 3  # of the long messages that are no flames, one in so many is encoded
# A message that is no flame may still hold a flame element, so it is weak evidence against one.
_CALM_WORDS = 0.2


@dataclass(frozen=True)
class FlameExamples:
    messages: list[Message]  # the forum's, then those made for training
    encoded: dict[int, WordExample]  # by place in `messages`
    forum_size: int
    comments: list[WordExample]
    news: list[WordExample]


def flame_examples(
    data: Path, labels: Path, news: list[WordExample], reader: PassageReader
) -> FlameExamples:
    forum = [message for message in hostile_texts.read_messages(data) if message.fifth in _FOLDS]
    messages = forum + made_texts.made_messages(labels, forum)
    log.info("reading %d messages", len(messages))
    encoded = {}
    for place, message in enumerate(messages):
        weight = _THINNING if len(message.text) > _LONG_MESSAGE and not message.flame else 1
        if crc32(message.id.encode()) % weight == 0:
            calm = 0 if message.flame else _CALM_WORDS
            passage = reader.passage(message.text)
            encoded[place] = WordExample(passage, message.flame, weight, element_weight=calm)
    short = [c for c in hostile_texts.read_comments(data, "train") if len(c.text) <= _LONG_COMMENT]
    comments = zip(short, reader.passages([c.text for c in short], "comments"), strict=True)
    marked = [WordExample(p, toxic=c.toxic, element_weight=1) for c, p in comments if p.spans]
    return FlameExamples(
        messages,
        {place: example for place, example in encoded.items() if example.passage.spans},
        len(forum),
        marked,
        [example for example in news if example.passage.spans],
    )


def train_flames(examples: FlameExamples, steps: int) -> Trained:
    """One network and one wording model for each fold. Their held-out scores fit the blend."""
    folds = np.array([message.fifth or _FOLDS[0] for message in examples.messages])
    table, by_wording = _wording(examples, folds)
    networks, signs = [], {}
    for fold in _FOLDS:
        log.info("training flame network %d of %d", fold, len(_FOLDS))
        training = [example for place, example in examples.encoded.items() if folds[place] != fold]
        pools = [(training, 32), (examples.comments, 32), (examples.news, 8)]
        networks.append(train_network(pools, steps, fold))
        alone = joined(networks[-1:])
        for place, example in examples.encoded.items():
            if folds[place] == fold and place < examples.forum_size:
                states = example.passage.states.astype(np.float32)
                scores = hostility.word_scores(states, example.passage.words, alone)
                signs[place] = [*hostility.flame_signs(scores), by_wording[place]]
    rows = np.array(list(signs.values()), np.float32)
    is_flame = np.array([examples.encoded[place].flame for place in signs])
    shares = [examples.encoded[place].flame_weight for place in signs]
    blend = regress(rows, is_flame, 10, shares)
    blend[-1] -= best_threshold(is_flame, rows @ blend[:-1] + blend[-1], shares)
    weights = {**joined(networks), **table, "flame.blend": blend}
    return weights, {"flame": figures(is_flame, rows @ blend[:-1] + blend[-1], shares)}


def _wording(examples: FlameExamples, folds: NDArray[np.int_]) -> tuple[Weights, Scores]:
    terms = [
        examples.encoded[place].passage.terms
        if place in examples.encoded
        else OwnVoice(Outline.of(message.text)).terms()
        for place, message in enumerate(examples.messages)
    ]
    terms += [example.passage.terms for example in examples.news]
    is_flame = np.array([m.flame for m in examples.messages] + [False] * len(examples.news))
    folds = np.r_[folds, np.resize(_FOLDS, len(examples.news))]
    return WordingFeatures([flame_bags(found) for found in terms], 2).cross_fit(
        "flame", is_flame, folds, 3
    )
