from random import Random

import pytest
from click.testing import CliRunner

from whosays import InputError
from whosays.answers.review.changes import changes as changes_between
from whosays.cli.main import cli

FAIR = "Was the election in Marovia fair?"


def judged(collection, verdict):
    audit = collection.audit(collection.ask(FAIR))
    for passage in audit.pending:
        audit.judge(passage, verdict(passage))
    return audit


def words(passage):
    return *passage.text.split(), passage.source


def as_the_model(passage):
    return passage.answer if passage.is_counted else "neither"


def true_positions(reply, truths):
    """A source is on both sides if a third of what it says is on the weaker."""
    for source in {p.source for p in reply.weighed}:
        own = {(p.story, p.words): truths[p.key] for p in reply.weighed if p.source == source}
        yes, no, both = map(list(own.values()).count, ("yes", "no", "both"))
        if 3 * (min(yes, no) + both / 2) < yes + no + both:
            yield "yes" if yes > no else "no"


def test_an_audit_mixes_accepted_and_rejected_and_gives_nothing_until_done(sample):
    audit = sample.audit(sample.ask(FAIR))
    kinds = {p.found_as for p in audit.sample}
    assert kinds == {p.found_as for p in audit.reply.weighed} and kinds >= {"yes", "no"}
    assert not all(p.is_counted for p in audit.sample) and 16 < len(audit.sample) <= 31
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
            held.append(low <= list(true_positions(reply, truths)).count(side) <= high)
            widths.append(high - low)

    for random in map(Random, range(30)):
        right = {words(p): random.random() < (0.75 if p.is_counted else 0.2) for p in reply.weighed}
        true = {words(p): p.answer if right[words(p)] else "neither" for p in reply.weighed}
        truths = {p.key: true[words(p)] for p in reply.weighed}
        estimated(1, truths)
    assert sum(held) >= 0.9 * len(held) and min(widths) > 0
    assert max(widths) < len({p.source for p in reply.weighed}) / 2
    estimated(50, truths)
    assert held[-2:] == [True, True] and widths[-2:] == [0, 0]


def test_mending_the_mistakes_found_does_not_flatter_the_rest(sample):
    audit = judged(sample, lambda p: "neither" if p.answer == "yes" else as_the_model(p))
    for passage in audit.sample:
        if passage.found_as == "yes":
            sample.correct(FAIR).drop(passage)
    yes = sample.audit(sample.ask(FAIR)).estimate()["yes"]
    assert yes.passages_right[1] <= yes.passages / 2 and (yes.judged, yes.right) == (8, 0)


def test_a_passage_is_judged_once_however_often_it_was_printed_and_not_if_corrected(holding):
    wire = (
        "Ana Ruiz said the election in Marovia was free and fair.\n\n"
        "Ben Cole said the election in Marovia was rigged and not fair."
    )
    collection = holding(*({"text": wire, "outlet": outlet} for outlet in "ABC"))
    first, second = collection.audit(collection.ask(FAIR)).sample
    collection.correct(FAIR).drop(first)
    assert [p.key for p in collection.audit(collection.ask(FAIR)).sample] == [second.key]


def test_an_audit_outlives_edits_to_sources(sample):
    name = next(
        p.source.name for p in judged(sample, as_the_model).sample if p.source.kind == "person"
    )
    sample.edit_sources.rename(name, "Someone Else")
    assert sample.audit(sample.ask(FAIR)).pending == []


def test_a_brief_pins_the_corrections_that_its_reply_was_made_with(sample):
    reply = sample.ask(FAIR)
    sample.correct(FAIR).drop(reply.answers[0])
    assert sample.briefs.freeze("March", reply).pinned["corrections"] == []
    assert sample.briefs.rerun("March ").causes == ["Corrections made since: 1."]


def test_a_brief_stays_as_it_was_and_a_rerun_names_what_changed(sample):
    judged(sample, as_the_model)
    reply = sample.ask(FAIR)
    frozen = sample.briefs.freeze("March", reply)
    assert 'aria-label="Error ranges"' in frozen.to_html() and "True number" in frozen.to_html()
    assert sample.briefs.rerun("March").unchanged
    flipped, dropped = (next(a for a in reply.answers if a.answer == s) for s in ("yes", "no"))
    sample.correct(FAIR).flip(flipped)
    sample.correct(FAIR).drop(dropped)
    late = (
        'Observer Noor Quill said the election in Marovia was rigged. "It was not fair," she said.'
    )
    sample.add_records([{"id": "late", "text": late}])

    changes = sample.briefs.rerun("March")
    assert flipped.key in [pair["after"]["key"] for pair in changes.altered]
    assert dropped.key in [passage["key"] for passage in changes.lost]
    assert "late" in [passage["document"] for passage in changes.gained]
    assert [document["id"] for document in changes.documents_gained] == ["late"]
    assert len(changes.corrections_made) == 2 and not changes.models
    assert sample.briefs.rerun("March", same_documents=True).gained == []
    assert sample.briefs.get("March") == frozen
    with pytest.raises(InputError, match="frozen already"):
        sample.briefs.freeze(" March ", reply)


@pytest.mark.parametrize("options", [{}, {"depth": 7}, {"depth": 7, "sample": True}])
def test_a_brief_reproduces_on_its_documents_whatever_was_added(sample, options):
    sample.briefs.freeze("March", sample.ask(FAIR, **options))
    sample.add_records([{"text": "Was the election in Marovia fair? It was a fair election."}])
    assert sample.briefs.rerun("March", same_documents=True).unchanged


def test_a_brief_that_read_nothing_reads_nothing_again(holding):
    collection = holding("Lunch was late.")
    collection.briefs.freeze("March", collection.ask(FAIR))
    collection.add_records([{"text": "Ana Ruiz said the election in Marovia was fair."}])
    assert collection.briefs.rerun("March", same_documents=True).unchanged


def test_a_rerun_names_a_title_that_was_supplied_since(holding):
    text = "Ana Ruiz said the election in Marovia was free and fair."
    collection = holding(text)
    collection.briefs.freeze("March", collection.ask(FAIR))
    holding({"text": text, "title": "Observers praise the vote"})
    assert collection.briefs.rerun("March", same_documents=True).documents_altered == ["d0"]


def test_a_rerun_names_a_question_or_a_source_that_is_now_read_differently(holding):
    collection = holding("Ana Ruiz said the election in Marovia was free and fair.")
    now = collection.briefs.draft(collection.ask(FAIR)).pinned
    [key] = now["speakers"]
    found = changes_between(
        now | {"asked": "Fair?", "speakers": {key: ["s1", "Ruiz", "d0"]}}, now, ()
    )
    assert found.relinked == [key] and "was read as “Fair?”" in found.causes[-1]


def test_a_rerun_names_a_changed_model(sample):
    reply = sample.ask(FAIR)
    today, reply.models["stance"] = reply.models["stance"], "older"
    sample.briefs.freeze("March", reply)
    assert sample.briefs.rerun("March").models == {"stance": ["older", today]}


def test_briefs_on_the_command_line(sample, tmp_path, monkeypatch):
    def run(*arguments):
        return CliRunner().invoke(cli, arguments, catch_exceptions=False).stdout

    monkeypatch.chdir(tmp_path)
    reply = sample.ask(FAIR)
    sample.briefs.freeze("March", reply)
    sample.correct(FAIR).drop(reply.answers[0])
    assert "March" in run("briefs")
    assert "Corrections made since: 1." in run("briefs", "rerun", "March")
    run("briefs", "show", "March", "--html", "march.html")
    assert "Frozen as “March”" in (tmp_path / "march.html").read_text("utf-8")
