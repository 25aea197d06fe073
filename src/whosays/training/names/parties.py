"""Fits the regression of `pipeline.party_links`, in two steps.

Tags such as "(R-Ohio)" tell many people's parties. Wherever else such a person is named near a
party, that party is theirs or it is not, which is distant supervision. It knows only
politicians, so labelled links then teach which wordings state a party and which merely go with one.
"""

import csv
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from scipy.sparse import hstack
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from whosays.core.span import Span
from whosays.pipeline.name_tokens import NameTokens
from whosays.pipeline.party_links import PARTIES, SURE, party_links, probability

_NAME = r"([A-Z][a-z]+) ([A-Z][a-z]+(?:[A-Z][a-z]+)?)\b(?! [A-Z])"
_TAGGED = re.compile(r"([A-Z][a-z]+) ([A-Z][A-Za-z]+),? \(? ?([RD]) ?-")
_TITLED = re.compile(
    rf"(Republican|Democratic|GOP) (?:Sen\.|Rep\.|Gov\.|(?:presidential )?nominee) {_NAME}"
)
_MOST_PER_PERSON = 400  # links, so that the wordings of one campaign do not prevail
_AGREED = 0.9  # the share of someone's tags that must give one party
_DISTANT_C, _LEAST_SEEN = 0.3, 3
_READ_WEIGHT = 3
_NEGLIGIBLE = 0.05
_FOLDS = 5


class LabelledLink(NamedTuple):
    features: list[str]
    is_theirs: bool
    was_read: bool = False  # by a labeller
    fold: int = 0


def tagged_parties(texts: Iterable[str]) -> dict[tuple[str, str], str]:
    votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for text in texts:
        for tag in re.finditer(r"[( ][RD] ?-", text):
            for given, surname, letter in _TAGGED.findall(text, tag.start() - 40, tag.end()):
                votes[given, surname]["Republican" if letter == "R" else "Democratic"] += 1
        for party, given, surname in _TITLED.findall(text):
            votes[given, surname][PARTIES[party]] += 1
    return {
        name: party
        for name, own in votes.items()
        for party, count in own.items()
        if count >= _AGREED * own.total()
    }


def distant_links(texts: Mapping[str, str]) -> list[LabelledLink]:
    known, found, seen = tagged_parties(texts.values()), [], Counter[tuple[str, str]]()
    for text in texts.values():
        if sum(map(text.count, ("Republican", "Democrat", "GOP"))) < 3:
            continue
        pairs = re.findall(r"([A-Z][a-z]+) (?=([A-Z]\w+))", text)
        names = [n for n in dict.fromkeys(pairs) if n in known and seen[n] < _MOST_PER_PERSON]
        if not names:
            continue
        tokens = NameTokens(text)
        for name in names:
            for link in party_links(tokens, name):
                seen[name] += 1
                is_theirs = PARTIES[tokens.words[link.at]] == known[name]
                found.append(LabelledLink(link.features, is_theirs))
    return found


def read_links(labels: Path, texts: Mapping[str, str]) -> list[LabelledLink]:
    """Those of an article that is not among `texts` are left out."""
    with labels.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["document"] in texts]
    found = []
    for document, own in groupby(rows, key=itemgetter("document")):
        tokens, fold = NameTokens(texts[document]), zlib.crc32(document.encode()) % _FOLDS
        for row in own:
            name = Span(*map(int, row["name"].split("-"))).words(tokens.text).split()
            wanted = int(row["surname"]), int(row["party"])
            found += [
                LabelledLink(link.features, row["is_theirs"] == "1", row["by"] == "model", fold)
                for link in party_links(tokens, name)
                if (tokens.starts[link.place[-1]], tokens.starts[link.at]) == wanted
            ]
    return found


def fit_party_links(
    distant: Sequence[LabelledLink], labelled: Sequence[LabelledLink]
) -> tuple[dict[str, float], dict[str, float]]:
    """The weights, and their cross-validated figures on the links that were read."""
    prior = _regression(distant, {}, _DISTANT_C, _LEAST_SEEN)
    counts = Counter[str]()
    for fold in range(_FOLDS):
        weights = _regression([one for one in labelled if one.fold != fold], prior)
        for one in labelled:
            if one.fold == fold and one.was_read:
                is_taken = probability(one.features, weights) > SURE
                counts.update(right=is_taken and one.is_theirs, taken=is_taken, all=one.is_theirs)
    return _regression(labelled, prior), {
        "precision": round(100 * counts["right"] / max(1, counts["taken"]), 1),
        "recall": round(100 * counts["right"] / max(1, counts["all"]), 1),
        "labelled": counts["all"],
    }


def _regression(
    examples: Sequence[LabelledLink], prior: Mapping[str, float], c: float = 1, least_seen: int = 1
) -> dict[str, float]:
    """The prior's score is one more feature. Both are linear, so their weights add up."""
    vectorizer = CountVectorizer(analyzer=list, min_df=least_seen)
    rows = vectorizer.fit_transform(one.features for one in examples)
    scores = [[sum(prior.get(name, 0) for name in one.features)] for one in examples]
    model = LogisticRegression(C=c, fit_intercept=False, solver="liblinear", random_state=0)
    model.fit(
        hstack([rows, scores], "csr"),
        [one.is_theirs for one in examples],
        [_READ_WEIGHT if one.was_read else 1 for one in examples],
    )
    *own, trust = model.coef_[0].tolist()
    weights = Counter(dict(zip(vectorizer.get_feature_names_out(), own, strict=True)))
    weights.update({name: trust * weight for name, weight in prior.items()})
    return {name: round(one, 2) for name, one in sorted(weights.items()) if abs(one) >= _NEGLIGIBLE}
