from whosays.models.stance_model import StanceModel

FAIR = "Was the election fair?"


def test_a_document_that_the_stance_model_fails_on_is_left_out_and_tried_again(
    holding, monkeypatch
):
    collection = holding(
        "Ana Ruiz said the election was free and fair.",
        "Ben Cole said the election was rigged and not fair.",
    )
    judge = StanceModel.judge

    def faulty(model, question, title, text, *rest):
        if "Cole" in text:
            raise ZeroDivisionError
        return judge(model, question, title, text, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(StanceModel, "judge", faulty)
        reply = collection.ask(FAIR)
    assert [position.source.name for position in reply.positions] == ["Ana Ruiz"]
    assert reply.documents_read == 1 and "failed on them: 1" in " ".join(reply.notes)
    assert len(collection.ask(FAIR).positions) == 2
