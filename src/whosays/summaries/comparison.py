"""Scores an automatic summary against the one built from manual annotations."""

from collections import defaultdict

from whosays.core.scores import scores
from whosays.summaries.summary import Opinion, Summary


def agreement(automatic: Summary, manual: Summary) -> dict[str, float]:
    """Opinions match if source and attitude are the same, and the target by name or by place."""

    def same(one: Opinion, other: Opinion) -> bool:
        pairs = [
            (a, b) for a in one.remarks for b in other.remarks if a.document.id == b.document.id
        ]
        aims_alike = one.target == other.target or any(
            a.target_span and b.target_span and a.target_span.overlaps(b.target_span)
            for a, b in pairs
        )
        held_alike = one.chain[-1].name == other.chain[-1].name or any(
            a.frame.holder and b.frame.holder and a.frame.holder.overlaps(b.frame.holder)
            for a, b in pairs
        )
        return bool(pairs) and aims_alike and held_alike and one.attitude == other.attitude

    found, wanted = ([o for o in summary.opinions if o.target] for summary in (automatic, manual))
    by_document = defaultdict(list)
    for place, opinion in enumerate(wanted):
        for name in {remark.document.id for remark in opinion.remarks}:
            by_document[name].append(place)
    matches = {
        (at, place)
        for at, opinion in enumerate(found)
        for name in {remark.document.id for remark in opinion.remarks}
        for place in by_document[name]
        if same(opinion, wanted[place])
    }
    counts = [len({match[side] for match in matches}) for side in (0, 1)]
    return {
        "automatic": len(found),
        "manual": len(wanted),
        **scores(counts[0], len(found), counts[1], len(wanted)),
    }
