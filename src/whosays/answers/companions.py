"""Names that stand for a subject's name in one collection, as a president's does for a country.

A local paper seldom names its own country, and a follow-up may say only "the dam".
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from whosays.answers.subject import Subject, Term, is_rare_name, names_in
from whosays.core.scope import Scope
from whosays.models.stance_model import StanceModel
from whosays.store.database import Database
from whosays.store.documents import get_documents
from whosays.store.full_text import term_frequencies
from whosays.store.selection import identifiers_of

_CORE, _TRIED = 20, 24  # documents, and names found in them
_FEWEST = 2  # of the core documents that must have a companion
_TOGETHER = 0.3  # of the documents with a companion, the share that must have the name too
_WORTH, _MOST = 0.5, 3.0  # a companion's mention as one of the name, and all of them together
_UNUSUAL = 0.35  # a lighter name is in so many stories that nothing stands for it


def stand_ins(
    database: Database, model: StanceModel, subject: Subject, best: Sequence[int], scope: Scope
) -> dict[Term, dict[int, float]]:
    """For the subject's main name, how often each document is as good as naming it.

    `best` are the keys of the documents that are plainly on the subject, the likeliest first.
    """
    if not subject.names or (name := subject.names[0]).weight < _UNUSUAL:
        return {}
    naming, found = (
        term_frequencies(database, name.forms, Scope()).keys(),
        defaultdict[int, float](float),
    )
    core = [key for key in best if key in naming][:_CORE]
    for word in _rare_names(database, model, core, name.forms):
        everywhere = term_frequencies(database, [word], Scope())
        if len(everywhere.keys() & naming) >= _TOGETHER * len(everywhere):
            here = everywhere if scope == Scope() else term_frequencies(database, [word], scope)
            for key, frequency in here.items():
                found[key] += frequency
    return {name: {key: min(_MOST, _WORTH * n) for key, n in found.items() if key not in naming}}


def _rare_names(
    database: Database, model: StanceModel, keys: Sequence[int], known: Collection[str]
) -> list[str]:
    documents = get_documents(database, identifiers_of(database, keys))
    counts = Counter(word for d in documents for word in sorted(set(names_in(d.text))))
    common = [word for word, count in counts.most_common() if count >= _FEWEST]
    return [word for word in common if word not in known and is_rare_name(word, model)][:_TRIED]
