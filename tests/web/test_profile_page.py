from lxml import html

from whosays.web.app import create_app


def profile_page(app, **query):
    while 'data-stage="final"' not in (text := app.get("/source", query_string=query).text):
        pass
    return html.fromstring(text)


def test_a_sentence_is_flipped_dropped_and_brought_back(holding):
    app = create_app(holding("Ana Ruiz condemned Paul Roe.").path).test_client()

    def badges():
        page = profile_page(app, name="Ana Ruiz", list="target", target="Paul Roe")
        return page.xpath("//ul[@class='remarks']//span[contains(@class, 'badge')]/text()"), page

    shown, page = badges()
    [key] = page.xpath("//input[@name='key']/@value")
    assert shown == ["negative"]
    app.post("/source/remark", data={"action": "positive", "key": key})
    assert badges()[0] == ["positive", "positive: Paul Roe"]
    app.post("/source/remark", data={"action": "drop", "key": key})
    for left in (["dropped: Paul Roe"], ["positive", "positive: Paul Roe"]):
        shown, page = badges()
        assert shown == left
        number = page.xpath("//input[@name='number']/@value")[0]
        app.post("/source/remark", data={"action": "undo", "number": number})
    assert badges()[0] == ["negative"]
