import pytest

import whosays
from whosays import Scope

TEXTS = [
    {"text": "Sen. Ann Lee (R-Ohio) condemned the ferry bill.", "date": "2030-01-05"},
    {"text": "Ohio Gov. Ann Lee praised the port.", "date": "2032-03-01"},
    {"text": "Rep. Tom Hill, D-Calif., praised the ferry bill.", "date": "2030-01-06"},
    {"text": "Eva Marsh praised the ferry bill.", "date": "2030-01-07"},
]


def parties(collection, **where):
    found = collection.sources(scope=Scope(where=where)).sources
    return {heard.source.name: heard.source.party for heard in found}


def test_sources_are_filtered_by_party_under_any_of_its_names(holding):
    collection = holding(*TEXTS)
    assert parties(collection, party="GOP") == {"Ann Lee": "Republican"}
    assert parties(collection, party="unknown") == {"Eva Marsh": None}


def test_a_party_on_which_articles_disagree_is_unknown(holding):
    said = 'Sen. Ann Lee ({}-Ohio) said the {} was "a disgrace".'
    collection = holding(said.format("R", "plan"), said.format("D", "budget for schools"))
    assert parties(collection, party="unknown") == {"Ann Lee": None}


def test_a_word_that_opens_a_sentence_is_no_given_name(holding):
    collection = holding(
        'Following Quillon\'s election, the port closed. Quillon said the plan was "a disgrace".'
    )
    assert [one.source.name for one in collection.sources().sources] == ["Quillon"]


def test_punctuation_makes_no_second_source(holding):
    collection = holding(
        {"text": "Sen. Ann O'Dea condemned the plan.", "author": "Jo Bell;"},
        {"text": "Sen. Ann O’Dea praised the new budget.", "author": "Jo Bell"},
        {"text": "The tax is a disgrace.", "author": ";", "outlet": "Dawn"},
    )
    found = {one.source.name: one.stories for one in collection.sources().sources}
    assert found == {"Ann O'Dea": 2, "Jo Bell": 2, "Dawn": 1}


def test_a_report_has_the_country_of_its_maker(holding):
    collection = holding("The Peru rights report compiled by Chile said the prisons were cruel.")
    assert {one.source.country for one in collection.sources().sources} == {"CL"}


def test_a_history_dates_each_role_and_quotes_its_words(holding, run):
    holding(*TEXTS).annotate()
    found = [
        (one["value"], one["first"], one["words"])
        for one in run("sources", "history", "Lee", "--json")
    ]
    assert found[:3] == [
        ("Sen.", "2030-01-05", "Sen."),
        ("Ohio Gov.", "2032-03-01", "Ohio Gov."),
        ("Republican", "2030-01-05", "R"),
    ]


def test_a_table_sets_many_sources_in_one_step_and_waits_for_the_rest(holding, tmp_path):
    collection, table = holding(*TEXTS), tmp_path / "members.csv"
    collection.annotate()
    before = parties(collection)
    table.write_text("Name;Party;Country\nEva Marsh;D;Peru\nPaul Roe;Green;\nThe Guild;Green;\n")
    loaded = collection.edit_sources.load(table)
    assert (len(loaded.edits), loaded.waiting, len(loaded.skipped)) == (3, ["Paul Roe"], 1)
    assert collection.edit_sources.load(table).edits == []
    collection.add_records([{"text": "Paul Roe condemned the toll."}])
    assert parties(collection) == before | {"Eva Marsh": "Democratic", "Paul Roe": "Green"}
    collection.edit_sources.undo(loaded.edits[0].number)
    assert parties(collection) == before | {"Paul Roe": None}


@pytest.mark.parametrize(
    ("content", "message"),
    [("name,country\nAnn Lee,Peru\nTom Hill,Narnia\n", "line 3"), ("a,b\n1,2\n", "called name")],
)
def test_a_faulty_table_changes_nothing(holding, tmp_path, content, message):
    collection, table = holding(*TEXTS), tmp_path / "members.csv"
    table.write_text(content)
    with pytest.raises(whosays.InputError, match=message):
        collection.edit_sources.load(table)
    assert collection.edit_sources.edits() == []


def test_a_tables_columns_describe_the_speaker(holding):
    speeches = [
        {"text": "The levy is unjust.", "speaker": "Ann Lee", "party": "Lab", "country": "UK"},
        {"text": "The levy is wise.", "speaker": "Tom Hill", "party": "Con", "outlet": "Hansard"},
    ]
    found = [heard.source for heard in holding(*speeches).sources().sources]
    assert {(one.name, one.party, one.country) for one in found} == {
        ("Ann Lee", "Labour", "GB"),
        ("Tom Hill", "Conservative", None),
    }


def test_two_who_speak_together_each_have_the_statement(holding):
    found = holding("Israel and Saudi Arabia condemned the nuclear deal.").statements()
    assert [one.source.country for one in found] == ["IL", "SA"]
