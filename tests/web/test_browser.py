"""The app as a user meets it: `whosays demo --serve`, in headless Chromium."""

import os
import re
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import served

import whosays

FAIR = "Was the election in Marovia fair?"
AWKWARD = "😀👩‍👩‍👧 Ana <b>Ruiz</b> 𝒮aid\r\ncritics deeply\r\n\r\nfear the 🎉 reckless plan."
QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def collection(analyzed_sample, tmp_path_factory):
    with whosays.Collection(shutil.copy(analyzed_sample, tmp_path_factory.mktemp("app"))) as opened:
        opened.add_records([{"id": "awkward", "text": AWKWARD, "title": "<img src=x>"}])
        yield opened


@pytest.fixture(scope="module")
def printed(collection):
    home = collection.path.parent
    with served(home, "demo", "--serve", "--no-browser", "--db", collection.path) as link:
        yield link


@pytest.fixture(scope="module")
def address(printed):
    return re.match(r"http://127\.0\.0\.1:\d+", printed)[0]


@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "install Chromium, or set CHROMIUM to its path"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET.split())


@pytest.fixture
def page(browser, address, printed):
    """Fails the test on a script error, a breach of the policy or a request to anywhere else."""
    context, faults = browser.new_context(base_url=address), []
    context.set_default_timeout(60_000)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
    context.on("request", lambda r: r.url.startswith(address) or faults.append(r.url))
    context.request.get(printed.replace("/ask?", "/paste?"))  # for its cookie
    yield context.new_page()
    context.close()
    assert faults == []


def count(page, side):
    return page.locator(f".side.{side} .count")


def select(page, container, first, last):
    """From the start of one string to the end of another, as the mouse would."""
    page.locator(container).evaluate(
        """(element, [first, last]) => {
            const nodes = [...element.querySelectorAll("[data-start]")].map((run) => run.firstChild);
            const [from, to] = [first, last].map((words) => nodes.find((node) => node.data.includes(words)));
            element.focus();
            getSelection().setBaseAndExtent(from, from.data.indexOf(first), to, to.data.indexOf(last) + last.length);
        }""",
        [first, last],
    )


def go_on(page, control):
    """A page's keys and forms work only once its scripts have loaded."""
    with page.expect_navigation():
        control.press("Enter")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_the_printed_address_opens_and_leaves_one_to_bookmark(page, address, printed):
    page.context.clear_cookies()
    assert page.goto("/search").status == 403
    page.goto(printed)
    expect(page.get_by_label("Question")).not_to_be_empty()
    assert page.url == printed.partition("&token=")[0]
    assert page.goto("/search").ok and page.evaluate("document.cookie") == ""


def test_ask_filter_read_and_correct(page, collection):
    reply = collection.ask(FAIR)
    page.goto("/")
    page.get_by_label("Question").fill(FAIR)
    go_on(page, page.get_by_label("Question"))
    expect(count(page, "no")).to_have_text(str(reply.tally["no"].sources))

    page.get_by_role("link", name="outlet", exact=True).click()
    outlet = next(name for name, own in reply.breakdown("outlet").items() if own["yes"].sources)
    go_on(page, page.get_by_role("link", name=f"{outlet}, yes: "))
    wanted = [a for a in reply.answers if (a.document.outlet, a.answer) == (outlet, "yes")]
    expect(page.locator(".passage blockquote")).to_have_text([a.quotation for a in wanted])
    page.reload()
    expect(page.locator(".passage")).to_have_count(len(wanted))

    go_on(page, page.locator(".passage cite a").first)
    expect(page.locator("#cited")).to_be_in_viewport()
    assert "".join(page.locator(".cited").all_text_contents()).split() == wanted[0].text.split()
    page.locator(".text mark[data-about*=Source]").and_(page.locator("[tabindex]")).first.focus()
    expect(page.get_by_role("tooltip")).to_contain_text("Source: ")
    expect(page.locator(".box .box").first).to_be_visible()

    page.go_back()
    page.get_by_role("button", name="Flip to no").first.press("Enter")
    expect(page.locator(".passage")).to_have_count(len(wanted) - 1)
    [made] = collection.correct(FAIR).corrections()
    assert (made.span, made.answer) == (wanted[0].span, "no")

    go_on(page, page.locator(".chip").last)
    flipped = page.locator(f"#p-{wanted[0].key}")
    expect(flipped.locator(".badge")).to_have_text("flipped")
    flipped.get_by_role("button", name="Re-attribute").click()
    page.keyboard.type("Noor Quill\n")
    expect(flipped.locator("header strong")).to_have_text("Noor Quill")
    expect(flipped).to_be_focused()
    with page.expect_download() as download:
        page.get_by_role("link", name="Report", exact=True).click()
    assert "Noor Quill" in download.value.path().read_text("utf-8")
    flipped.get_by_role("button", name="Undo").click()
    expect(flipped.locator("header strong")).to_have_text(wanted[0].source.name)
    flipped.get_by_role("button", name="Undo").click()
    expect(page.locator(".passage .badge")).to_have_count(0)
    assert collection.correct(FAIR).corrections() == []


def test_a_row_opens_and_its_person_is_moved_and_put_back(page, collection):
    first = next(
        p for p in collection.ask(FAIR).positions if p.source.is_named and p.answer == "yes"
    )
    page.goto(f"/ask?{urlencode({'q': FAIR})}")
    row = page.locator(f"#s-{first.source.id}")
    row.locator(".placing a").click()
    expect(row.locator(".passage")).to_have_count(len(first.passages))
    row.get_by_role("button", name="Move to no").press("Enter")
    expect(row.locator(".verdict")).to_have_text("No")
    expect(row).to_be_focused()
    row.get_by_role("button", name=f"Undo: {first.source.name}").click()
    expect(row.locator(".verdict")).to_have_text("Yes")
    assert collection.correct(FAIR).corrections() == []


def test_an_argument_filters_and_an_audit_and_a_brief_follow(page, collection):
    page.goto(f"/ask?{urlencode({'q': FAIR})}")
    reply = collection.ask(FAIR)
    group = next(g for g in reply.groups if g.answer == "no")
    page.locator(f'.arguments a[href*="argument={group.id}#"]').click()
    expect(page.locator(".passage")).to_have_count(min(8, group.passages))
    audit = collection.audit(reply)
    for passage in audit.sample[3:]:
        audit.judge(passage, "no")
    go_on(page, page.get_by_role("link", name="Audit", exact=True))
    for passage in audit.sample[:3]:
        expect(page.locator("[name=passage]")).to_have_value(passage.key)
        press(page, "2")
    expect(page.get_by_role("row", name=re.compile("^Yes"))).to_contain_text("0 of 8")
    go_on(page, page.get_by_role("link", name="Back to the answers"))
    page.get_by_text("Freeze", exact=True).click()
    page.get_by_label("Name of the brief").fill("April & May")
    press(page, "Enter")
    page.get_by_role("link", name="Rerun", exact=True).click()
    expect(page.get_by_text("Nothing has changed.")).to_be_visible()


def test_a_selected_passage_is_added_at_its_offsets(page, collection):
    question = "Is the plan wise?"
    page.goto(f"/read?{urlencode({'id': 'awkward', 'q': question})}")
    expect(page.locator("h1")).to_have_text("<img src=x>")
    page.get_by_text("Add a missed passage").click()
    select(page, ".text", "critics", "reckless")
    page.get_by_label("Whose view").fill("critics")
    page.get_by_label("Their answer").select_option("no")
    page.get_by_role("button", name="Add passage").click()
    expect(page.locator("#notice")).to_contain_text("added")
    [made] = collection.correct(question).corrections()
    assert made.span.of(AWKWARD) == "critics deeply\r\n\r\nfear the 🎉 reckless"


def test_annotations_keep_their_offsets_after_emoji_and_across_lines(page, collection):
    page.goto("/annotate?id=awkward&as=ana")
    select(page, "#sheet", "critics", "critics")
    press(page, "a")
    select(page, "#sheet", "deeply", "fear")
    press(page, "p")
    press(
        page,
        "Control+ArrowRight",
        *["ArrowRight"] * 3,
        *["Shift+ArrowRight"] * len("reckless"),
        "e",
    )
    press(page, "Delete", "Control+z", "q", "Control+s")
    expect(page.locator("#standing")).to_contain_text("version 1")

    page.reload()
    press(page, "j", "d")
    page.get_by_label("Name, the same").fill("The Critics")
    press(page, "Escape", "j", "3", "-", "u")
    expect(page.locator("#words")).to_have_text("deeply fear")
    for link, name in enumerate(["w", "the-critics"], 1):
        page.get_by_label(f"Link {link} of").select_option(name)
    page.get_by_label("sentiment-neg").check()
    select(page, "#sheet", "the 🎉", "plan")
    press(page, "t", "Control+s")
    expect(page.locator("#standing")).to_contain_text("version 2")

    page.reload()
    assert page.locator("#sheet").text_content() == AWKWARD
    assert (
        "".join(page.locator("#sheet .direct-subjective").all_text_contents())
        == "deeply\r\n\r\nfear"
    )
    shallow, deep = (collection.editor.open("awkward", "ana", version) for version in (1, 2))
    for draft in (shallow, deep):
        assert [mark.span.of(AWKWARD) for mark in draft.marks] == [
            "critics",
            "deeply\r\n\r\nfear",
            "reckless",
        ]
    fear = deep.marks[1]
    assert (shallow.mode, deep.mode, deep.started) == ("shallow", "deep", "blank")
    assert (fear.source, fear.intensity, fear.polarity) == (
        ("w", "the-critics"),
        "high",
        "negative",
    )
    assert (fear.attitudes, fear.uncertain) == (("sentiment-neg",), True)
    assert [target.of(AWKWARD) for target in fear.targets] == ["the 🎉 reckless plan"]


def test_a_double_click_neither_doubles_suggestions_nor_leaves_the_mark(page, collection):
    suggested = len(collection.editor.suggest("vote-02", "dee").marks)
    page.goto("/annotate?id=vote-02&as=dee")
    page.locator("#suggest").dblclick()
    expect(page.locator("#standing")).to_contain_text(f"marks: {suggested} ")
    page.locator("#sheet .direct-subjective").last.click()
    chosen = page.locator("#words").text_content()
    page.locator("#sheet .agent").first.dblclick()
    expect(page.locator("#words")).to_have_text(chosen)
    press(page, "Delete", "Control+z", "Control+Shift+z", "Control+s")
    expect(page.locator("#standing")).to_contain_text("version 1")
    assert len(collection.editor.open("vote-02", "dee").marks) == suggested - 1


def test_two_tabs_do_not_overwrite_each_other_and_layers_are_adjudicated(page, collection):
    tabs = [page, page.context.new_page()]
    for tab in tabs:
        tab.goto("/annotate?id=vote-01&as=ben")
    for tab, key in zip(tabs, "yf", strict=True):
        select(tab, "#sheet", "Marovia", "Marovia")
        press(tab, key, "Control+s")
        expect(tab.locator("#notice:not(:empty), #conflict:visible")).to_have_count(1)
    expect(tabs[1].locator("#conflict")).to_be_visible()
    assert [mark.kind for mark in collection.editor.open("vote-01", "ben").marks] == [
        "subjective-element"
    ]
    tabs[1].get_by_role("button", name="Save mine").click()
    expect(tabs[1].locator("#standing")).to_contain_text("version 2")

    collection.editor.save(collection.editor.open("vote-01", "cy"))
    page.goto("/annotate?id=vote-01")
    go_on(page, page.get_by_role("button", name="Compare"))
    page.get_by_role("button", name="Take ben’s").click()
    page.get_by_role("button", name="Save as official").click()
    expect(page.locator("#standing")).to_contain_text("started from adjudication")
    assert [mark.kind for mark in collection.editor.open("vote-01", "official").marks] == [
        "flame-element"
    ]


def test_a_dropped_file_is_added(page, collection):
    page.goto("/add")
    transfer = page.evaluate_handle(
        """() => {
            const transfer = new DataTransfer();
            transfer.items.add(new File(["Title;Text\\r\\nQuay;The zeppelin quay is splendid.\\r\\n"], "rows.csv"));
            return transfer;
        }"""
    )
    page.dispatch_event("#drop", "drop", {"dataTransfer": transfer})
    expect(page.get_by_text("1 added")).to_be_visible()
    expect(page.locator("#size")).to_have_text(f"{len(collection)} documents")
    assert collection.search("zeppelin").hits[0].document.title == "Quay"
