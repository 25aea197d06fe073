import json
import sys

import pytest
from click.testing import CliRunner

from whosays.cli.main import cli
from whosays.cli.reply_view import show_early

FAIR = "Was the election in Marovia fair?"
SAID = [
    '"The election in Marovia was free and fair," said Senator Ana Ruiz.',
    "Ben Cole said the election in Marovia was rigged and not fair.",
    "Critics said the election in Marovia was rigged and not fair at all, and want a new one.",
]


def printed(collection, *arguments, width=200):
    done = CliRunner(env={"COLUMNS": str(width)}).invoke(
        cli, [*arguments, "--db", str(collection.path)], catch_exceptions=False
    )
    return done.stdout


@pytest.mark.parametrize("width", [74, 200])
def test_ask_and_its_brief_print_the_table_of_people(holding, width):
    collection = holding(*SAID)
    asked = printed(collection, "ask", FAIR, "--freeze", "first", width=width)
    for shown in (asked, printed(collection, "briefs", "show", "first", width=width)):
        assert "3 articles are about this; all were read." in shown
        assert "“The election in Marovia was free and fair,” said Senator Ana Ruiz." in shown
        no = shown.partition("NO: 1 named source and 1 unnamed")[2].lower()
        assert no.index("ben cole") < no.index("paraphrase") < no.index("unnamed: critics")


def test_a_rerun_names_who_moved(holding):
    collection = holding(*SAID[:1])
    collection.briefs.freeze("first", reply := collection.ask(FAIR))
    collection.correct(FAIR).move_source(reply.positions[0], "no")
    assert "Ana Ruiz yes no" in " ".join(printed(collection, "briefs", "rerun", "first").split())


def test_the_nearest_passages_are_labelled_and_not_counted(holding):
    collection = holding("Senator Ana Ruiz said the bridge over the river opened on Monday.")
    question = "What does Ben Cole think of the bridge?"
    collection.add_records([{"text": "Ana Ruiz said that she met Senator Ben Cole at the bridge."}])
    shown, report = printed(collection, "ask", question), collection.ask(question).to_html()
    assert "NEAREST PASSAGES" in shown and "ANSWERS" not in shown
    assert "Only the nearest passages follow" in report and 'class="sides"' not in report


def test_early_answers_go_only_to_a_terminals_standard_error(holding, monkeypatch, capsys):
    collection = holding(*SAID)
    monkeypatch.setattr("whosays.answers.asking._EARLY_DEPTHS", [1])
    assert json.loads(printed(collection, "ask", FAIR, "--json"))["documents_read"] == 3
    reply = collection.ask(FAIR)
    show_early(reply)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    show_early(reply)
    out, err = capsys.readouterr()
    assert not out and "So far, from 3 of 3 articles" in err and "Ana Ruiz (yes)" in err
