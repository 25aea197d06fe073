from collections import Counter

import pytest

from whosays import Scope
from whosays.answers.sampling import sample_order
from whosays.answers.subject import subject_of
from whosays.models.stance_model import StanceModel
from whosays.store.full_text import term_frequencies

MODEL = StanceModel()
TARIFFS = (
    'Senator {} said the tariffs on steel were a mistake. "These tariffs are a bad idea," she said.'
)
VOTE = '{0} said the election in {1} was not fair. "The vote in {1} was rigged," she said.'


@pytest.mark.parametrize(
    ("question", "names", "years"),
    [
        ("Was the 2019 election in Bolivia fair?", {"Bolivia"}, (2019,)),
        ("was the election in bolivia fair?", {"Bolivia"}, ()),
        ("WAS THE ELECTION IN SOUTH KOREA FAIR?", {"South Korea"}, ()),
        ("Should The Velmar Dam Be Built?", set(), ()),
        ("Should the Velmar Dam be built by 2040?", {"Velmar"}, ()),
        ("Should President Ana Quenneville leave the EU?", {"Quenneville", "EU"}, ()),
        ("Should gun laws be stricter?", set(), ()),
    ],
)
def test_names_and_years(question, names, years):
    subject = subject_of(question, MODEL)
    assert ({name.written for name in subject.names}, subject.years) == (names, years)


def test_the_index_gives_how_often_a_document_has_any_form(holding):
    collection = holding("Peru Peru Lima x", "Peru y y y", "z z z z")
    found = term_frequencies(collection._database, ["Peru", "Lima"], Scope())
    assert list(found) == [1, 2] and found[1] == pytest.approx(3 * found[2])


def test_an_absent_subject_is_said_and_nothing_is_read(sample):
    reply = sample.ask("Was the election in Portugal fair?")
    assert reply.is_absent and (reply.documents_read, reply.answers, reply.leads) == (0, [], [])
    assert reply.notes == ["No article mentions Portugal."]
    assert reply.reading == "No article is about this, so nothing is counted."


@pytest.mark.parametrize(
    ("question", "meant"),
    [("Was the election in Marovai fair?", "Marovia"), ("Was the electoin fair?", "election")],
)
def test_did_you_mean(sample, question, meant):
    reply = sample.ask(question, depth=1)
    assert f'did you mean "{meant.lower()}"?' in " ".join(reply.notes).lower()
    assert meant in reply.suggestion and len(reply.suggestion) == len(question)


def test_a_country_is_found_by_its_other_forms_and_told_from_another(holding):
    collection = holding(
        'Ana Ruiz said the Peruvian election was not fair. "The vote was rigged," she said in Lima.',
        VOTE.format("Eva Marsh", "Ghana"),
    )
    reply = collection.ask("Was the election in Peru fair?")
    assert [(p.source.name, p.answer) for p in reply.positions] == [("Ana Ruiz", "no")]


def test_a_country_named_in_passing_is_not_the_subject(holding):
    story = " ".join([VOTE.format("Eva Marsh", "Ghana"), "Ghana counted its ballots in Accra."] * 2)
    collection = holding(
        f"{story} The observers fly home to Norway on Friday, by way of Ghana's north."
    )
    assert collection.ask("Was the election in Ghana fair?").answers
    assert not collection.ask("Was the election in Norway fair?").answers


def test_a_local_paper_need_not_name_its_country(sample):
    read = {document.id for document in sample.ask("Was the election in Marovia fair?").documents}
    unnamed = {d.id for d in sample.documents() if "vote" in d.id and "Marovia" not in d.text}
    assert len(read & unnamed) > len(unnamed) / 2 and not any("dam" in name for name in read)


def test_a_shared_word_is_not_enough_where_many_articles_are_on_the_subject(holding):
    about = [f"Gun laws and gun owners, part {n}: are stricter gun laws coming?" for n in range(10)]
    collection = holding(*about, "The laws of cricket are old laws, and these laws are odd.")
    reply = collection.ask("Should gun laws be stricter?", depth=1)
    assert reply.documents_matched == 10


def test_a_year_keeps_out_articles_of_other_years(holding):
    collection = holding(
        {"text": TARIFFS.format("Ann Lee"), "date": "1995-05-01"},
        {"text": TARIFFS.format("Eva Marsh"), "date": "2024-05-01"},
    )
    reply = collection.ask("Were the steel tariffs of 2024 a mistake?")
    assert [p.source.name for p in reply.positions] == ["Eva Marsh"]
    assert reply.notes == ["Left out for not being about 2024: 1."]
    never = collection.ask("Were the steel tariffs of 2010 a mistake?")
    assert never.is_absent and "2010" in never.notes[0]


def test_a_sample_is_nested_stratified_and_the_same_in_any_order_of_adding(holding):
    records = [
        {
            "text": f"Text {n}",
            "date": f"{2000 + n % 4}-01-{n % 28 + 1:02}",
            "outlet": "AB"[n % 8 < 2],
        }
        for n in range(400)
    ]
    database, keys = holding(*records)._database, list(range(1, 401))
    order = list(sample_order(database, keys))
    assert sorted(order) == sorted(f"d{n}" for n in range(400))
    assert order == list(sample_order(database, keys[::-1]))
    drawn = [records[int(name[1:])] for name in order[:64]]
    assert all(abs(n - 16) <= 3 for n in Counter(r["date"][:4] for r in drawn).values())
    assert abs(sum(r["outlet"] == "B" for r in drawn) - 16) <= 3


def test_all_on_the_subject_are_read_and_past_the_depth_a_sample(sample):
    question = "Was the election in Marovia fair?"
    whole, part = sample.ask(question), sample.ask(question, depth=6)
    about = whole.documents_matched
    assert whole.reading == f"{about} articles are about this; all were read."
    assert part.reading == f"{about} articles are about this; a random sample of 6 was read."
    assert whole.share.interval is None and 6 < about < 30
    low, high = part.share.interval
    assert low < part.share.yes < high
    nearly_all = sample.ask(question, depth=about - 1).share.interval
    assert nearly_all[1] - nearly_all[0] < 0.25 < high - low


def test_a_filter_on_the_speaker_comes_before_the_choice(holding):
    names = ["Ann Lee", "Eva Marsh", "Ida Frost", "Una Hill", "Amy Roe", "Zoe Cole"]
    collection = holding(*map(TARIFFS.format, names))
    for name in names[:3]:
        reply = collection.ask(
            "Were the tariffs a mistake?", Scope(where={"source": name}), depth=1
        )
        assert [p.source.name for p in reply.positions] == [name] and not reply.is_sample


def test_early_replies_come_while_much_is_left_and_not_again(holding, monkeypatch):
    monkeypatch.setattr("whosays.answers.asking._EARLY_DEPTHS", (1,))
    collection, early = holding(*map(TARIFFS.format, ["Ann Lee", "Eva Marsh", "Ida Frost"])), []
    for _ in range(2):
        reply = collection.ask("Were the tariffs a mistake?", preview=early.append)
    assert [one.documents_read for one in (*early, reply)] == [1, 3]


def test_a_document_with_no_candidate_is_not_analyzed(holding):
    collection = holding(TARIFFS.format("Ann Lee"), "The steel tariffs are listed on page 4.")
    assert collection.ask("Were the steel tariffs a mistake?").documents_read == 2
    assert list(collection.layers().values()) == [1]
