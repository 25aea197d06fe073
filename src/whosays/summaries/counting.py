"""Chooses the remarks that a profile counts: each story once, judged, and as the user left them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from whosays.core.pair import TargetPair
from whosays.corpus.corpus import Corpus
from whosays.models.attitude_model import AttitudeModel
from whosays.store.index_state import get_indexed
from whosays.store.remarks import HeldRemark, remarks_of
from whosays.store.statements import SpeakerQuery
from whosays.summaries.attitudes import judged, kept_leanings
from whosays.summaries.corrections import RemarkCorrection, corrections_in, ruling

Rulings = dict[tuple[object, ...], RemarkCorrection]  # by the identity of a remark


@dataclass(frozen=True)
class Counted:
    remarks: list[HeldRemark]  # in order of date, the undated first
    rulings: Rulings
    candidates: int
    judged: int


def counted(
    corpus: Corpus,
    model: AttitudeModel,
    query: SpeakerQuery,
    candidates: Sequence[HeldRemark],
    most: int | None,
) -> Counted:
    """If more than `most` are not judged yet, it takes that many, the same ones each time."""
    distinct, every_ruling = once_a_story(candidates), _rulings(corpus, query)
    rulings = {r.identity: every_ruling[r.identity] for r in distinct if r.identity in every_ruling}
    chosen = [one for one in distinct if one.identity not in rulings]
    if most is not None and len(chosen) > most:
        kept = kept_leanings(corpus, model, chosen)
        if sum((one.document, one.pair) not in kept for one in chosen) > most:
            # The hash of a sentence's words is as good as a lot.
            chosen.sort(key=lambda one: one.wording)
            chosen = chosen[:most]
    vouched_for = [
        one._replace(sign=rulings[one.identity].sign)
        for one in distinct
        if one.identity in rulings and rulings[one.identity].sign
    ]
    remarks = [*judged(corpus, model, chosen), *vouched_for]
    remarks.sort(
        key=lambda one: (one.date or "", one.document, TargetPair.from_code(one.pair).target)
    )
    return Counted(remarks, rulings, len(distinct), len(chosen) + len(rulings))


def once_a_story(remarks: Sequence[HeldRemark]) -> list[HeldRemark]:
    """Of the printings of a sentence, the first dated one is kept."""
    in_order = sorted(remarks, key=lambda r: (r.date is None, r.date, r.document, r.pair))
    return list({remark.identity: remark for remark in reversed(in_order)}.values())


def _rulings(corpus: Corpus, query: SpeakerQuery) -> Rulings:
    """A correction holds for every printing of its sentence, even if its own is out of scope."""
    database = corpus.database
    if not (made := corrections_in(database)):
        return {}
    keys = [own.key for own in get_indexed(database, [one.document for one in made]).values()]
    found = [
        (correction, remark.identity)
        for remark in remarks_of(database, replace(query, documents=keys))
        if (correction := ruling(made, remark.document, TargetPair.from_code(remark.pair)))
    ]
    return {identity: one for one, identity in sorted(found, key=lambda own: own[0].number)}
