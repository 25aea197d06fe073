"""Finds the sources that a user names, and the documents in which they speak."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from whosays.core.analysis import AGENT_TYPES, WRITER
from whosays.core.errors import InputError
from whosays.core.mention import name_key
from whosays.core.scope import UNKNOWN, Scope
from whosays.core.terms import all_words
from whosays.corpus.corpus import Corpus
from whosays.lexicon.parties import party_name
from whosays.lexicon.places import BODIES, COUNTRIES, PLACES, country_code, places_in
from whosays.pipeline.names import Name
from whosays.sources import edits
from whosays.sources.matching import members_of, named_sources
from whosays.sources.resolution import Source
from whosays.sources.stored_sources import StoredSources
from whosays.store import selection, statements
from whosays.store.index_state import indexed_keys
from whosays.store.statements import SpeakerQuery

# The fields of a scope's `where` that are about the speaker, and not the document.
SPEAKER_FIELDS = ("source", "country", "region", "source-type", "party", "body", "group")
Filters = Mapping[str, Sequence[str]]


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
    where, documents = scope.where, of_documents(scope)
    keys = None if documents == Scope() else sorted(indexed_keys(stored.database, documents))
    named = [named_sources(stored, where["source"])] if "source" in where else []
    fields = {}
    if "country" in where or "region" in where:
        fields["country"] = _countries(where)
    if "source-type" in where:
        fields["type"] = _chosen("source-type", where, (WRITER, *AGENT_TYPES))
    if "body" in where:
        wanted = set(map(name_key, where["body"]))
        bodies = [*statements.field_values(stored.database, "speaks_for"), UNKNOWN]
        fields["speaks_for"] = [_blank(body) for body in bodies if name_key(body) in wanted]
    if "party" in where:
        wanted = {name_key(party_name(party)) for party in where["party"]}
        parties = [*statements.field_values(stored.database, "party"), UNKNOWN]
        fields["party"] = [_blank(party) for party in parties if name_key(party) in wanted]
    if "group" in where:
        made = [e.value for e in edits.recorded(stored.database) if e.action == edits.GROUP]
        groups = _chosen("group", where, sorted(set(made)))
        if "" in groups:
            fields["own_groups"] = ["", *statements.group_lists(stored.database, groups)]
        else:
            named.append({source for group in groups for source in members_of(stored, group)})
    numbers = sorted(map(stored.number, set.intersection(*named))) if named else None
    return SpeakerQuery(keys, numbers, fields)


def _countries(where: Filters) -> list[str]:
    allowed = []
    if "country" in where:
        codes = {
            value: "" if value == UNKNOWN else country_code(value) for value in where["country"]
        }
        for value in (value for value, code in codes.items() if code is None):
            raise InputError(f"{value!r} is not a country; give its name or its ISO code")
        allowed.append({code or "" for code in codes.values()})
    if "region" in where:
        regions = _chosen("region", where, sorted({c.region for c in COUNTRIES.values()}))
        inside = {country.code for country in COUNTRIES.values() if country.region in regions}
        allowed.append(inside | {""}.intersection(regions))
    return sorted(set.intersection(*allowed))


def _chosen(field: str, where: Filters, choices: Sequence[str]) -> list[str]:
    options = {choice.casefold(): choice for choice in (*choices, UNKNOWN)}
    for value in (value for value in where[field] if value.casefold() not in options):
        raise InputError(
            f"there is no {field} {value!r}; use one of: {', '.join(options.values())}"
        )
    return [_blank(options[value.casefold()]) for value in where[field]]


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
