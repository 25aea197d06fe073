"""Fits what decides whether a document is about a question's subject."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from statistics import mean
from typing import Any

import numpy as np

from whosays.answers.relevance import FEATURES, TermMatches, relevant
from whosays.answers.subject import USUAL_PRESENCE, is_rare_name, names_in, subject_of
from whosays.core.scope import Scope
from whosays.core.terms import stems
from whosays.lexicon.places import COUNTRIES, places_in
from whosays.models.scores import Regression
from whosays.models.stance_model import StanceModel
from whosays.store.database import Database
from whosays.store.selection import identifiers_of, keys_of
from whosays.training.stance.keys import Key, fitted

_PRIOR_QUESTIONS = 1.5  # how many questions' worth of trust the usual presence has
_RECALL = 0.97  # of the answering segments, in the documents that are taken to be on the subject
_OTHERS = 24  # articles from other groups for each question
_IN_PASSING = 2  # mentions at most


def presence(model: StanceModel, keys: Sequence[Key]) -> dict[str, float]:
    """The words of questions that answering articles often lack, such as "justified"."""
    shares, words = defaultdict(list), dict[str, set[str]]()
    for key in (key for key in keys if key.segments):
        for name in key.segments.keys() - words.keys():
            text = f"{key.documents[name].title} {key.documents[name].text}"
            words[name] = {*stems(text), *(place.code for _, place in places_in(text))}
        wordings = (key.question, *key.other_wordings)
        for term in {term.key for one in wordings for term in subject_of(one, model).terms}:
            shares[term].append(mean(term in words[name] for name in key.segments))
    smoothed = {
        term: (sum(own) + _PRIOR_QUESTIONS * USUAL_PRESENCE) / (len(own) + _PRIOR_QUESTIONS)
        for term, own in sorted(shares.items())
        if " " not in term and (term.islower() or term == "US")
    }
    return {t: round(share, 2) for t, share in smoothed.items() if share < USUAL_PRESENCE - 0.15}


def fit(database: Database, model: StanceModel, keys: Sequence[Key]) -> dict[str, Any]:
    """An article with an answer is on the subject. A near miss's articles and others' are not."""
    random, rows, answers = Random(0), [], []
    for key in (key for key in with_swapped_names(keys, model) if key.is_certain):
        question = random.choice([key.question, key.question, *key.other_wordings])
        found = TermMatches(database, subject_of(question, model), Scope())
        features = found.features()
        place = dict(zip(found.keys, range(len(found.keys)), strict=True))
        for name in key.segments or key.documents:
            if (row := place.get(keys_of(database, [name])[0])) is not None:
                rows.append(features[row])
                answers.append(len(key.segments.get(name, ())))
        own = set(keys_of(database, list(key.documents)))
        # The nearest of other groups are often on the same story, so only a few are drawn.
        others = [place[k] for k in found.keys if k not in own]
        others.sort(key=lambda row: -features[row, FEATURES.index("weight_found")])
        for row in random.sample(others[:600], min(_OTHERS, len(others))):
            rows.append(features[row])
            answers.append(0)
    found_fit = fitted(FEATURES, rows, [count > 0 for count in answers])
    logits = np.repeat(Regression.stored(found_fit, FEATURES).logits(rows), answers)
    return found_fit | {"threshold": round(float(np.quantile(logits, 1 - _RECALL)), 2)}


def with_swapped_names(keys: Sequence[Key], model: StanceModel) -> Iterator[Key]:
    """Adds near misses: the question, about a name that its articles mention only in passing."""
    for key in keys:
        yield key
        names = subject_of(key.question, model).names
        # The surname of "Ana Ruiz" cannot be swapped without making nonsense.
        stands_alone = names and not re.search(
            rf" [A-Z]\S* {re.escape(names[0].written)}", key.question
        )
        if key.segments and stands_alone and names[0].country != "US":
            texts = [document.text for document in key.documents.values()]
            counts = [Counter(_others(text, bool(names[0].country), model)) for text in texts]
            passing = [
                name
                for name, _ in sum(counts, Counter[str]()).most_common()
                if max(own[name] for own in counts) <= _IN_PASSING and name not in key.question
            ]
            for name in passing[:1]:
                question = key.question.replace(names[0].written, name)
                yield Key(question, [], key.documents, {}, is_certain=bool(names[0].country))


def _others(text: str, countries: bool, model: StanceModel) -> list[str]:
    if countries:
        return [COUNTRIES[place.code].name for _, place in places_in(text) if place.code != "US"]
    return [word for word in names_in(text) if is_rare_name(word, model)]


def articles_read(database: Database, model: StanceModel, key: Key) -> dict[str, float]:
    """The logits of those of a key's articles that are taken to be on its subject."""
    subject, scope = subject_of(key.question, model), Scope(documents=sorted(key.documents))
    found = relevant(database, model, subject, scope).logits
    return dict(zip(identifiers_of(database, list(found)), found.values(), strict=True))
