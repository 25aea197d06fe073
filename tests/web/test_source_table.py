from io import BytesIO

from whosays.web.app import create_app


def test_an_uploaded_table_sets_parties_once(holding):
    collection = holding("Ana Ruiz condemned the plan.")
    collection.annotate()
    app = create_app(collection.path).test_client()

    def upload(content):
        return app.post("/sources/table", data={"table": (BytesIO(content), "members.csv")})

    said = [upload(b"name,party\nAna Ruiz,Greens\n").json["say"] for _ in range(2)]
    assert said == ["Made 1 edit.", "Made 0 edits."]
    assert [one.source.party for one in collection.sources().sources] == ["Green"]
    assert upload(b"\0\1").status_code == 400
