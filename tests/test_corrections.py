import csv
import io

import pytest

from whosays import InputError, Scope

FAIR = "Was the election in Marovia fair?"


def of(reply, name):
    return [answer for answer in reply.answers if answer.source.name == name]


def lone(reply, side):
    """A passage whose source has no other."""
    return next(a for a in reply.answers if a.answer == side and len(of(reply, a.source.name)) == 1)


def counts(reply):
    return reply.tally["yes"].sources, reply.tally["no"].sources


def test_a_flip_moves_the_source_and_an_undo_moves_it_back(sample):
    before = sample.ask(FAIR)
    passage = lone(before, "yes")
    made = sample.correct(FAIR).flip(passage)
    after = sample.ask("was the election in  marovia fair")
    assert counts(after) == (counts(before)[0] - 1, counts(before)[1] + 1)
    [flipped] = of(after, passage.source.name)
    assert (flipped.answer, flipped.correction.action, flipped.key) == (
        "no",
        "flipped",
        passage.key,
    )
    sample.correct(FAIR).undo(made.number)
    assert sample.ask(FAIR).to_dict() == before.to_dict()


def test_a_dropped_passage_leaves_tallies_and_exports_and_can_be_found(sample):
    before = sample.ask(FAIR)
    passage = lone(before, "no")
    sample.correct(FAIR).drop(passage)
    after = sample.ask(FAIR)
    assert counts(after) == (counts(before)[0], counts(before)[1] - 1)
    assert [p.key for p in after.dropped] == [passage.key]
    assert passage.key not in [p.key for p in after.leads]
    assert passage.key not in after.to_html()
    assert len(list(csv.reader(io.StringIO(after.to_csv())))) == len(before.answers)


def test_reattribution_reaches_a_known_source_or_a_new_one_and_keeps_a_flip(sample):
    corrector, passage = sample.correct(FAIR), lone(sample.ask(FAIR), "yes")
    corrector.flip(passage)
    corrector.reattribute(of(sample.ask(FAIR), passage.source.name)[0], "halvane")
    reply = sample.ask(FAIR)
    [moved] = [a for a in reply.answers if a.correction]
    assert {a.source for a in of(reply, "Ingrid Halvane")} == {moved.source}
    assert moved.answer == "no" and not of(reply, passage.source.name)
    corrector.reattribute(moved, "the French government")
    [moved] = [a for a in sample.ask(FAIR).answers if a.correction]
    assert (moved.source.country, moved.source.type) == ("FR", "government")
    assert len(corrector.corrections()) == 1


def test_a_correction_follows_a_renamed_source_and_stays_with_its_question(sample):
    passage = of(sample.ask(FAIR), "Ingrid Halvane")[0]
    sample.correct(FAIR).flip(passage)
    sample.edit_sources.rename("Ingrid Halvane", "I. Halvane-Berg")
    [found] = [a for a in sample.ask(FAIR).answers if a.span == passage.span]
    assert (found.source.name, found.answer) == ("I. Halvane-Berg", "yes")
    assert sample.correct("Should the Velmar Dam be built?").corrections() == []


def test_an_added_passage_counts_even_in_a_document_that_the_question_misses(sample):
    text = "Lunch was late. Everything went by the book, Noor Quill told us."
    sample.add_records([{"id": "aside", "text": text, "outlet": "Aside"}])
    before = sample.ask(FAIR)
    sample.correct(FAIR).add("aside", 15, len(text), "yes", "Noor Quill")
    after = sample.ask(FAIR)
    [added] = of(after, "Noor Quill")
    assert (added.text, added.correction.action) == (text[16:], "added")
    assert counts(after)[0] == counts(before)[0] + 1
    assert after.documents_read == before.documents_read + 1
    assert not of(sample.ask(FAIR, Scope(where={"outlet": "Ostrany Newswire"})), "Noor Quill")


def test_adding_another_speaker_leaves_the_first_in_place(sample):
    before = sample.ask(FAIR)
    passage = before.answers[0]
    sample.correct(FAIR).add(passage.document.id, *passage.span, "both", "Noor Quill")
    assert len(sample.ask(FAIR).answers) == len(before.answers) + 1


def test_exports_can_be_limited_to_confirmed_answers(sample, run, tmp_path):
    reply = sample.ask(FAIR)
    chosen = [reply.answers[0], reply.leads[0]]
    for passage in chosen:
        sample.correct(FAIR).confirm(passage)
    assert len(sample.ask(FAIR).answers) == len(reply.answers) + 1
    printed = run("ask", FAIR, "--confirmed", "--csv", "a.csv", "--html", "a.html", "--json")
    assert {a["key"] for a in printed["answers"]} == {passage.key for passage in chosen}
    rows = list(csv.DictReader(io.StringIO((tmp_path / "a.csv").read_text("utf-8-sig"))))
    assert [row["correction"] for row in rows] == ["confirmed"] * 2
    assert (tmp_path / "a.html").read_text("utf-8").count('<article class="passage') == 2
    assert "is a collection" in run("ask", FAIR, "--html", "whosays.db", status=1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((5, 5, "yes", "A"), "holds no words"),
        ((0, 10**6, "yes", "A"), "holds no words"),
        ((0, 9, "maybe", "A"), "say which answer"),
        ((0, 9, "yes", " ? "), "source's name"),
    ],
)
def test_a_bad_addition_is_refused(sample, arguments, cause):
    with pytest.raises(InputError, match=cause):
        sample.correct(FAIR).add("vote-01", *arguments)


def test_a_tally_from_part_of_the_matches_says_so_and_a_sample_is_spread(holding):
    stories = [
        {
            "text": f"Officials said the harbour vote number {n} was fair.",
            "date": f"{2000 + n // 4}",
            "outlet": "AB"[n % 2],
        }
        for n in range(16)
    ]
    collection = holding(*stories)
    best = collection.ask("Was the harbour vote fair?", depth=4)
    assert "best 4 of 16 close matches" in best.notes[0]
    spread = collection.ask("Was the harbour vote fair?", depth=4, sample=True)
    assert "sample of the 16" in spread.notes[0]
    assert spread.coverage("outlet") == {"A": 2, "B": 2}
    assert {document.date < "2002" for document in spread.documents} == {True, False}


def test_other_languages_are_left_out_of_answers_with_a_count(holding):
    german = "Die Wahl in Marovia war nicht fair, sagte der Minister, und die Regierung hat das auch mit den Beobachtern besprochen."
    reply = holding("Observers said the election in Marovia was fair.", german).ask(FAIR)
    assert [document.id for document in reply.documents] == ["d0"]
    assert reply.notes == ["Left out for not being in English: 1."]
