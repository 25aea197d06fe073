from random import Random

import pytest

from whosays import InputError

FAIR = "Was the election in Marovia fair?"


def judged(collection, verdict):
    audit = collection.audit(collection.ask(FAIR))
    for passage in audit.pending:
        audit.judge(passage, verdict(passage))
    return audit


def as_the_model(passage):
    return passage.answer if passage.is_counted else "neither"


def test_an_audit_mixes_accepted_and_rejected_and_gives_nothing_until_done(sample):
    audit = sample.audit(sample.ask(FAIR))
    assert {p.found_as for p in audit.sample} >= {"yes", "no", "lead", "near miss"}
    assert 20 <= len(audit.sample) <= 31
    assert [p.key for p in audit.sample] == [p.key for p in sample.audit(sample.ask(FAIR)).sample]
    audit.judge(audit.pending[0], "yes")
    assert audit.estimate() is None
    with pytest.raises(InputError, match="not in the sample"):
        audit.judge(next(p for p in audit.reply.weighed if p not in audit.sample), "yes")


def test_the_range_nearly_always_holds_the_truth_and_closes_on_it(sample):
    reply, held, widths = sample.ask(FAIR), [], []

    def estimated(rounds, truths):
        audit = sample.audit(reply, rounds)
        for passage in audit.sample:
            audit.judge(passage, truths[passage.key])
        sides = audit.estimate()
        for side in ("yes", "no"):
            low, high = sides[side].true_sources
            held.append(
                low <= len({p.source for p in reply.weighed if truths[p.key] == side}) <= high
            )
            widths.append(high - low)

    for random in map(Random, range(30)):
        right = {p.key: random.random() < (0.75 if p.is_counted else 0.2) for p in reply.weighed}
        truths = {p.key: p.answer if right[p.key] else "neither" for p in reply.weighed}
        estimated(1, truths)
    assert sum(held) >= 0.9 * len(held) and 0 < min(widths) <= max(widths) < 25
    estimated(50, truths)
    assert held[-2:] == [True, True] and widths[-2:] == [0, 0]


def test_mending_the_mistakes_found_does_not_flatter_the_rest(sample):
    audit = judged(sample, lambda p: "neither" if p.answer == "yes" else as_the_model(p))
    for passage in audit.sample:
        if passage.found_as == "yes":
            sample.correct(FAIR).drop(passage)
    yes = sample.audit(sample.ask(FAIR)).estimate()["yes"]
    assert yes.passages > 5 and yes.passages_right[1] < yes.passages / 2


def test_a_brief_stays_as_it_was_and_a_rerun_names_what_changed(sample):
    judged(sample, as_the_model)
    reply = sample.ask(FAIR)
    frozen = sample.briefs.freeze("March", reply)
    assert "True number of sources" in frozen.to_html()
    assert sample.briefs.rerun("March").unchanged
    flipped, dropped = reply.answers[:2]
    sample.correct(FAIR).flip(flipped)
    sample.correct(FAIR).drop(dropped)
    late = (
        'Observer Noor Quill said the election in Marovia was rigged. "It was not fair," she said.'
    )
    sample.add_records([{"id": "late", "text": late}])

    changes = sample.briefs.rerun("March")
    assert [pair["after"]["key"] for pair in changes.altered] == [flipped.key]
    assert dropped.key in [passage["key"] for passage in changes.lost]
    assert "late" in [passage["document"] for passage in changes.gained]
    assert [document["id"] for document in changes.documents_gained] == ["late"]
    assert len(changes.corrections_made) == 2 and not changes.models
    assert sample.briefs.rerun("March", same_documents=True).gained == []
    assert sample.briefs.get("March") == frozen
    with pytest.raises(InputError, match="frozen already"):
        sample.briefs.freeze(" March ", reply)


def test_a_rerun_names_a_changed_model(sample):
    reply = sample.ask(FAIR)
    today, reply.models["stance"] = reply.models["stance"], "older"
    sample.briefs.freeze("March", reply)
    assert sample.briefs.rerun("March").models == {"stance": ["older", today]}


def test_briefs_on_the_command_line(sample, run, tmp_path):
    reply = sample.ask(FAIR)
    sample.briefs.freeze("March", reply)
    sample.correct(FAIR).flip(reply.answers[0])
    assert FAIR in run("briefs")
    assert "Corrections made since: 1." in run("briefs", "rerun", "March")
    run("briefs", "show", "March", "--html", "march.html")
    assert "Frozen as “March”" in (tmp_path / "march.html").read_text("utf-8")
