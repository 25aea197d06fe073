"""Finds the documents in which a source that a user names may speak."""

from collections.abc import Sequence

from whosays.core.errors import InputError
from whosays.core.scope import Scope
from whosays.core.terms import all_words, folded
from whosays.corpus.corpus import Corpus
from whosays.lexicon.places import BODIES, PLACES, places_in
from whosays.pipeline.mentions import name_key
from whosays.pipeline.names import Name
from whosays.sources import edits
from whosays.sources.resolution import Source
from whosays.store.full_text import near_words

_GLANCE = 15  # documents to read in order to check a name


def spellings(corpus: Corpus, name: str) -> list[str]:
    """The ways in which articles may write a source, or the members of a user's group."""
    names = [name]
    for edit in reversed(edits.recorded(corpus.database)):
        if edit.action not in (edits.COUNTRY, edits.TYPE) and name_key(edit.value) in map(
            name_key, names
        ):
            names.append(edit.name)
    return list(
        dict.fromkeys(phrase for known in names for phrase in _written(known) if all_words(phrase))
    )


def _written(name: str) -> list[str]:
    if name in BODIES:
        return [spelling for spelling, body in BODIES.items() if body == BODIES[name]]
    if personal := Name.of(name).personal:
        return [" ".join(personal), personal[-1]]
    codes = {place.code for _, place in places_in(name)}
    forms = ("names", "demonyms")
    return [
        name,
        *(spelling for spelling, p in PLACES.items() if p.code in codes and p.form in forms),
    ]


def find_source(corpus: Corpus, name: str, documents: Sequence[str] = ()) -> Source:
    chosen = documents or corpus.best(Scope(), spellings(corpus, name), _GLANCE)[0]
    source_index = corpus.source_index(corpus.read(chosen))
    if not source_index.called(name):
        raise unknown_source(corpus, name)
    return source_index.find(name)


def unknown_source(corpus: Corpus, name: str) -> InputError:
    near = [
        word
        for typed in all_words(folded(name))[-2:]
        for word in near_words(corpus.database, typed)
    ]
    return corpus.source_index(corpus.read(corpus.best(Scope(), near, _GLANCE)[0])).unknown(name)
