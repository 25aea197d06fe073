import io
import subprocess
import sys
from threading import Event

import pytest
from lxml import html

from whosays.web import jobs
from whosays.web.app import create_app

FAIR = "Was the election in Marovia fair?"
JSON = {"Accept": "application/json"}


def client(collection):
    return create_app(collection.path).test_client()


def final(app, path, status=200, **query):
    while True:
        response = app.get(path, query_string=query)
        if 'data-stage="final"' in response.text:
            assert response.status_code == status
            return html.fromstring(response.text)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "news.example"},
        {"Host": "localhost.news.example:8765"},
        {"Origin": "https://news.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(empty, headers):
    app = client(empty)
    assert app.get("/add", headers=headers).status_code == 403
    files = {"files": (io.BytesIO(b"Some words."), "a.txt")}
    assert app.post("/add", data=files, headers=headers).status_code == 403
    assert not empty.path.exists()


def test_an_empty_collection_leads_to_adding_and_every_page_has_a_policy(empty):
    app = client(empty)
    for path in ("/", "/search", "/sources", "/annotate", "/briefs", "/paste", "/nowhere"):
        response = app.get(path, follow_redirects=True)
        assert response.status_code == (404 if path == "/nowhere" else 200)
        assert "script-src 'self';" in response.headers["Content-Security-Policy"]
    assert "Drop files" in app.get("/", follow_redirects=True).text


def test_an_upload_stays_in_its_folder_and_a_bad_file_is_named(empty, tmp_path):
    contents = {
        "../../up.txt": b"First words.",
        "up.txt": b"Second words.",
        "<b>.csv": b"a,b\n1,2\n",
    }
    files = [(io.BytesIO(content), name) for name, content in contents.items()]
    reply = client(empty).post("/add", data={"files": files}, headers=JSON).json
    assert sorted(document.text for document in empty.documents()) == [
        "First words.",
        "Second words.",
    ]
    assert "_b_.csv" in reply["html"] and "whosays-" not in reply["html"]


def test_an_upload_past_the_limit_is_refused_unread(empty):
    response = client(empty).post(
        "/add",
        headers=JSON,
        content_type="multipart/form-data; boundary=b",
        environ_overrides={"CONTENT_LENGTH": "500000001"},
    )
    assert response.status_code == 413


@pytest.mark.parametrize(
    ("path", "query", "cause"),
    [
        ("/ask", {"q": FAIR, "from": "soon"}, "not a clear date"),
        ("/ask", {"q": FAIR, "depth": "x"}, "whole number"),
        ("/ask", {"q": FAIR, "country": "Atlantis"}, "not a country"),
        ("/read", {"id": "none"}, "no document"),
        ("/source", {"name": "Ingrid Halvain"}, "Ingrid Halvane"),
        ("/annotate", {"id": "vote-01", "as": "a/b"}, "letters and digits"),
    ],
)
def test_a_mistake_gets_its_cause(sample, path, query, cause):
    assert cause in final(client(sample), path, 400, **query).xpath("string(//*[@role='alert'])")


def test_search_turns_pages_takes_feedback_and_saves(sample):
    app = client(sample)
    first, second = (final(app, "/search", page=n).xpath("//h2/a/@href") for n in (1, 2))
    assert len(first) == 20 and len({*first, *second}) == 40
    liked = final(app, "/search", like="dam-03", unlike="dam-04").xpath("//h2/a/@href")
    assert all("dam-" in link for link in liked[:5]) and "/read?id=dam-04" not in liked
    app.post("/search?q=dam", data={"name": "dams", "most": "7"})
    assert len(final(app, "/search", saved="dams").xpath("//h2/a")) == 7


def test_sources_are_merged_grouped_split_and_undone(sample):
    app = client(sample)

    def names():
        return set(
            final(app, "/sources", about="Halvane Selmane").xpath("//input[@name='source']/@value")
        )

    pair = ["Ingrid Halvane", "Viktor Selmane"]
    assert set(pair) <= names()
    app.post("/sources", data={"action": "group", "source": pair, "title": "Observers"})
    assert "Viktor Selmane" in final(app, "/source", name="Observers").text_content()
    app.post("/sources", data={"action": "merge", "source": pair, "title": ""})
    assert set(pair) & names() == {"Ingrid Halvane"}
    app.post("/sources/undo", data={"number": sample.edit_sources.edits()[-1].number})
    document = final(app, "/source", name=pair[0]).xpath("//input[@name='document']/@value")[0]
    app.post(
        f"/source?name={pair[0]}",
        data={"action": "split", "document": document, "value": "Ida Halvane"},
    )
    assert {*pair, "Ida Halvane"} <= names()


def test_a_change_made_elsewhere_shows_on_the_next_page(sample):
    app = client(sample)
    assert not final(app, "/ask", q=FAIR).xpath("//*[@class='badge']")
    sample.correct(FAIR).confirm(sample.ask(FAIR).answers[0])
    assert final(app, "/ask", q=FAIR).xpath("//*[@class='badge']/text()") == ["confirmed"]


def test_a_paste_is_analyzed_and_not_kept(empty):
    page = html.fromstring(
        client(empty).post("/paste", data={"text": "Ana Ruiz said critics fear the <b>plan."}).text
    )
    assert "Ana Ruiz › critics" in page.xpath("string(//mark[text()='fear']/@data-about)")
    assert page.xpath("//section[@class='box']//section//section/header/strong/text()") == [
        "critics"
    ]
    assert not empty.path.exists() and not page.xpath("//b")


def test_long_work_shows_first_results_and_stops_when_no_page_waits(holding, monkeypatch):
    collection = holding(*(f"Observer number {n} said the vote was fair." for n in range(12)))
    shown, go_on = Event(), Event()

    def work(own, job):
        def ask(depth):
            if job.result:
                shown.set()
                go_on.wait()
            return own.ask("Was the vote fair?", depth=depth)

        return job.in_stages(ask, [3, 12])

    runner = create_app(collection.path).extensions["whosays"]
    monkeypatch.setattr(jobs, "_FORSAKEN_AFTER", 600)
    job = runner.job("key", 1, work)
    assert shown.wait(120) and job.result.documents_read == 3 and not job.finished
    monkeypatch.setattr(jobs, "_FORSAKEN_AFTER", -1)
    go_on.set()
    assert job.wait(120) and job.result.documents_read == 3
    monkeypatch.setattr(jobs, "_FORSAKEN_AFTER", 600)
    assert runner.job("key", 1, work).outcome().documents_read == 12


def test_the_app_answers_and_saves_while_annotate_writes(sample):
    sample.add_records({"text": f"Note {n} says the weather is dreadful."} for n in range(3000))
    app, analyzed = client(sample), max(sample.layers().values())
    command = [sys.executable, "-m", "whosays", "annotate", "--db", sample.path]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as writer:
        try:
            while max(sample.layers().values()) == analyzed and writer.poll() is None:
                final(app, "/search", q="dam")
            key = final(app, "/ask", q=FAIR).xpath("//input[@name='passage']/@value")[0]
            saved = app.post(
                "/ask/correct", query_string={"q": FAIR}, data={"passage": key, "action": "drop"}
            )
            assert saved.json == {"say": "The passage is dropped."}
            assert writer.poll() is None
        finally:
            writer.kill()
