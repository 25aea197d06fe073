import pytest

import whosays
from whosays.core.analysis import Agent
from whosays.core.document import Document
from whosays.core.span import Span
from whosays.pipeline.mentions import of_agent
from whosays.sources.stories import stories


def listed(collection):
    return {heard.source.name: heard for heard in collection.sources().sources}


def sighted(text, mention):
    start = text.rindex(mention)
    agent = Agent("a1", mention, "government", (Span(start, start + len(mention)),))
    return of_agent(Document("d", text), agent)


@pytest.mark.parametrize(
    ("text", "mention", "name", "country"),
    [
        ("Beijing objected.", "Beijing", "Chinese government", "CN"),
        ("The White House objected.", "The White House", "United States government", "US"),
        ("Britain objected.", "Britain", "British government", "GB"),
        (
            "Iran's foreign ministry objected.",
            "Iran's foreign ministry",
            "Iran's foreign ministry",
            "IR",
        ),
        ("The EU objected.", "The EU", "European Union", None),
        ("The Fair Vote League (FVL) met. The FVL objected.", "The FVL", "Fair Vote League", None),
        ("Peruvian Foreign Minister Ana Ruiz left. Ruiz objected.", "Ruiz", "Ana Ruiz", "PE"),
        ("Ana Ruiz, Chile's ambassador to Peru, objected.", "Ana Ruiz", "Ana Ruiz", "CL"),
        ("Sen. Ann Lee, R-Ohio, objected.", "Sen. Ann Lee, R-Ohio", "Ann Lee", "US"),
        ("Secretary of State Ann Lee objected.", "Secretary of State Ann Lee", "Ann Lee", "US"),
        ("The head of Chile's observer team, Ana Ruiz, objected.", "Ana Ruiz", "Ana Ruiz", "CL"),
        ("Chile's Ambassador to Peru Ana Ruiz objected.", "Ana Ruiz", "Ana Ruiz", "CL"),
        ("Ana Ruiz, head of Mar, a Lima charity, objected.", "Ana Ruiz", "Ana Ruiz", "PE"),
        ("Secretary of Defense Jo Lee left.", "Secretary of Defense Jo Lee", "Jo Lee", "US"),
        ("Secretary of State Lee left.", "Secretary of State Lee", "Lee", "US"),
        ("BEIJING objected.", "BEIJING", "Chinese government", "CN"),
        ("He objected.", "He", "an unnamed speaker", None),
    ],
)
def test_names_and_countries(text, mention, name, country):
    sighting = sighted(text, mention)
    assert (sighting.name, sighting.country or sighting.likely_country) == (name, country)


@pytest.mark.parametrize(
    ("dateline", "title", "country"),
    [
        ("LIMA", "Trade Minister", "PE"),
        ("PARIS", "Trade Minister", None),
        ("LIMA", "President", None),
    ],
)
def test_a_minister_is_from_where_a_story_about_two_countries_is_sent(dateline, title, country):
    text = f"{dateline} - Chile and Peru differ over Chile's Chilean port. {title} Ana Ruiz left."
    text += " Peruvian ships wait off Chile."
    assert sighted(text, "Ana Ruiz").likely_country == country


def test_one_person_across_articles_and_two_with_one_surname(holding):
    found = listed(
        holding(
            "Kenyan President Robert Oduya praised the law. He said it was overdue.",
            "President Oduya condemned the strike.",
            "Grace Tembo criticized the budget. Peter Tembo, a banker, praised it.",
        )
    )
    assert set(found) == {"Robert Oduya", "Grace Tembo", "Peter Tembo"}
    oduya = found["Robert Oduya"]
    assert (oduya.stories, oduya.source.type, oduya.source.country) == (2, "government", "KE")


def test_officials_speak_for_bodies_and_writers_for_outlets(holding):
    text = "Ana Ruiz, a spokeswoman for Amnesty International, condemned the arrests."
    found = listed(
        holding({"text": text, "author": "Jo Bell", "outlet": "Dawn", "country": "Pakistan"})
    )
    assert found["Ana Ruiz"].source.speaks_for == "Amnesty International"
    writer = found["Jo Bell"].source
    assert (writer.type, writer.speaks_for, writer.country) == ("writer", "Dawn", "PK")


def test_edits_survive_a_new_analysis_and_can_be_undone(holding, monkeypatch):
    collection = holding(
        "Ann Lee praised the plan.",
        "Ann Lee condemned the tax.",
        "Annika Berg criticized the mayor.",
        "Paul Roe praised the vote.",
    )
    editor = collection.edit_sources
    editor.split("Ann Lee", ["d1"], "Ann Lee (Ohio)")
    editor.merge("Annika Berg", "Paul Roe")
    editor.rename("Paul Roe", "P. Roe")
    editor.group("Greens", ["P. Roe"])
    editor.set_country("P. Roe", "Peru")
    [last] = editor.set_type("P. Roe", "organization")
    monkeypatch.setattr("whosays.pipeline.analyzer.RULES", 999)
    collection.annotate()
    found = listed(collection)
    assert len(collection.layers()) == 2
    assert {name: heard.documents for name, heard in found.items()} == {
        "Ann Lee": ["d0"],
        "Ann Lee (Ohio)": ["d1"],
        "P. Roe": ["d2", "d3"],
    }
    roe = found["P. Roe"].source
    assert (roe.groups, roe.country, roe.type) == (("Greens",), "PE", "organization")
    editor.undo(last.number)
    assert listed(collection)["P. Roe"].source.type != "organization"
    with pytest.raises(whosays.InputError, match="nearest are Ann Lee"):
        editor.rename("Ann Leee", "X")


def test_a_story_cut_short_is_a_reprint_and_a_shared_quotation_is_not(sample):
    one, other = (document.text for document in list(sample.documents())[:2])
    texts = {"whole": one, "cut": one[:500], "quoting": other + one[:150]}
    found = stories(Document(name, text) for name, text in texts.items())
    assert found == {"whole": "whole", "cut": "whole", "quoting": "quoting"}
