from dataclasses import replace

import pytest

from whosays.core.analysis import Agent, Analysis, Frame
from whosays.core.document import Document
from whosays.core.span import Span
from whosays.pipeline.antecedents import with_antecedents
from whosays.pipeline.mentions import of_agent
from whosays.pipeline.writers import of_writer

ABOUT_PERU = "Peru voted on Sunday. Peru's count was slow, and Peru's courts may step in. "


def mention(text, kind="government"):
    start, end = text.index("‹"), text.index("›") - 1
    plain = text.replace("‹", "").replace("›", "")
    return of_agent(Document("d", plain), Agent("a1", plain[start:end], kind, (Span(start, end),)))


def country(text, kind="government"):
    found = mention(text, kind)
    return found.country or found.likely_country


# fmt: off
@pytest.mark.parametrize(("text", "expected"), [
    (f"OSLO, May 3 (AFP) - Norway protested. {ABOUT_PERU}‹Foreign Minister Kari Lund› objected.", "NO"),
    ("OSLO, May 3 (AFP) - Norway pledged aid on Friday. ‹Yugoslav Deputy Prime Minister Ann Lee› objected.", None),
    (f"OSLO, May 3 (AFP) - Chilean Foreign Minister Tom Hill came to Norway. {ABOUT_PERU}‹Ministry spokesman Ann Lee› left.", None),
    (f"{ABOUT_PERU}It was fair, according to Chile's President ‹Ann Lee›.", "CL"),
    (f"Washington, May 3 (Yonhap) -- {ABOUT_PERU}‹Trade Minister Ann Lee› objected.", "KR"),
    (f"Tokyo, May 3 Kyodo -- {ABOUT_PERU}‹Ann Lee›, a union leader, objected.", "JP"),
    (f"OSLO, May 3 (AFP) - {ABOUT_PERU}‹Ann Lee›, a union leader, objected.", None),
    (f"LIMA, May 3 (AFP) - {ABOUT_PERU}‹Ann Lee›, head of the observer mission, objected.", None),
    (f"{ABOUT_PERU}Swedish observers came. ‹Ann Lee›, head of the observer mission, left.", "SE"),
    (f"{ABOUT_PERU}Chile and Chile's banks wait. ‹Finance Minister Ann Lee› objected.", None),
    (f"{ABOUT_PERU}Then Chilean Deputy Minister for Asia and the Pacific ‹Ann Lee› left.", "CL"),
    (f"OSLO, May 3 (AFP) - {ABOUT_PERU}Then Chilean President Tom Hill and ‹Ann Lee› left.", None),
])
def test_a_person_is_not_from_the_country_that_a_story_is_only_about(text, expected):
    assert country(text) == expected


@pytest.mark.parametrize(("text", "expected"), [
    (f"{ABOUT_PERU}‹Le Monde› called it a farce.", "FR"),
    (f"{ABOUT_PERU}The Santiago-based Fair Vote League met. ‹The Fair Vote League› objected.", "CL"),
    (f"{ABOUT_PERU}‹The Fair Vote League›, a Chilean charity, objected.", "CL"),
    (f"{ABOUT_PERU}A Chilean delegation came. ‹The delegation› objected.", "CL"),
    ("A Chilean delegation met a Cuban delegation. ‹The delegation› objected.", None),
    ("An anti-Chilean group met. ‹The group› objected.", None),
    (f"Hanoi, May 3 (VNA) -- ‹The Central Audit Office› spoke out. {ABOUT_PERU}", "VN"),
    (f"{ABOUT_PERU}‹The World Ballot Council› objected.", None),
])
def test_a_body_has_the_country_that_the_article_gives_it(text, expected):
    assert country(text, "organization") == expected


@pytest.mark.parametrize(("text", "expected"), [
    ("Lima, May 3 (Xinhua) -- The vote was fair.", "CN"),
    ("Tehran, May 3, IRNA -- The vote was fair.", "IR"),
    ("A bad vote\nText of editorial by Chilean newspaper El Faro on 3 May\nIt was unfair.", "CL"),
    ("LIMA, May 3 -- The vote was fair.", None),
    ("The vote was fair, the state news agency (Xinhua) said.", None),
])
def test_a_writer_with_no_outlet_has_the_country_of_the_one_credited(text, expected):
    document = Document("d", text)
    assert of_writer(document).likely_country == expected
    assert of_writer(replace(document, outlet="The Bugle")).likely_country is None


@pytest.mark.parametrize(("text", "name"), [
    ("Clearly ‹Obama› objected.", "Obama"),
    ("‹Clearly Obama› objected.", "Obama"),
    ("Talks failed. ‹Later Kim› objected.", "Kim"),
    ("‹Kimberly Roe› objected.", "Kimberly Roe"),
])
def test_a_sentence_s_first_word_is_no_part_of_a_name(text, name):
    assert mention(text, "individual").name == name
# fmt: on


@pytest.mark.parametrize(
    ("speakers", "expected"),
    [(["Chile"], "CL"), (["Cuba", "Chile"], None), (["Greenpeace"], None)],
)
def test_the_statement_has_the_country_of_the_only_source_before_it(speakers, expected):
    names = [*speakers, "The communique"]
    text = " ".join(f"{name} objected." for name in names)
    spans = {name: Span(text.index(name), text.index(name) + len(name)) for name in names}
    agents = tuple(Agent(name, name, "organization", (span,)) for name, span in spans.items())
    frames = tuple(
        Frame("direct", Span(span.end + 1, span.end + 9), ("writer", name), 1.0)
        for name, span in spans.items()
    )
    found = {agent.id: of_agent(Document("d", text), agent) for agent in agents}
    placed = with_antecedents(Analysis("d", text, (), agents, frames), found)
    assert placed["The communique"].likely_country == expected
