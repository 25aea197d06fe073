"""Finds the sources that a user names, and the documents in which they speak."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from whosays.core.mention import name_key
from whosays.core.scope import UNKNOWN, Scope
from whosays.core.terms import all_words
from whosays.corpus.corpus import Corpus
from whosays.corpus.filter_values import speaker_values
from whosays.lexicon.places import BODIES, COUNTRIES, PLACES, places_in
from whosays.pipeline.names import Name
from whosays.sources.matching import members_of, named_sources
from whosays.sources.resolution import Source
from whosays.sources.stored_sources import StoredSources
from whosays.store import selection, statements
from whosays.store.index_state import indexed_keys
from whosays.store.statements import SpeakerQuery

# The fields of a scope's `where` that are about the speaker, and not the document.
SPEAKER_FIELDS = ("source", "country", "region", "source-type", "party", "body", "group")


def known_sources(corpus: Corpus, phrase: str) -> list[Source]:
    """The speakers in the analyzed documents that a phrase names, or that are in a group of
    that name. It takes a few steps in an index, and reads no document."""
    stored = corpus.sources()
    found = [*filter(stored.speaks, stored.called(phrase))] or members_of(stored, phrase)
    return sorted(found, key=lambda source: source.id)


def documents_with_speaker(corpus: Corpus, scope: Scope) -> list[str]:
    """The analyzed documents of a scope in which someone speaks who fits its SPEAKER_FIELDS."""
    stored = corpus.sources()
    with corpus.database.snapshot():
        keys = statements.keys_spoken_in(corpus.database, speaker_query(stored, scope))
        return selection.identifiers_of(corpus.database, sorted(keys))


def of_documents(scope: Scope) -> Scope:
    """The scope without its conditions on the speaker."""
    return replace(scope, where={k: v for k, v in scope.where.items() if k not in SPEAKER_FIELDS})


def speaker_query(stored: StoredSources, scope: Scope) -> SpeakerQuery:
    """A mistyped name, country, region, type or group is refused."""
    documents = of_documents(scope)
    where = {
        field: speaker_values(stored.database, field, values)
        for field, values in scope.where.items()
        if field in SPEAKER_FIELDS
    }
    keys = None if documents == Scope() else sorted(indexed_keys(stored.database, documents))
    named = [named_sources(stored, where["source"])] if "source" in where else []
    fields = {}
    if "country" in where or "region" in where:
        fields["country"] = _countries(where)
    if "source-type" in where:
        fields["type"] = list(map(_blank, where["source-type"]))
    if "body" in where:
        wanted = set(map(name_key, where["body"]))
        bodies = [*statements.field_values(stored.database, "speaks_for"), UNKNOWN]
        fields["speaks_for"] = [_blank(body) for body in bodies if name_key(body) in wanted]
    if "party" in where:
        wanted = set(map(name_key, where["party"]))
        parties = [*statements.field_values(stored.database, "party"), UNKNOWN]
        fields["party"] = [_blank(party) for party in parties if name_key(party) in wanted]
    if "group" in where:
        groups = list(map(_blank, where["group"]))
        if "" in groups:
            fields["own_groups"] = ["", *statements.group_lists(stored.database, groups)]
        else:
            named.append({source for group in groups for source in members_of(stored, group)})
    numbers = sorted(map(stored.number, set.intersection(*named))) if named else None
    return SpeakerQuery(keys, numbers, fields)


def _countries(where: Mapping[str, Sequence[str]]) -> list[str]:
    allowed = []
    if "country" in where:
        allowed.append(set(map(_blank, where["country"])))
    if "region" in where:
        regions = set(map(_blank, where["region"]))
        inside = {country.code for country in COUNTRIES.values() if country.region in regions}
        allowed.append(inside | {""}.intersection(regions))
    return sorted(set.intersection(*allowed))


def _blank(value: str) -> str:
    return "" if value == UNKNOWN else value


def spellings(corpus: Corpus, name: str) -> list[str]:
    """The ways in which articles may write a source, or the members of a user's group."""
    known = known_sources(corpus, name)
    names = [name, *(own for source in known for own in (source.name, *source.aliases))]
    return list(
        dict.fromkeys(phrase for own in names for phrase in _written(own) if all_words(phrase))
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
