"""Files as they come from other programs, in which something could be lost without a word."""

import json
import textwrap
import zipfile
from email.message import EmailMessage

import docx
import pytest
from formats.documents.test_documents import PAGE, RSS, STORY, pdf
from formats.news.test_exports import EXPORTS, FIRST
from reading import described, documents, failure, read, texts

from whosays.core.dates import iso_date


def fixture(name):
    return (EXPORTS / name).read_text("utf-8")


def printed(paragraphs):
    return [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, 70)]


@pytest.mark.parametrize("ending", ["rtf", "pdf"])
@pytest.mark.parametrize("has_codes", [False, True])
def test_factiva_as_a_document_is_split(tmp_path, ending, has_codes):
    story = [paragraph.replace("é", "e") for paragraph in STORY]
    parts = [
        ("SE", ["News"]),
        ("HD", [FIRST[0]]),
        ("BY", ["By Ana Ruiz"]),
        ("WC", ["1,014 words"]),
        ("PD", ["14 April 2031"]),
        ("ET", ["06:10 PM"]),
        ("SN", [FIRST[2]]),
        ("LA", ["English"]),
        ("CY", ["Copyright 2031 Herald Newspapers"]),
        ("LP", story[:1]),
        ("TD", story[1:]),
        ("PUB", ["Herald Newspapers, Inc."]),
        ("AN", ["Document MARHER0020310414e74e0000N"]),
    ]
    lines = []
    for code, values in parts:
        first, *rest = printed(values) if ending == "pdf" else values
        joint = " " if ending == "pdf" else "\\cell "
        lines += [f"{code}{joint}{first}" if has_codes else first, *rest]
    pages = [[line.replace("0000N", f"0000{n}") for line in lines] for n in (1, 2)]
    pages.append(["Search Summary", "Results Found", "2"])
    if ending == "pdf":
        foot = "Page {} of 3 \\251 2031 Factiva, Inc. All rights reserved."
        content = pdf(*([*page, foot.format(n)] for n, page in enumerate(pages, 1)))
    else:
        content = "{\\rtf1 " + "\\par ".join(line for page in pages for line in page) + "}"
    found = documents(tmp_path / f"a.{ending}", content)
    assert [(d.id[-1], described(d), d.metadata["section"]) for d in found] == [
        (number, FIRST, "News") for number in "12"
    ]
    assert {" ".join(d.text.split()) for d in found} == {" ".join(story)}


def test_factiva_saved_as_a_single_file(tmp_path):
    bundle = EmailMessage()
    bundle.set_content(fixture("factiva.html"), "html", cte="quoted-printable")
    assert documents(tmp_path / "a.mhtml", bytes(bundle)) == documents(EXPORTS / "factiva.html")


def test_nexis_uni_as_pdf(tmp_path):
    title = printed(
        ["Observers doubt the count in Marovia, and ask for the boxes to be found again"]
    )
    heading = [*title, FIRST[2], "April 14, 2031", "Section: NEWS", "Length: 44 words", "Body"]
    lines = printed([STORY[0], STORY[2]])
    cover = ["Job Number: 1", "Client/Matter: -None-", "News", "| About LexisNexis | Terms"]
    article = [[*heading, lines[0]], ["Page 2 of 2", *title, *lines[1:], "End of Document"]]
    content = pdf(*([*page, "JO BRANDT"] for page in [cover, *article, *article]))
    found = documents(tmp_path / "a.pdf", content)
    assert [(d.title, d.outlet, " ".join(d.text.split())) for d in found] == 2 * [
        (" ".join(title), FIRST[2], " ".join(lines))
    ]


def test_a_pdf_loses_its_running_heads_and_keeps_true_hyphens(tmp_path):
    pages = [
        ["The count in the large province of Telsa-", "Nord was not fair, said observers and the"],
        ["lawyers of the opposition, but the govern-", "ment said that it was."],
    ]
    assert texts(tmp_path / "a.pdf", pdf(*(["Herald", *page, "Draft"] for page in pages))) == [
        "Herald\n\nThe count in the large province of Telsa-Nord was not fair, said observers and "
        "the lawyers of the opposition, but the government said that it was."
    ]


def test_nexis_uni_text_that_was_broken_at_a_margin(tmp_path):
    story = [STORY[0] + " It was bad.", STORY[1]]
    broken = "\n".join(textwrap.fill(paragraph, 80) for paragraph in story)
    content = fixture("nexis-uni.txt").replace("The vote was fair.", broken)
    assert texts(tmp_path / "a.txt", content)[1].split("\n\n") == story


def test_exports_without_their_separators(tmp_path):
    content = fixture("nexis-uni.txt").replace("End of Document\n", "")
    assert documents(tmp_path / "a.txt", content) == documents(EXPORTS / "nexis-uni.txt")
    one = "Dawn\n\nMay 2, 2031\n\nVote\n\nLENGTH: 3 words\n\n{}\n\nLOAD-DATE: May 3, 2031\n\nCopyright 2031 Dawn\n\n"
    assert texts(tmp_path / "a.txt", one.format("Fair.") + one.format("Foul.")) == [
        "Fair.",
        "Foul.",
    ]


def test_classic_nexis_index_terms_and_an_article_that_was_not_delivered(tmp_path):
    parts = [
        *("1 of 2 DOCUMENTS", "Écho", "2 mai 2031", "Vote", "LONGUEUR: 1 mot", "Juste."),
        *("SUJET: VOTE", "THEME-LOCAL: TELSA (93%)", "DATE-CHARGEMENT: 3 mai 2031"),
        "We are sorry but there is an error in this document and it cannot be shown.",
    ]
    [document], intake = read(tmp_path / "a.txt", "\n\n".join(parts))
    assert document.text == "Juste."
    assert ["article 2" in skip.place for skip in intake.skips] == [True]


def test_a_nexis_zip_has_a_list_of_results_and_names_that_start_with_dots(tmp_path):
    cover, body = fixture("nexis-uni.txt").split("2031\nObservers")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, text in [("Files_doclist", cover), ("...And so on", f"Observers{body}")]:
            document = docx.Document()
            for line in text.splitlines():
                document.add_paragraph(line)
            with archive.open(f"{name}.docx", "w") as member:
                document.save(member)
        archive.writestr("._...And so on.docx", "Finder")
    found, intake = read(tmp_path / "a.zip")
    assert len(found) == 2
    assert [("doclist" in skip.place, skip.failed) for skip in intake.skips] == [(True, False)]


def test_proquest_articles_in_another_layout_do_not_become_one(tmp_path):
    one = "A vote\nFULL TEXT\nIt was fair.\nDETAILS\nProQuest document ID: 4711000\n"
    assert "Text only" in failure(tmp_path / "a.txt", one * 2)


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("201203", "2012-03"),
        ("March 3-9, 2002", "2002-03"),
        ("3-9 March 2002", "2002-03"),
        ("March 3-29 2002 10:00", None),
        ("20020304.0", "2002-03-04"),
        ("Published: March 4, 2002", "2002-03-04"),
        ("04/03/2002 - 10:30", "2002-03-04"),
        ("04/03/2002 5pm", "2002-03-04"),
        ("2002-03-04+01:00", "2002-03-04"),
    ],
)
def test_more_dates(written, iso):
    assert iso_date(written, "dmy") == iso


@pytest.mark.parametrize(("stated", "date"), [("2021-04", "2021-04"), ("2021-02-30", None)])
def test_a_page_gets_no_day_that_it_does_not_state(tmp_path, stated, date):
    [page] = documents(tmp_path / "a.html", PAGE.replace("2021-04-14T10:00:00Z", stated))
    assert (page.date, page.metadata.get("date_as_written", stated)) == (date, stated)


def test_json_of_news_please_newsapi_and_pandas(tmp_path):
    record = {"maintext": "Fair.", "text": None, "source_domain": "dawn.example"}
    [document] = documents(tmp_path / "a.json", json.dumps(record))
    assert (document.text, document.outlet) == ("Fair.", "dawn.example")
    [document] = documents(tmp_path / "a.json", json.dumps(record | {"text": "Unfair."}))
    assert (document.text, document.metadata) == ("Unfair.", {"maintext": "Fair."})
    keyed = {"a": {"content": "Fair."}, "b": {"content": "It was… [+2140 chars]"}}
    found, intake = read(tmp_path / "a.json", json.dumps(keyed))
    assert [document.metadata["key"] for document in found] == ["a", "b"]
    assert [("cut short" in note, n) for note, n in intake.notes.items()] == [(True, 1)]


@pytest.mark.parametrize("row", ["2,Two\nand more,Dawn", "2,Two, and more,"])
def test_a_row_that_came_apart_is_named(tmp_path, row):
    content = f"id,text,outlet\n1,One.,Dawn\n{row}\n3,Three.,Dawn\n"
    [note] = read(tmp_path / "a.csv", content)[1].notes
    assert "first at" in note and "line 3" in note


def test_a_stray_quotation_mark_costs_only_its_row(tmp_path):
    content = 'id,text\n1,"No," she said.\n2,"Two, too."\n3,"Three\n4,Four.\n'
    found, intake = read(tmp_path / "a.csv", content)
    assert [document.text for document in found] == ["Two, too.", "Four."]
    assert [(s.place[-6:], s.failed) for s in intake.skips] == [("line 2", True), ("line 4", True)]


def test_a_feed_that_is_cut_short(tmp_path):
    feed = RSS.format("", "<item><description>It was fair.</description></item>" * 2)
    assert "cut short" in failure(tmp_path / "a.rss", feed[:-45])


def test_mail_with_other_envelopes_an_encoded_name_and_text_after_a_picture(tmp_path):
    message = EmailMessage()
    message.set_content("Before.\nFrom 1990\non it went.")
    message.add_attachment(b"x", "image", "png", filename="box.png", disposition="inline")
    message.add_attachment("After.", disposition="inline")
    sender = "From: =?utf-8?q?Lind=2C_Jos=C3=A9?= <j@x.example>\n"
    envelopes = ["From j@x.example", "From j@x.example Wed, 14 Apr 2021 23:10:00 +0000"]
    found = documents(tmp_path / "a.mbox", "".join(f"{e}\n{sender}{message}\n" for e in envelopes))
    assert [(d.author, " ".join(d.text.split())) for d in found] == 2 * [
        ("Lind, José", "Before. From 1990 on it went. After.")
    ]


def test_a_fault_in_a_corpus_does_not_claim_that_reading_stopped(tmp_path):
    heading = '#whosays {"layer": "D", "document": {}}\n'
    content = f"{heading}One.\n#whosays {{}}\nTwo.\n{heading}Three.\n"
    found, intake = read(tmp_path / "a.brackets", content)
    assert [document.text for document in found] == ["One.", "Three."]
    assert [(skip.failed, "stopped" in skip.reason) for skip in intake.skips] == [(True, False)]
