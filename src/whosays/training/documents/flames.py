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
from whosays.training.documents.regression import Trained, Wordings, best_cut, figures, regress
from whosays.training.documents.word_network import Lesson, joined, train_network

log = logging.getLogger(__name__)
STEPS = 1200
_FOLDS = (1, 2, 3, 4)
_LONG_MESSAGE, _LONG_COMMENT = 1200, 400
_THINNING = 3  # of the long messages that are no flames, one in so many is encoded
# A message that is no flame may still hold a flame element, so it is weak evidence against one.
_CALM_WORDS = 0.2


@dataclass(frozen=True)
class FlameLessons:
    messages: list[Message]  # the forum's, then those made for training
    encoded: dict[int, Lesson]  # by place in `messages`
    forum_size: int
    comments: list[Lesson]
    news: list[Lesson]


def flame_lessons(
    data: Path, labels: Path, news: list[Lesson], reader: PassageReader
) -> FlameLessons:
    forum = [message for message in hostile_texts.read_messages(data) if message.fifth in _FOLDS]
    messages = forum + made_texts.made_messages(labels, forum)
    log.info("reading %d messages", len(messages))
    encoded = {}
    for place, message in enumerate(messages):
        weight = _THINNING if len(message.text) > _LONG_MESSAGE and not message.flame else 1
        if crc32(message.id.encode()) % weight == 0:
            calm = 0 if message.flame else _CALM_WORDS
            passage = reader.passage(message.text)
            encoded[place] = Lesson(passage, message.flame, weight, element_weight=calm)
    short = [c for c in hostile_texts.read_comments(data, "train") if len(c.text) <= _LONG_COMMENT]
    comments = zip(short, reader.passages([c.text for c in short], "comments"), strict=True)
    marked = [Lesson(p, toxic=c.toxic, element_weight=1) for c, p in comments if p.spans]
    return FlameLessons(
        messages,
        {place: lesson for place, lesson in encoded.items() if lesson.passage.spans},
        len(forum),
        marked,
        [lesson for lesson in news if lesson.passage.spans],
    )


def train_flames(lessons: FlameLessons, steps: int) -> Trained:
    """One network and one wording model for each fold. Their held-out scores fit the blend."""
    folds = np.array([message.fifth or _FOLDS[0] for message in lessons.messages])
    table, by_wording = _wording(lessons, folds)
    networks, signs = [], {}
    for fold in _FOLDS:
        log.info("training flame network %d of %d", fold, len(_FOLDS))
        taught = [lesson for place, lesson in lessons.encoded.items() if folds[place] != fold]
        pools = [(taught, 32), (lessons.comments, 32), (lessons.news, 8)]
        networks.append(train_network(pools, steps, fold))
        alone = joined(networks[-1:])
        for place, lesson in lessons.encoded.items():
            if folds[place] == fold and place < lessons.forum_size:
                states = lesson.passage.states.astype(np.float32)
                scores = hostility.word_scores(states, lesson.passage.words, alone)
                signs[place] = [*hostility.flame_signs(scores), by_wording[place]]
    rows = np.array(list(signs.values()), np.float32)
    is_flame = np.array([lessons.encoded[place].flame for place in signs])
    shares = [lessons.encoded[place].flame_weight for place in signs]
    blend = regress(rows, is_flame, 10, shares)
    blend[-1] -= best_cut(is_flame, rows @ blend[:-1] + blend[-1], shares)
    weights = {**joined(networks), **table, "flame.blend": blend}
    return weights, {"flame": figures(is_flame, rows @ blend[:-1] + blend[-1], shares)}


def _wording(lessons: FlameLessons, folds: NDArray[np.int_]) -> tuple[Weights, Scores]:
    terms = [
        lessons.encoded[place].passage.terms
        if place in lessons.encoded
        else OwnVoice(Outline.of(message.text)).terms()
        for place, message in enumerate(lessons.messages)
    ]
    terms += [lesson.passage.terms for lesson in lessons.news]
    is_flame = np.array([m.flame for m in lessons.messages] + [False] * len(lessons.news))
    folds = np.r_[folds, np.resize(_FOLDS, len(lessons.news))]
    return Wordings([flame_bags(found) for found in terms], 2).cross_fit(
        "flame", is_flame, folds, 3
    )
