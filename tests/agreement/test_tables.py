import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from pytest import approx

from whosays import InputError
from whosays.agreement import Columns, agree_table, read_labels
from whosays.cli.main import cli

CLEAN = ",con,mixed,pró\ncon,1240,8,13\nmixed,0,13,11\npró,10,9,64\n"
WIDE = "id,ana,ben,cy\n1,yes,yes,no\n2,no,no,\n3,yes,no,no\n4,yes,yes,yes\n"
LONG = "item,rater,label\n1,ana,yes\n1,ben,yes\n1,cy,no\n2,ana,no\n2,ben,no\n3,ana,yes\n3,ben,no\n3,cy,no\n4,ana,yes\n4,ben,yes\n4,cy,yes\n"


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def test_table_1_needs_no_collection_and_no_extra(saved, tmp_path):
    path = saved(",Op,Not Op\nOp,23,0\nNot Op,2,268\n")
    core = "import sys; sys.modules.update(scipy=None, statsmodels=None, sklearn=None, spacy=None); from whosays.cli.main import main; main()"
    command = [sys.executable, "-c", core, "agree", "--table", path, "--json"]
    found = json.loads(
        subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    )
    assert round(found["kappa"], 2) == 0.95 and found["kappa"] == found["cohen_kappa"]
    for name in ("symmetry", "marginal_homogeneity"):
        assert [found[name][key] for key in ("g2", "df", "p")] == approx(
            [2.7726, 1, 0.0959], abs=1e-4
        )
    for name in ("quasi_symmetry", "quasi_independence"):
        assert (found[name]["df"], found[name]["p"]) == (0, None)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", " , ").replace("\n", " \n\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Two critics,,,\n,,,\n" + CLEAN,
        "".join(f",{line},\n" for line in CLEAN.splitlines()),
        CLEAN[1:],
        ",,Ebert,\n" + CLEAN.replace("1240", "1.240000e+03"),
        "Siskel \\ Ebert"
        + CLEAN.replace("1240", '"1,240"').replace(",0,", ",,").replace("64", "64.0"),
        ",PRÓ,Con,Mixed\ncon,13,1240,8\nmixed,11,0,13\npró,64,10,9\n",
        ",B con,B mixed,B pró\nA con,1240,8,13\nA mixed,0,13,11\nA pró,10,9,64\n",
        ",con,mixed,pró,All\ncon,1240,8,13,1261\nmixed,0,13,11,24\npró,10,9,64,83\nAll,1250,30,88,1368\n",
        ",con,mixed,pró,Total\ncon,1240,8,13,1261\nmixed,0,13,11,24\npró,10,9,64,83\nGrand Total,1250,30,88,\n",
        CLEAN + ",1250,30,88\n",
    ],
)
def test_a_square_table_as_people_save_it(saved, content):
    assert agree_table(saved(content)).pair.table == [[1240, 8, 13], [0, 13, 11], [10, 9, 64]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no table"),
        (b"PK\x03\x04", "save the sheet as CSV"),
        (",a,b,c\na,1,2,3\nb,4,5,6\n", "not square"),
        ("24,8,13\n8,13,11\n10,9,64\n", "not square"),
        (",a,b\na,1,2\nb,3\n", "line 3: there are 2 cells"),
        (",a,b\na,1,2\na,3,4\n", "more than one row is called 'a'"),
        (",a,b\na,1,2\nb,-3,4\n", "line 3: '-3' is not a clear count"),
        (";a;b\na;1.520;2\nb;3;4\n", "line 2: '1.520' is not a clear count"),
        (",a,b\na,0.5,0.1\nb,0.1,0.3\n", "'0.5' is not a clear count"),
        (",a,b\na,1,2\nb,3,4\nTotal,4,7\n", "is not the sum"),
        (",a,b,Gesamt\na,1,2,3\nb,3,4,7\nGesamt,4,6,10\n", "call them Total"),
        (",a,b\n" + "a,1,2\n" * 200, "larger than a square table"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(saved, content, message):
    with pytest.raises(InputError, match=message):
        agree_table(saved(content))


@pytest.mark.parametrize("table", [[[5, 5], [5, 5]], [[5, 3], [5, 0]]])
def test_a_category_called_n_is_no_total(saved, table):
    content = ",Y,N\nY,{},{}\nN,{},{}\n".format(*table[0], *table[1])
    assert agree_table(saved(content)).pair.table == table


@pytest.mark.parametrize("content", [",a\na,9\n", ",a,b\na,9,0\nb,0,0\n", ",a,b\na,0,0\nb,0,0\n"])
def test_undefined_is_said_in_words_and_as_null(saved, content):
    path = str(saved(content))
    assert (
        json.loads(CliRunner().invoke(cli, ["agree", "--table", path, "--json"]).stdout)["kappa"]
        is None
    )
    shown = CliRunner().invoke(cli, ["agree", "--table", path]).stdout
    assert "undefined" in next(line for line in shown.splitlines() if "Cohen" in line)


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        (LONG, Columns()),
        (
            LONG.replace("item,rater,label", "q,who,said"),
            Columns(item="q", rater="WHO", label="said"),
        ),
        (WIDE.replace("no,\n", "no,NA\n").replace("4,yes,yes", "4, Yes ,YES"), Columns()),
        (WIDE.replace("id", "").replace(",", ";").encode("utf-16"), Columns()),
        (WIDE.replace("id", "q"), Columns(raters=["ana", "b*", "cy"])),
    ],
)
def test_wide_and_long_tables_of_labels_give_the_same(saved, content, columns):
    wanted = read_labels(saved(WIDE)).agreement().comparison
    assert [pair.items for pair in wanted.pairs] == [4, 3, 3]
    assert read_labels(saved(content), columns).agreement().comparison == wanted


@pytest.mark.parametrize(
    ("content", "columns", "message"),
    [
        (WIDE.replace("id", "q"), Columns(), "'q' does not look like a rater"),
        (WIDE, Columns(raters=["dee"]), "no column 'dee'; it has: id, ana"),
        (WIDE, Columns(raters=["ana"]), "fewer than two raters"),
        (WIDE, Columns(rater="ana"), "name them with --item, --rater and --label"),
        (WIDE + "4,no,no,no\n", Columns(), "line 6: the item '4' has a second row"),
        (WIDE + "5,no,no,no,no\n", Columns(), "line 6: there are more cells"),
        (LONG + "5,,no\n", Columns(), "line 13: the item or the rater is blank"),
        ("a,b\n" + "".join(f"{n},{n}\n" for n in range(200)), Columns(), "200 different labels"),
    ],
)
def test_a_table_of_labels_that_cannot_be_read_says_why(saved, content, columns, message):
    with pytest.raises(InputError, match=message):
        read_labels(saved(content), columns)


def test_the_labels_command_reports_corrects_and_lists(saved):
    path = saved("id,text,ana,ben,cy\n1,A [b]hoax[/b].,yes,yes,no\n2,So.,no,no,no\n3,Hm.,yes,,\n")

    def shown(*flags):
        return CliRunner().invoke(cli, ["agree", "labels", str(path), *flags]).stdout

    assert "Krippendorff" in shown() and "fewer than two rated them: 1" in shown()
    assert "A [b]hoax[/b]." in shown("--disagreements") and "cy: no" in shown("--disagreements")
    assert "ana: 3 ratings" in shown("--correct")
    assert [tag["item"] for tag in json.loads(shown("--correct", "--json"))["tags"]] == [
        "1",
        "2",
        "3",
    ]
