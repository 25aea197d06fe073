from whosays import Collection

DEBATE = (
    "  Mr. DRAPER. Mr. Speaker, I strongly support the bridge toll. We should impose it now.\n"
    "  Ms. QUINTERO of New Mexico. Mr. Speaker, I strongly oppose the bridge toll. "
    "The bridge toll is unfair and must not be imposed.\n\n"
    "READ MORE: Mayor Rook demands that the bridge toll be imposed"
)


def test_an_answer_in_a_turn_is_a_quotation_of_the_member_speaking(tmp_path):
    path = tmp_path / "debate.txt"
    path.write_text(DEBATE)
    with Collection(tmp_path / "c.db") as collection:
        collection.add(path)
        answers = collection.ask("Should the bridge toll be imposed?").answers
    assert answers
    for answer in answers:
        text = answer.span.of(answer.document.text)
        before = answer.document.text[: answer.span.start]
        assert ("quintero" if "QUINTERO" in before else "draper") in answer.source.name.lower()
        assert answer.basis == "quotation" and "Rook" not in text and "Mr. DRAPER" not in text
