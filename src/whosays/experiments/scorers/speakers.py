"""Scores statements, as JSON, against a key of who speaks in each article and who that is."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from whosays.core.scores import f1
from whosays.core.span import Span
from whosays.experiments.keys import Json, read_key_lines
from whosays.experiments.scorers.figures import Figures, percent, telling_words

_MEASURES = ("speaker", "name", "type", "country", "no_wrong_country", "party")
_FIELDS = ("type", "country", "party")
_SUFFIXES = ("jr", "sr", "iii")
_LONGEST_NAME = 4  # words; a longer one has a title or a role in it
_COMPARED = 8  # letters of a field, so that Democrat and Democratic are one party


class KeyedSpeaker(NamedTuple):
    name: str
    is_person: bool
    fields: dict[str, str | None]
    sentences: list[Span]  # that this speaker alone speaks


def read_speakers(path: Path) -> dict[str, list[KeyedSpeaker]]:
    """The key's speakers, by document."""

    def speaker(row: Json) -> KeyedSpeaker:
        fields, sentences = {f: row[f] for f in _FIELDS}, [Span(*s) for s in row["sentences"]]
        return KeyedSpeaker(row["name"], row["person"], fields, sentences)

    def article(row: Json) -> tuple[str, list[KeyedSpeaker]]:
        return row["document"], list(map(speaker, row["speakers"]))

    needs = (
        '"document" and "speakers", each with "name", "person", "type", "country", "party" '
        'and "sentences"'
    )
    return dict(read_key_lines(path, article, needs))


def score_speakers(
    statements: Iterable[Json], key: Mapping[str, Sequence[KeyedSpeaker]]
) -> Figures:
    said = defaultdict(list)
    for row in statements:
        said[row["document"]].append((Span(row["start"], row["end"]), row["source"]))
    hits: dict[str, list[bool]] = {name: [] for name in _MEASURES}
    links: list[tuple[str, str]] = []
    for document, speakers in key.items():
        for speaker in speakers:
            given = [_source_of(sentence, said[document]) for sentence in speaker.sentences]
            right = [source for source in given if source and _is_them(speaker, source)]
            hits["speaker"] += [source in right for source in given]
            links += [(speaker.name, source["id"]) for source in right]
            for name, is_right in _described(speaker, right[0]) if right else ():
                hits[name].append(is_right)
    return {name: percent(own) for name, own in hits.items()} | {"linking": _b_cubed(links)}


def _source_of(sentence: Span, said: Sequence[tuple[Span, Json]]) -> Json | None:
    """The source of the statement that overlaps the sentence most."""
    touching = [pair for pair in said if pair[0].shared(sentence)]
    return max(touching, key=lambda pair: pair[0].shared(sentence))[1] if touching else None


def _name_words(name: str) -> list[str]:
    in_ascii = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return [word for word in re.findall("[a-z]{2,}", in_ascii.lower()) if word not in _SUFFIXES]


def _is_them(speaker: KeyedSpeaker, source: Json) -> bool:
    if speaker.is_person:
        keyed, given = _name_words(speaker.name), _name_words(source["name"])
        return keyed[-1] in given or given == keyed[:1]
    if speaker.fields["type"] == "government" and source["name"].endswith(" government"):
        return bool(source["country"] == speaker.fields["country"])  # as for "Downing Street"
    initials = "".join(word[0] for word in speaker.name.split() if word[0].isupper()).lower()
    return not telling_words(source["name"]).isdisjoint({initials, *telling_words(speaker.name)})


def _described(speaker: KeyedSpeaker, source: Json) -> Iterator[tuple[str, bool]]:
    """For each thing that the key knows of the speaker, whether the source has it right."""
    if speaker.is_person:
        keyed, given = _name_words(speaker.name), _name_words(source["name"])
        yield "name", keyed[0] in given and keyed[-1] in given and len(given) <= _LONGEST_NAME
    for field, value in speaker.fields.items():
        if value:
            yield field, (source[field] or "").startswith(value[:_COMPARED])
    if country := speaker.fields["country"]:
        yield "no_wrong_country", source["country"] in (None, country)


def _b_cubed(links: Sequence[tuple[str, str]]) -> float | None:
    """F1 of the clusters that the sources' ids make, against those of the key's names."""
    if not links:
        return None
    both, (names, ids) = Counter(links), map(Counter, zip(*links, strict=True))
    precision = fmean(both[link] / ids[link[1]] for link in links)
    recall = fmean(both[link] / names[link[0]] for link in links)
    return 100 * f1(precision, recall)
