import csv
import re
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

import whosays
from whosays.core.analysis import Agent, Analysis, Sentence
from whosays.core.span import Span
from whosays.pipeline.index_entry import index_entry
from whosays.pipeline.occurrences import occurrences

TEXT = (
    'The council met on Monday. "This plan is a disgrace to the city," said Mayor Ana Ruiz. '
    "Tom Hill praised the plan, but Eva Marsh condemned it."
)


def test_each_statement_has_one_speaker_and_a_basis(holding):
    collection = holding({"text": TEXT, "outlet": "Dawn", "date": "2031-04-01"})
    found = [(one.source.name, one.basis, one.text) for one in collection.statements()]
    assert found == [
        ("Dawn", "own words", "The council met on Monday."),
        ("Ana Ruiz", "quotation", '"This plan is a disgrace to the city," said Mayor Ana Ruiz.'),
        ("Tom Hill", "paraphrase", "Tom Hill praised the plan,"),
        ("Eva Marsh", "paraphrase", "but Eva Marsh condemned it."),
    ]
    assert [one.text for one in collection.statements().after(3)] == [found[3][2]]
    with pytest.raises(whosays.InputError, match="nearest are Ana Ruiz"):
        collection.statements("Ana Ruis")


def test_the_command_prints_lines_and_writes_a_table(holding, run, tmp_path):
    holding({"text": TEXT, "title": "=1+1", "date": "2031-04-01"}).annotate()
    line = run("statements", "--source", "Ruiz", "--json")
    assert line["text"] == TEXT[line["start"] : line["end"]] and line["date"] == "2031-04-01"
    assert (line["source"]["role"], line["source"]["party"]) == ("Mayor", None)
    run("statements", "--csv", "said.csv")
    with (tmp_path / "said.csv").open(encoding="utf_8_sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 4 and (rows[1]["source"], rows[1]["title"]) == ("Ana Ruiz", "'=1+1")


def test_a_source_has_its_usual_role_and_a_statement_that_of_its_article(holding):
    roles = ["Home Secretary", "Prime Minister", "British Prime Minister"]
    found = list(holding(*(f"{role} Ana Ruiz condemned the plan." for role in roles)).statements())
    assert [one.role for one in found] == roles and found[0].source.role in roles[1:]


@given(
    st.lists(st.sampled_from(["Al", "Ali", "O'Hara", "W.", " ", " ", "\n", "-", ","])).map("".join),
    st.lists(st.sampled_from(["Al", "O'Hara", "W."]), min_size=1, max_size=3),
)
def test_occurrences_are_those_that_a_search_of_the_whole_text_finds(text, words):
    pattern = r"(?=(\b" + r"\s+".join(map(re.escape, words)) + r"(?![\w-])))"
    assert occurrences(text, tuple(words)) == [
        found.span(1) for found in re.finditer(pattern, text)
    ]


def test_ten_times_the_speakers_cost_about_ten_times_the_time():
    def seconds(number):
        names = [
            "Ana " + "".join("bdfgklmnpr"[int(d)] + "a" for d in str(1000 + i)).title()
            for i in range(number)
        ]
        text = "".join(f"{name} left.\n" for name in names)
        lines = [Span(*line.span()) for line in re.finditer(".+", text)]
        agents = [
            Agent(name, name, "government", (Span(line.start, line.start + len(name)),))
            for name, line in zip(names, lines, strict=True)
        ]
        analysis = Analysis(
            "d", text, tuple(Sentence(line, False) for line in lines), tuple(agents), ()
        )
        start = time.process_time()
        assert len(index_entry(analysis).mentions) == number
        return time.process_time() - start

    assert seconds(3000) < 25 * seconds(300)
