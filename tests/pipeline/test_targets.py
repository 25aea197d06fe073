from whosays.core.analysis import Analysis, Sentence
from whosays.core.span import Span
from whosays.pipeline.targets import Topics


def target(text, marked):
    topics = Topics(Analysis("d", text, (Sentence(Span(0, len(text)), True),), (), ()))
    found = topics.stated(Span(text.index(marked), text.index(marked) + len(marked)))
    return found and found.span.of(text)


def test_a_target_stops_at_a_new_clause():
    assert target("Ruiz praised them but attacked Lund.", "them but attacked Lund") is None
    assert target("Ruiz praised Voss but attacked Lund.", "Voss but attacked Lund") == "Voss"


def test_a_first_word_is_no_part_of_a_name_for_its_capital():
    assert target("Add Trump to the list.", "Trump") == "Trump"


def test_a_verb_is_no_target():
    assert target("Ruiz wants to take it.", "to take it") is None
    assert target("Ruiz wants new tariffs.", "new tariffs") == "new tariffs"
