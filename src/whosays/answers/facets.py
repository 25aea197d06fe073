"""The ways in which answers can be filtered and broken down."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from whosays.answers.answer import Answer
from whosays.core.analysis import AGENT_TYPES, ATTITUDES, INTENSITIES, WRITER
from whosays.core.errors import InputError
from whosays.core.scope import UNKNOWN
from whosays.corpus.labels import LABELS, wanted_labels
from whosays.lexicon.parties import party_name
from whosays.lexicon.places import COUNTRIES, country_code
from whosays.pipeline.speakers import ACCOUNT, OWN_WORDS, PARAPHRASE, QUOTATION
from whosays.sources.resolution import Source
from whosays.store.fields import document_values, or_unknown

SOURCE_FACETS: dict[str, Callable[[Source], Iterable[str | None]]] = {
    "country": lambda source: [source.country],
    "region": lambda source: [source.region],
    "source-type": lambda source: [source.type],
    "party": lambda source: [source.party],
    "body": lambda source: [source.speaks_for],
    "group": lambda source: source.groups,
    "source": lambda source: [source.name],
}
_PASSAGE_FACETS: dict[str, Callable[[Answer], Iterable[str | None]]] = {
    "attitude": lambda answer: answer.attitudes,
    "intensity": lambda answer: [answer.intensity],
    "basis": lambda answer: [answer.basis],
}
ANSWER_FACETS = (*SOURCE_FACETS, *_PASSAGE_FACETS, *LABELS)
_CHOICES = {
    "region": sorted({country.region for country in COUNTRIES.values()}),
    "source-type": (WRITER, *AGENT_TYPES),
    "attitude": ATTITUDES,
    "intensity": INTENSITIES,
    "basis": (QUOTATION, PARAPHRASE, ACCOUNT, OWN_WORDS),
}


def values_of(answer: Answer, facet: str) -> list[str]:
    if facet in SOURCE_FACETS:
        return source_values(answer.source, facet)
    if facet in _PASSAGE_FACETS:
        return or_unknown(_PASSAGE_FACETS[facet](answer))
    return [answer.labels[facet]] if facet in LABELS else document_values(answer.document, facet)


def source_values(source: Source, facet: str) -> list[str]:
    return or_unknown(SOURCE_FACETS[facet](source))


def checked(filters: Mapping[str, Sequence[str]], groups: Iterable[str]) -> dict[str, set[str]]:
    """The values that each facet lets through, in lower case. A mistyped one is refused."""
    choices = {**_CHOICES, "group": sorted(set(groups))}
    allowed: dict[str, set[str]] = {facet: set() for facet in filters}
    for facet, values in filters.items():
        for value in values:
            options = [*choices.get(facet, [value]), UNKNOWN]
            code = country_code(value) if facet == "country" and value != UNKNOWN else value
            code = party_name(value) if facet == "party" else code
            if code is None:
                raise InputError(f"{value!r} is not a country; give its name or its ISO code")
            if value.casefold() not in (option.casefold() for option in options):
                raise InputError(f"there is no {facet} {value!r}; use one of: {', '.join(options)}")
            allowed[facet].add(code.casefold())
    return allowed | wanted_labels(filters)


def passes(values: Iterable[str], allowed: set[str]) -> bool:
    return any(value.casefold() in allowed for value in values)
