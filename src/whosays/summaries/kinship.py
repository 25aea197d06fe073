"""The sources whose attitudes toward the same targets are like a profile's, or opposite."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from whosays.corpus.corpus import Corpus
from whosays.models.attitude_model import AttitudeModel
from whosays.sources.stored_sources import StoredSources
from whosays.store.remarks import HeldRemark, remarks_of, tones_toward
from whosays.store.statements import SpeakerQuery
from whosays.summaries.counting import counted, once_a_story
from whosays.summaries.evidence import CitedRemark, cited

Aim = int | str  # a target, as the store names it
_FEWEST_SHARED, _CLEAR = 3, 0.3
_SHORTLISTED, _TARGETS_EACH, _SENTENCES_EACH = 8, 4, 2


@dataclass(frozen=True)
class Kinship:
    source: str
    agrees_on: list[str]
    differs_on: list[str]
    evidence: list[CitedRemark]

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"evidence": [remark.to_dict() for remark in self.evidence]}


def kinships(
    corpus: Corpus, model: AttitudeModel, query: SpeakerQuery, own: Mapping[Aim, tuple[str, float]]
) -> list[Kinship]:
    """`own` has each target's name and mean sign, the main targets first."""
    stored = StoredSources(corpus.database)
    with corpus.database.snapshot():
        others, candidates = _shortlist(stored, query, list(own))
        sources = stored.numbered(others.sources or ())
    theirs = counted(corpus, model, others, candidates, None)
    passages = cited(stored, theirs.remarks, theirs.rulings)
    by_source: dict[int, dict[Aim, list[HeldRemark]]] = defaultdict(lambda: defaultdict(list))
    for remark in theirs.remarks:
        by_source[remark.source][remark.target].append(remark)
    found = []
    for number, source in sources.items():
        toward = by_source[number]
        likeness = {aim: fmean(r.sign for r in toward[aim]) * own[aim][1] for aim in toward}
        clear = [aim for aim in toward if abs(likeness[aim]) >= _CLEAR]
        if len(clear) >= _FEWEST_SHARED:
            agrees = sorted(own[aim][0] for aim in clear if likeness[aim] > 0)
            differs = sorted(own[aim][0] for aim in clear if likeness[aim] < 0)
            evidence = [passages[remark] for aim in clear for remark in toward[aim]]
            found.append(Kinship(source.name, agrees, differs, evidence))
    return sorted(found, key=lambda k: (-abs(len(k.agrees_on) - len(k.differs_on)), k.source))


def _shortlist(
    stored: StoredSources, query: SpeakerQuery, targets: Sequence[Aim]
) -> tuple[SpeakerQuery, list[HeldRemark]]:
    """The latest remarks of those who speak of most of the targets, few enough to judge now."""
    shared, members = defaultdict(list), set(query.sources or ())
    for source, aim, _ in tones_toward(stored.database, query.documents, targets):
        if source not in members:
            shared[source].append(aim)
    enough = [source for source in shared if len(shared[source]) >= _FEWEST_SHARED]
    likely = sorted(enough, key=lambda source: (-len(shared[source]), source))[:_SHORTLISTED]
    others, latest = replace(query, sources=likely, fields={}), defaultdict(list)
    for remark in once_a_story(remarks_of(stored.database, others, targets)):
        if not remark.reporter:
            latest[remark.source, remark.target].append(remark)
    return others, [
        remark
        for source in likely
        for aim in sorted(shared[source], key=targets.index)[:_TARGETS_EACH]
        for remark in latest[source, aim][:_SENTENCES_EACH]
    ]
