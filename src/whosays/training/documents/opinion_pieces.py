"""Trains the head for opinion pieces. Every held-out score is for a site that the fit never saw."""

from random import Random

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold

from whosays.models.scores import Scores
from whosays.pipeline.document_model import opinion_signs
from whosays.pipeline.outline import Outline
from whosays.pipeline.own_voice import OwnVoice
from whosays.pipeline.wording import style_bags
from whosays.training.documents.opinion_articles import GenreArticle, balanced
from whosays.training.documents.passages import Passage, PassageReader
from whosays.training.documents.regression import (
    Trained,
    WordingFeatures,
    figures,
    regress,
    regress_scaled,
)

_EXCERPT = 1500
_ENCODED_A_SITE, _WORDED_A_SITE = 60, 300
_FOLDS = 4
_USUAL_SHARE = 0.25  # of opinion pieces in a newspaper, for which the probability is calibrated


def _excerpt(article: GenreArticle) -> str:
    """Short, so that length says nothing: a letter is as much an opinion as a column."""
    return article.excerpt(_EXCERPT, Random(article.id))


def opinion_examples(
    articles: list[GenreArticle], reader: PassageReader
) -> dict[GenreArticle, Passage]:
    chosen = balanced(articles, _ENCODED_A_SITE)
    passages = reader.passages([_excerpt(article) for article in chosen], "articles")
    return {a: passage for a, passage in zip(chosen, passages, strict=True) if passage.spans}


def train_opinion_pieces(
    articles: list[GenreArticle], encoded: dict[GenreArticle, Passage]
) -> Trained:
    articles = balanced(articles, _WORDED_A_SITE)
    labels, sites = np.array([a.is_opinion for a in articles]), [a.site for a in articles]
    folds = np.zeros(len(articles), int)
    for fold, (_, held) in enumerate(StratifiedGroupKFold(_FOLDS).split(sites, labels, sites)):
        folds[held] = fold
    bags = [style_bags(OwnVoice(Outline.of(_excerpt(a))).terms()) for a in articles]
    table, by_style = WordingFeatures(bags, 10).cross_fit("opinion", labels, folds, 5)

    has_states = np.array([article in encoded for article in articles])
    labels, folds, by_style = labels[has_states], folds[has_states], by_style[has_states]
    passages = [encoded[article] for article in articles if article in encoded]
    means = np.array([_mean_state(passage) for passage in passages], np.float32)
    by_states = np.zeros(len(passages))
    for fold in range(_FOLDS):
        fitted = regress_scaled(means[folds != fold], labels[folds != fold], 0.005)
        by_states[folds == fold] = means[folds == fold] @ fitted[:-1] + fitted[-1]
    lengths = [passage.length for passage in passages]
    rows = np.array([opinion_signs(*s) for s in zip(by_states, by_style, lengths, strict=True)])
    shares = np.where(labels, _USUAL_SHARE / labels.mean(), (1 - _USUAL_SHARE) / (~labels).mean())
    blend = regress(rows, labels, 10, shares)
    weights = {
        "opinion.states": regress_scaled(means, labels, 0.005),
        **table,
        "opinion.blend": blend,
    }
    return weights, {"opinion_piece": figures(labels, rows @ blend[:-1] + blend[-1])}


def _mean_state(passage: Passage) -> Scores:
    """Quoted words count as zeros. The last column is the share of the writer's own."""
    sums = np.r_[passage.states.sum(0, np.float32), len(passage.spans)]
    return np.asarray(sums / passage.length)
