from hypothesis import given
from hypothesis import strategies as st

from whosays.core.pair import TargetPair
from whosays.core.span import Span
from whosays.models.attitude_input import LONGEST_SENTENCE, marked
from whosays.models.attitude_model import AttitudeModel, shared_embeddings


def test_an_attitude_has_a_direction():
    text, model = "Ruiz denounced Roe.", AttitudeModel()
    ruiz, roe = Span(0, 4), Span(15, 18)
    assert model.probabilities(text, TargetPair(Span(0, 19), ruiz, roe)).argmax() == 0
    assert model.probabilities(text, TargetPair(Span(0, 19), roe, ruiz)).argmax() == 1


@given(st.integers(0, 300), st.integers(0, 300))
def test_the_target_is_read_wherever_it_stands_in_a_long_sentence(before, after):
    tokenizer, _ = shared_embeddings()
    text = f"He {'very ' * before}Chile{' indeed' * after}"
    pair = TargetPair(Span(0, len(text)), Span(0, 2), Span(text.index("C"), text.index("C") + 5))
    ids, target = marked(tokenizer, text, pair)
    assert [tokenizer.id_to_token(token) for token in ids[target]] == ["▁*", "▁Chile", "▁*"]
    assert len(ids) <= LONGEST_SENTENCE + 6 and TargetPair.from_code(pair.code) == pair
