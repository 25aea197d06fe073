import io
from urllib.parse import unquote

from hypothesis import example, given
from hypothesis import strategies as st
from scipy.io import arff

from whosays.formats.annotated.arff import ArffRow, write_arff

AWKWARD = [
    "'",
    '"',
    "n't",
    ",",
    "1,000",
    "%",
    "5%",
    "?",
    "\\",
    "{a}",
    "a b",
    "a\nb",
    "",
    "café",
    "東京",
    "@data",
]


def read_back(rows, classes=()):
    stream = io.StringIO()
    assert write_arff(stream, "a test", rows, classes) == len(rows)
    assert stream.getvalue().isascii()
    return arff.loadarff(io.StringIO(stream.getvalue()))


def decoded(column):
    return [None if cell == b"?" else unquote(cell.decode()) for cell in column]


@given(st.lists(st.text(max_size=6) | st.sampled_from(AWKWARD), min_size=1, max_size=6))
@example(AWKWARD)
def test_scipy_reads_any_word_back(words):
    rows = [ArffRow(word, {"word": word, "size": len(word) / 2}, f"is {word}") for word in words]
    table, _ = read_back(rows)
    assert decoded(table["word"]) == words
    assert list(table["size"]) == [len(word) / 2 for word in words]
    assert decoded(table["class"]) == [f"is {word}" for word in words]


def test_what_is_missing_is_unknown_and_a_mixed_column_is_nominal():
    rows = [
        ArffRow("a", {"mixed": "1"}, None),
        ArffRow("a", {"mixed": 1.0, "comes late": "x"}, "yes"),
        ArffRow("b", {"comes late": "y"}, None),
    ]
    table, header = read_back(rows, ["no", "yes"])
    assert [unquote(name) for name in header.names()] == ["mixed", "comes late", "class"]
    assert header["mixed"] == ("nominal", ("1",)) and header["class"][1] == ("no", "yes")
    assert [decoded(row) for row in table] == [
        ["1", None, None],
        ["1", "x", "yes"],
        [None, "y", None],
    ]
