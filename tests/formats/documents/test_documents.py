import gzip
import io
import runpy
import zipfile
from email.message import EmailMessage
from pathlib import Path
from statistics import mean

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import described, documents, failure, read, texts
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from whosays.formats.documents.quoted_replies import own_words, quoted_spans

STORY = [
    "Observers said on Monday that the count in Marovia was not fair, and that boxes had gone missing in three of the five provinces.",
    "The government rejected the charge. Its spokesman, José Lind, called the vote the cleanest that the country had ever held.",
    "The opposition has asked the high court for a new vote, and a ruling is expected before the end of the month.",
]
PAGE = f"""<!DOCTYPE html><html><head><meta charset="utf-8"><title>Observers doubt the count</title>
<meta property="og:site_name" content="The Marovia Herald"><meta name="author" content="Ana Ruiz">
<meta property="article:published_time" content="2021-04-14T10:00:00Z"></head><body>
<nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>
<article><h1>Observers doubt the count</h1><p>{"</p><p>".join(STORY)}</p></article>
<div id="comments"><div class="comment"><p>What a pack of liars they all are, and I have always said so.</p></div></div>
<footer>© 2019 Herald</footer></body></html>"""
DESCRIBED = ("Observers doubt the count", "2021-04-14", "The Marovia Herald", "Ana Ruiz")


def test_a_page_gives_its_article_alone(tmp_path):
    bundle = EmailMessage()
    bundle.set_content(PAGE, "html")
    for name, content in [
        ("a.html", PAGE),
        ("a.htm.gz", gzip.compress(PAGE.encode())),
        ("a.mhtml", bytes(bundle)),
        ("index", PAGE),
    ]:
        [document] = documents(tmp_path / name, content)
        assert (document.text.split("\n\n"), described(document)) == (STORY, DESCRIBED)
    [undated] = documents(
        tmp_path / "b.html", PAGE.replace("article:published_time", "x").replace("2021-04-14", "")
    )
    assert undated.date is None


def test_real_pages(data):
    benchmark = runpy.run_path(Path(__file__).parents[3] / "benchmarks/web_pages.py")
    assert mean(benchmark["page_scores"](data / "exports/web-pages").values()) >= 0.93


def test_a_web_archive(tmp_path):
    stream = io.BytesIO()
    writer = WARCWriter(stream, gzip=False)
    for status, kind in [
        ("404 Not Found", "text/html"),
        ("200 OK", "image/png"),
        ("200 OK", "text/html"),
    ]:
        headers = StatusAndHeaders(status, [("Content-Type", kind)], "HTTP/1.1")
        page = io.BytesIO(PAGE.encode())
        writer.write_record(
            writer.create_warc_record(
                "https://herald.example/a",
                "response",
                page,
                len(page.getvalue()),
                http_headers=headers,
            )
        )
    [document], intake = read(tmp_path / "a.warc.gz", gzip.compress(stream.getvalue()))
    assert (described(document), document.url) == (DESCRIBED, "https://herald.example/a")
    assert [skip.reason for skip in intake.skips] == [
        "the server answered 404",
        "not a web page (image/png)",
    ]
    assert "ends within this page" in failure(tmp_path / "cut.warc", stream.getvalue()[:-200])


RSS = '<?xml version="1.0"?>{}<rss version="2.0"><channel><title>The Marovia Herald</title>{}</channel></rss>'


def test_feeds(tmp_path):
    item = """<item><guid>h{}</guid><title>Observers doubt the count</title><author>Ana Ruiz</author>
    <pubDate>Wed, 14 Apr 2021 23:10:00 -0500</pubDate><description><![CDATA[<p>Not <b>fair</b>.</p><p>{}</p>]]></description></item>"""
    long = "Again &amp; again. " * 20_000
    found = documents(
        tmp_path / "a.xml", RSS.format("", "".join(item.format(n, long) for n in range(4)))
    )
    assert [(d.id, described(d), d.text[:26]) for d in found] == [
        (f"h{n}", DESCRIBED, "Not fair.\n\nAgain & again. ") for n in range(4)
    ]
    atom = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Dawn</title><entry><title>T</title><updated>2021-04-14T10:00:00Z</updated>
    <summary>Short.</summary><content type="text">1 &lt; 2, in full.</content></entry></feed>"""
    [entry] = documents(tmp_path / "a.atom", atom)
    assert (entry.text, entry.date, entry.outlet) == (
        "1 < 2, in full.",
        "2021-04-14T10:00:00Z",
        "Dawn",
    )


def test_xml_entities_reach_no_other_file(tmp_path):
    (tmp_path / "private").write_text("PRIVATE")
    doctype = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    feed = RSS.format(doctype, "<item><description>A &e;</description></item>")
    assert "declares XML entities" in failure(tmp_path / "a.rss", feed)
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as package:
        package.writestr("word/document.xml", f"{doctype}<x><p><t>Before &e;</t></p></x>")
    assert texts(tmp_path / "a.docx") == ["Before"]


def test_markdown_loses_its_markup(tmp_path):
    content = "---\r\ndate: 2021-04-14\r\nauthor: 'Ana Ruiz'\r\n---\r\n# A *vote*\r\n\r\nIt was **not** [fair](https://x.example).\r\n"
    [document] = documents(tmp_path / "a.md", content)
    assert (document.text, described(document)) == (
        "A vote\n\nIt was not fair.",
        ("A vote", "2021-04-14", None, "Ana Ruiz"),
    )


def test_docx_with_a_table(tmp_path):
    document = docx.Document()
    document.add_paragraph("Before.").paragraph_format.tab_stops.add_tab_stop(100)
    document.add_paragraph()
    document.add_table(1, 1).cell(0, 0).text = "In a cell."
    document.add_paragraph("After\nall.")
    document.save(tmp_path / "a.docx")
    assert texts(tmp_path / "a.docx") == ["Before.\n\nIn a cell.\n\nAfter\nall."]


def test_rtf_also_under_the_ending_doc(tmp_path):
    rtf = (
        r"{\rtf1\ansi{\fonttbl{\f0 Times;}}Jos\'e9 said {\b no} \u-10179?\u-8704?.\par{\pict\pngblip "
        + "ab" * 500
        + "}Next.}"
    )
    assert (
        texts(tmp_path / "a.rtf", rtf)
        == texts(tmp_path / "a.doc", rtf)
        == ["José said no 😀.\n\nNext."]
    )


def pdf(*pages):
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(f'{3 + 2 * n} 0 R' for n in range(len(pages)))}]>>",
    ]
    for number, lines in enumerate(pages):
        drawn = "BT /F 10 Tf 14 TL 50 750 Td " + "".join(f"({line})'" for line in lines) + " ET"
        font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{font}/Contents {4 + 2 * number} 0 R>>",
            f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
        ]
    return (
        "%PDF-1.4\n"
        + "".join(f"{n} 0 obj\n{body}\nendobj\n" for n, body in enumerate(objects, 1))
        + "trailer<</Root 1 0 R>>"
    )


def test_a_pdf_is_joined_into_paragraphs_and_a_scan_needs_ocr(tmp_path):
    first = [
        "A vote",
        "Observers said on Monday that the count in",
        "Marovia was not fair.",
        "The government said that it was the cleanest",
        "1",
    ]
    [document], intake = read(tmp_path / "a.pdf", pdf(first, [], ["vote ever held."]))
    assert document.text.split("\n\n") == [
        "A vote",
        "Observers said on Monday that the count in Marovia was not fair.",
        "The government said that it was the cleanest vote ever held.",
    ]
    assert ["OCR" in note for note in intake.notes] == [True]
    assert "needs OCR" in failure(tmp_path / "scan.pdf", pdf([], []))


REPLY = """From: =?utf-8?q?Jos=C3=A9_Lind?= <jose@marovia.example>
Newsgroups: soc.marovia,talk.politics
Subject: Re: The count
Date: Wed, 14 Apr 2021 23:10:00 -0500
Message-ID: <2@marovia.example>

On Tue, 13 Apr 2021, Ana Ruiz <ana@herald.example>
wrote:
> The count was a fraud.

It was fair.
>From here it looks so.

--
José, who speaks for nobody
"""


def test_mail_keeps_only_the_senders_words(tmp_path):
    rich = EmailMessage()
    rich["From"] = "ana@herald.example"
    rich.set_content(
        "<p>Still no.</p><div>José wrote:</div><blockquote><p>It was fair.</p></blockquote>", "html"
    )
    rich.add_attachment(b"x", "image", "png", filename="box.png")
    messages = [REPLY, str(rich), "From: a@b.example\n\n> Only this.\n"]
    mbox = "".join(
        f"From x@y.example Wed Apr 14 23:10:00 2021\n{message}\n" for message in messages
    )
    (first, second), intake = read(tmp_path / "list", mbox)
    assert (first.id, first.text) == ("2@marovia.example", "It was fair.\nFrom here it looks so.")
    assert described(first) == ("Re: The count", "2021-04-14", "soc.marovia", "José Lind")
    assert (second.text, second.author) == ("Still no.", "ana@herald.example")
    assert [skip.reason for skip in intake.skips] == ["only quotes or forwards others"]
    assert intake.notes["attachments, which were not read"] == 1


@pytest.mark.parametrize(
    ("name", "encoding"), [("a.eml", "cp1252"), ("51060", "utf-8-sig"), ("a.txt", "utf-16")]
)
def test_a_single_message(tmp_path, name, encoding):
    content = REPLY.replace(">From here", "José says").replace("\n", "\r\n").encode(encoding)
    assert texts(tmp_path / name, content) == ["It was fair.\nJosé says it looks so."]


@pytest.mark.parametrize(
    ("message", "own"),
    [
        ("No.\n\n-----Original Message-----\nFrom: Ana\nYes.", "No."),
        ("No.\n\nFrom: Ana\nSent: Monday\nTo: José\n\nYes.", "No."),
        (
            "In article <1@x>, ana@x (Ana) writes:\n: Yes.\n: Truly.\nNo.\n&gt; Yes!\nNo!",
            "No.\n\nNo!",
        ),
        (
            "As she wrote:\nit is so.\n| a | b |\n5 > 3",
            "As she wrote:\nit is so.\n| a | b |\n5 > 3",
        ),
    ],
)
def test_quoted_replies(message, own):
    assert own_words(message) == own


@given(
    st.lists(st.sampled_from(["> a", "b", "", " ", "Ana wrote:", ": c", "--Original Message--"])),
    st.sampled_from(["\n", "\r\n"]),
)
def test_quoted_spans_are_in_order_and_apart(lines, ending):
    text = ending.join(lines)
    edges = [edge for span in quoted_spans(text) for edge in span]
    assert edges == sorted(set(edges)) and all(edge <= len(text) for edge in edges)
    assert "> a" not in own_words(text)
