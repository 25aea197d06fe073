import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whosays.core.analysis import Agent
from whosays.core.document import Document
from whosays.core.span import Span
from whosays.pipeline.joint_speakers import joint_speakers
from whosays.pipeline.mentions import of_agent


def marked(text, kind="government"):
    """The document and the agent, whose mention stands between ‹ and ›."""
    start, end = text.index("‹"), text.index("›") - 1
    plain = text.replace("‹", "").replace("›", "")
    return Document("d", plain), Agent("a1", plain[start:end], kind, (Span(start, end),))


def mention(text, kind="government"):
    return of_agent(*marked(text, kind))


# fmt: off
@pytest.mark.parametrize(("text", "name", "role", "party", "country"), [
    ("‹Ana Ruiz›, the chairman of the trade committee, left.", "Ana Ruiz", "chairman of the trade committee", None, None),
    ("On Monday Peruvian Foreign Minister Ana Ruiz left. ‹Ruiz› wept.", "Ana Ruiz", "Peruvian Foreign Minister", None, "PE"),
    ("The shadow foreign secretary ‹Ana Ruiz› left.", "Ana Ruiz", "shadow foreign secretary", None, None),
    ("According to ‹Ana Ruiz›, the president is wrong.", "Ana Ruiz", None, None, None),
    ("After meeting ‹Ana Ruiz›, the president praised the plan.", "Ana Ruiz", None, None, None),
    ("‹Ana Ruiz›, an expert on Peru, objected.", "Ana Ruiz", "expert on Peru", None, None),
    ("‹Ms. Ana Ruiz› left.", "Ana Ruiz", None, None, None),
    ("It is cruel, ‹Sen. Wade Corliss› (R-Texas) said. Rep. Joan Ferris (D-Calif.) left.", "Wade Corliss", "Sen.", "Republican", "US"),
    ("‹Rep. Joan Ferris›, an Ohio Democrat, objected.", "Joan Ferris", "Rep.", "Democratic", "US"),
    ("‹Labour MP Gwen Harker› objected.", "Gwen Harker", "Labour MP", "Labour", None),
    ("It angered Plaid Cymru's ‹Gwen Harker›.", "Gwen Harker", None, "Plaid Cymru", "GB"),
    ("Republicans such as Tom Hill and ‹Ann Lee› objected.", "Ann Lee", None, "Republican", None),
    ("Among Republicans, ‹Ann Lee› is unpopular.", "Ann Lee", None, None, None),
    ("‹Brexit Secretary Ann Lee› objected.", "Ann Lee", "Brexit Secretary", None, None),
    ("‹Labor Secretary Ann Lee› objected.", "Ann Lee", "Labor Secretary", None, None),
    ("‹SEN. OWEN TALBOT (R-OH)›: Thank you.", "Owen Talbot", "Sen.", "Republican", "US"),
    ("‹NORA VANCE, HOST›: Welcome.", "Nora Vance", "Host", None, None),
    ("‹Ms. QUINTERO of New Mexico›. I oppose it.", "Quintero", None, None, "US"),
    ("‹Gareth Pryce (Aberlyn) (Lab)›\nIt is a disgrace.", "Gareth Pryce", None, "Labour", None),
    ("‹The Minister for Rail (Helen Strand)›\nI will meet them.", "Helen Strand", "Minister for Rail", None, None),
    ("‹Sen. Ann Lee Ann Marie LeeSteve Roe›: why we lost Tax vote nears MORE (D-Ore.) left.", "Ann Lee", "Sen.", "Democratic", "US"),
    ("‹Acting Secretary Chad Wolf› objected.", "Chad Wolf", "Acting Secretary", None, None),
    ("‹The mayor of Leeds›, Tom Reilly, objected.", "Tom Reilly", "mayor of Leeds", None, "GB"),
    ("‹Queensland Premier Ann Lee› objected.", "Ann Lee", "Queensland Premier", None, "AU"),
    ("The former president of Planned Parenthood, ‹Ann Lee›, objected.", "Ann Lee", "former president of Planned Parenthood", None, None),
    ("‹Representatives Kevin Roe› and Ann Lee objected.", "Kevin Roe", "Representatives", None, None),
    ("Walter Pruitt Sr. founded it. Walter Pruitt Jr. runs it. ‹Pruitt Jr.› wept.", "Walter Pruitt Jr.", None, None, None),
    ("Han Seo-jin met the Chinese envoy, Liu Wenbo, on Monday. ‹Liu› wept.", "Liu Wenbo", "Chinese envoy", None, "CN"),
])
def test_a_person_has_what_the_article_states_and_no_more(text, name, role, party, country):
    found = mention(text)
    assert (found.name, found.role, found.party, found.country) == (name, role, party, country)


@pytest.mark.parametrize(("text", "name"), [
    ("‹An aide› objected.", "an aide"),
    ("‹Kestria's government› objected.", "Kestria's government"),
    ("‹The country’s largest industrial union› objected.", "the country’s largest industrial union"),
    ("‹212 of the 240 householders present› objected.", "some of the householders present"),
    ("‹Critics› objected.", "critics"),
    ("Ana Ruiz hit ‹Peru›.", "Peruvian government"),
    ("‹Many countries in Asia, Europe, and Latin America› objected.", "many countries"),
    ("‹A spokesman for Sen. Ann Lee› objected.", "a spokesman for Sen. Ann Lee"),
    ("‹Ann Lee's lawyer› objected.", "Ann Lee's lawyer"),
    ("The mayor of ‹San Juan› objected.", "the mayor of San Juan"),
    ("Chamber President Ann Lee praised it. ‹The president› vetoed it.", "the president"),
])
def test_a_description_reads_as_the_article_has_it(text, name):
    assert mention(text).name == name
# fmt: on


def test_each_field_has_the_words_that_state_it():
    document, agent = marked("Then ‹Ohio Gov. Ann Lee›, a Democrat, objected.")
    words = {field: document.text[a:b] for field, a, b in of_agent(document, agent).evidence}
    assert words == {"role": "Ohio Gov.", "party": "Democrat", "country": "Ohio"}


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("‹Ana Ruiz›, an expert on Peru, objected.", "PE"),
        ("‹Ana Ruiz›, a farmer in Asia, objected.", "PH"),
        ("In Canberra, ‹Sen. Penny Wong› objected.", "US"),
        ("Iran and Tehran's allies met. In Iran, ‹EU spokesman Tom Hill› objected.", "IR"),
    ],
)
def test_a_title_or_a_setting_gives_no_wrong_country(text, wrong):
    found = mention(text)
    assert found.kind == "person" and wrong not in (found.country, found.likely_country)


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("Chuck Roe of New York and Robert Hill", ["Chuck Roe", "Robert Hill"]),
        ("Israel and Saudi Arabia", ["Israeli government", "Saudi government"]),
        ("Peru, Chile and the EU", ["Peruvian government", "Chilean government", "European Union"]),
        ("Barnes and Noble", ["Barnes and Noble"]),
        ("Health and Human Services Secretary Ann Lee", ["Ann Lee"]),
        ("teachers and parents", ["teachers and parents"]),
    ],
)
def test_those_named_together_are_taken_apart(written, names):
    found = joint_speakers(*marked(f"Later ‹{written}› objected.", "organization"))
    assert [one.name for one, _ in found.values()] == names


PIECES = ["Ann", "Lee", "Sen.", "Jr.", "of", "and", "the", "Peru", "Party", "R", "MORE", "LeeX"]
MARKS = [" ", " ", " ", ", ", "-", "(", ")", "\n", "'s ", ". ", ""]
words = st.lists(
    st.tuples(st.sampled_from(PIECES), st.sampled_from(MARKS)).map("".join), max_size=6
)


@settings(max_examples=150, deadline=None)
@given(words, words.filter(bool), words)
def test_any_agent_gets_a_name_and_evidence_within_the_text(before, inside, after):
    document, agent = marked(f"{''.join(before)}‹{''.join(inside).strip()}›{''.join(after)}")
    for one, _ in joint_speakers(document, agent).values():
        assert one.name.strip()
        assert all(0 <= start < end <= len(document.text) for _, start, end in one.evidence)
