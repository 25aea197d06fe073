import pytest

from whosays.answers.corrections import Correction
from whosays.answers.known_sources import is_known_source
from whosays.core.errors import ModelError
from whosays.store.corrections import put_correction
from whosays.store.database import Database

NEWS = (
    "Mayor José Núñez met the Orsa Network, and Halvane spoke to the NDC. The Taliban said no. "
    "The army left. Evidence is thin, and the evidence on the Constitution worries voters."
)
BUILD = "Ana Ruiz said the Velmar Dam must be built, as the region badly needs its power."
STOP = "Ben Cole said the Velmar Dam must not be built, as it would be a disaster."


def test_a_source_is_known_before_anything_is_analyzed(holding):
    collection = holding(NEWS)
    database = Database(collection.path)
    known = (
        "José Núñez|jose nunez|Mayor Núñez|halvane|Ingrid Halvane|the Orsa Network|the NDC"
        "|the Taliban|the army|Japan|the japanese|EU countries|the French government|Peru and Chile"
    )
    unknown = "evidence|the evidence|the Constitution|voters|Zed Quill|the navy|Halvane's plan"
    assert [name for name in known.split("|") if not is_known_source(database, name)] == []
    assert [name for name in unknown.split("|") if is_known_source(database, name)] == []
    assert collection.layers() == {}
    database.close()


def sides(reply):
    return {(answer.source.name, answer.answer) for answer in reply.answers}


@pytest.mark.parametrize(
    "typed", ["Shouldn't the Velmar Dam be built?", "Who supports the Velmar Dam?"]
)
def test_those_in_favour_are_under_yes(holding, typed):
    assert sides(holding(BUILD, STOP).ask(typed)) == {("Ana Ruiz", "yes"), ("Ben Cole", "no")}


def stored_under(collection, key, *corrections):
    """As 0.2.0 kept them, under the question as it was typed."""
    database = Database(collection.path)
    for action, document, answer in corrections:
        text, name = {"d0": (BUILD, "Ana Ruiz"), "d1": (STOP, "Ben Cole")}[document]
        made = Correction(action, document, 0, len(text), answer, name, (name,), text)
        put_correction(database, key, made.to_dict())
    database.close()


def test_corrections_to_a_tag_question_still_hold(holding):
    collection = holding(BUILD, STOP)
    stored_under(
        collection, "should the velmar dam be built, shouldn't it?", ("flipped", "d1", "yes")
    )
    reply = collection.ask("The Velmar Dam should be built, shouldn't it?")
    assert sides(reply) == {("Ana Ruiz", "yes"), ("Ben Cole", "yes")}


def test_corrections_to_a_negative_question_put_nobody_on_the_wrong_side(holding):
    collection, typed = holding(BUILD, STOP), "Shouldn't the Velmar Dam be built?"
    stored_under(collection, typed.lower(), ("confirmed", "d0", "no"), ("dropped", "d1", "yes"))
    reply = collection.ask(typed)
    assert sides(reply) == {("Ana Ruiz", "yes")} and len(reply.dropped) == 1
    assert any("Correct these again: Ana Ruiz in d0" in note for note in reply.notes)
    assert collection.correct(typed).confirm(reply.answers[0]).answer == "yes"
    assert not any("again" in note for note in collection.ask(typed).notes)


def test_a_passage_confirmed_as_support_stays_confirmed(holding):
    collection, typed = holding(BUILD, STOP), "Who supports the Velmar Dam?"
    stored_under(collection, typed.lower(), ("confirmed", "d0", None), ("dropped", "d1", None))
    assert sides(collection.ask(typed, confirmed=True)) == {("Ana Ruiz", "yes")}
    assert ("Ben Cole", "no") in sides(collection.ask(typed))


VISIT = "Noor Quill said she would visit the site of the Velmar Dam on Tuesday morning."
HER_VIEW = "Does Noor Quill think the Velmar Dam should be built?"


def test_a_source_with_no_answer_gets_its_nearest_passages_and_no_side(holding):
    collection = holding(BUILD, VISIT)
    reply = collection.ask(HER_VIEW)
    assert reply.question.kind == "open" and sides(reply) == {("Noor Quill", None)}
    made = collection.correct(HER_VIEW).drop(reply.answers[0])
    assert len(collection.ask(HER_VIEW).dropped) == 1
    assert collection.ask("Should the Velmar Dam be built?").corrections == []
    collection.correct(HER_VIEW).undo(made.number)
    collection.correct(HER_VIEW).flip(reply.answers[0], "no")
    assert sides(collection.ask(HER_VIEW)) == {("Noor Quill", "no")}
    assert collection.ask("What does Zed Vane think of the Velmar Dam?").answers == []


def test_without_the_reranker_a_yes_no_question_is_still_answered(holding, monkeypatch):
    def offline(name):
        raise ModelError("no reranker")

    monkeypatch.setattr("whosays.answers.asking._reranker", offline)
    reply = holding(BUILD, VISIT).ask(HER_VIEW)
    assert reply.answers == [] and "no reranker" in reply.notes[-1]
