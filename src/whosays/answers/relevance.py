"""Which documents are about a question's subject, from the full-text index alone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from heapq import nlargest
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from whosays.answers.companions import stand_ins
from whosays.answers.subject import Subject, Term
from whosays.core.scope import Scope
from whosays.models.scores import Regression
from whosays.models.stance_model import StanceModel
from whosays.store import full_text
from whosays.store.database import Database
from whosays.store.selection import dates_and_outlets

FEATURES = (
    "has_names",
    "first_name",
    "first_name_present",
    "names",
    "names_present",
    "words",
    "words_present",
    "first_word",
    "words_alone",
    "terms",
    "terms_present",
    "weight_missing",
    "weight_found",
    "together",
)
_NEAR = 12  # words between two terms that stand together
_PAIRED = 3  # of the weightiest terms
_YEARS_AROUND = 1
# Where a collection has much on a subject, thousands of documents share a word or two with it.
# So one whose logit is far below the yardstick is left out.
_FAR_BELOW = 5.0
Frequencies = Mapping[Term, dict[int, float]]


def yardstick(scores: Iterable[float]) -> float:
    """The tenth best score, which no single odd document can set."""
    return min(nlargest(10, scores), default=0)


class TermMatches:
    """The documents that have any of a subject's terms."""

    def __init__(self, database: Database, subject: Subject, scope: Scope) -> None:
        self._subject, terms = subject, subject.terms
        self._counts = {t: full_text.term_frequencies(database, t.forms, scope) for t in terms}
        self.keys = sorted(set[int]().union(*self._counts.values()))
        heaviest = sorted(terms, key=lambda term: -term.weight)[:_PAIRED]
        near = [
            np.isin(self.keys, full_text.near(database, one.forms, other.forms, _NEAR))
            for one, other in combinations(heaviest, 2)
        ]
        self._together = np.mean(near, 0) if near else np.ones(len(self.keys))

    def features(self, more: Frequencies | None = None) -> NDArray[np.float64]:
        """A row of FEATURES for each key. `more` adds to how often documents have a term."""
        frequencies = np.zeros((len(self.keys), len(self._counts)))
        for column, (term, own) in enumerate(self._counts.items()):
            counts = own | (more or {}).get(term, {})
            frequencies[:, column] = [counts.get(key, 0) for key in self.keys]
        return _features(self._subject, frequencies, self._together)

    def passing(self, model: Regression, more: Frequencies | None = None) -> dict[int, float]:
        """The logits of those that are on the subject."""
        logits = model.logits(self.features(more)).tolist()
        needed = max(model.threshold, yardstick(logits) - _FAR_BELOW)
        return {key: logit for key, logit in zip(self.keys, logits, strict=True) if logit >= needed}


@dataclass(frozen=True)
class Absences:
    """What a subject has and the documents lack."""

    names: list[Term]  # that no document of the scope has
    misspelt: dict[str, str]  # each word, and the articles' word that is spelled like it
    notes: list[str]


@dataclass(frozen=True)
class Relevant:
    logits: dict[int, float]  # by key, for the documents on the subject
    notes: list[str]  # on what the subject has and the documents lack
    misspelt: dict[str, str]


def relevant(database: Database, model: StanceModel, subject: Subject, scope: Scope) -> Relevant:
    absent = absences(database, subject, scope)
    notes = list(absent.notes)
    if absent.names:
        return Relevant({}, notes, absent.misspelt)
    regression = Regression.stored(model.settings["relevance"], FEATURES)
    found = TermMatches(database, subject, scope)
    kept = found.passing(regression)
    best = sorted(kept, key=lambda key: -kept[key])
    if others := stand_ins(database, model, subject, best, scope):
        kept = found.passing(regression, others)
    if kept and subject.years:
        timely = _of_the_time(database, subject.years, list(kept), scope)
        years = " or ".join(map(str, subject.years))
        if not timely:
            notes.append(f"No article on this subject is from about {years}, or mentions it.")
        elif len(timely) < len(kept):
            notes.append(f"Left out for not being about {years}: {len(kept) - len(timely):,}.")
        kept = {key: kept[key] for key in timely}
    return Relevant(kept, notes, absent.misspelt)


def absences(database: Database, subject: Subject, scope: Scope) -> Absences:
    missing, misspelt, notes = [], {}, []
    for term in subject.terms:
        if not full_text.has_any(database, term.forms, scope):
            is_a_slip = not term.is_known and not full_text.has_any(database, term.forms, Scope())
            if meant := is_a_slip and full_text.spelled_like(database, term.written):
                misspelt[term.written] = meant
                notes.append(f'No article has "{term.written}". Did you mean "{meant}"?')
            elif term.is_needed:
                where = "" if scope == Scope() else " in scope"
                notes.append(f"No article{where} mentions {term.written}.")
            missing += [term] * term.is_needed
    return Absences(missing, misspelt, notes)


def _features(
    subject: Subject, frequencies: NDArray[np.float64], together: NDArray[np.float64]
) -> NDArray[np.float64]:
    """None depends on how common a term is in the collection, which may be all on one subject."""
    weights = np.array([term.weight for term in subject.terms])
    # It saturates later than BM25, to tell an article's subject from a passing mention.
    dwelt_on, present = frequencies / (frequencies + 2), frequencies > 0
    names, words = slice(len(subject.names)), slice(len(subject.names), None)
    first_name, first_word = slice(min(1, names.stop)), slice(names.stop, names.stop + 1)

    def mean(values: NDArray[np.generic], part: slice) -> NDArray[np.float64]:
        return np.asarray(values[:, part] @ weights[part] / (weights[part].sum() or 1))

    columns = (
        np.full(len(frequencies), bool(subject.names)),
        mean(dwelt_on, first_name),
        mean(present, first_name),
        mean(dwelt_on, names),
        mean(present, names),
        mean(dwelt_on, words),
        mean(present, words),
        mean(dwelt_on, first_word),
        mean(dwelt_on, words) * (not subject.names),
        mean(dwelt_on, slice(None)),
        mean(present, slice(None)),
        ~present @ weights,
        dwelt_on @ weights,
        together,
    )
    return np.stack(columns, axis=1)


def _of_the_time(
    database: Database, years: tuple[int, ...], keys: list[int], scope: Scope
) -> list[int]:
    """Those that are dated then or name the year. If any is, the undated ones may be too."""
    naming = full_text.term_frequencies(database, [str(year) for year in years], scope)
    dated = {key: int(date[:4]) for key, _, date, _ in dates_and_outlets(database, keys) if date}
    timely = [
        key
        for key in keys
        if key in naming
        or (key in dated and any(abs(dated[key] - year) <= _YEARS_AROUND for year in years))
    ]
    return timely and sorted({*timely, *(key for key in keys if key not in dated)})
