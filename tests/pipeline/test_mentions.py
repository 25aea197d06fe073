import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whosays.core.analysis import Agent
from whosays.core.document import Document
from whosays.core.span import Span
from whosays.pipeline.joint_speakers import joint_speakers
from whosays.pipeline.mentions import of_agent
from whosays.pipeline.names import Name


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


@pytest.mark.parametrize(
    ("text", "party"),
    [
        ("‹Sen. Ann Lee› and her fellow Democrats objected.", "Democratic"),
        ("‹Gov. Ann Lee› and other Republicans objected.", "Republican"),
        ("The top Democrat on the committee, ‹Rep. Ann Lee›, objected.", "Democratic"),
        ("‹Sen. Ann Lee› said Republicans were wrong.", None),
        ("Democrats accused ‹Sen. Ann Lee› of lying.", None),
        ("‹Sen. Ann Lee› left. Rep. Tom Hill stayed. The Ohio Republican said no.", None),
        ("‹Canadian Senator Ann Lee› and other New Democrats objected.", None),
    ],
)
def test_a_party_is_read_from_further_off_but_not_from_opponents(text, party):
    document, agent = marked(text)
    found = of_agent(document, agent)
    assert found.party == party
    words = [document.text[a:b] for field, a, b in found.evidence if field == "party"]
    assert [word[:7] for word in words] == ([party[:7]] if party else [])


@pytest.mark.parametrize(
    "written",
    [
        "All the premiers, except Bernard Landry of Quebec",
        "All the premiers, except for Quebec",
        "Every country other than Israel and Saudi Arabia",
    ],
)
def test_whoever_is_excepted_is_not_the_source(written):
    [(found, _)] = joint_speakers(*marked(f"‹{written}› objected.")).values()
    assert (found.kind, found.country) == ("described", None)
    assert found.name.lower() == written.lower().replace(",", "")


@pytest.mark.parametrize("written", ["An aide to Bush", "a senior adviser to George Bush"])
def test_someone_who_works_for_a_person_is_not_that_person(written):
    assert Name.of(written).personal == ()


def test_a_person_with_no_role_is_no_organization():
    assert mention("‹Ana Ruiz› condemned the plan.", "organization").type == "individual"


@pytest.mark.parametrize(
    ("others", "name"),
    [
        ("Kim Jong Un met Kim Jong Nam, a political rival.", "Kim"),
        ("North Korean leader Kim Jong Un met Duyeon Kim, an analyst.", "Kim Jong Un"),
    ],
)
def test_a_shared_family_name_goes_only_to_the_one_with_a_title(others, name):
    found = mention(f"{others} On Monday, ‹Kim› objected.")
    assert found.name == name and "rival" not in (found.role or "")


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
        (
            "Venezuela voted. China hailed Venezuela and Venezuela's vote, said ‹Foreign Ministry spokeswoman Zhang Qiyue›.",
            "VE",
        ),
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
