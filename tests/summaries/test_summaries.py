from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import stats

import whosays
from whosays import Scope, Tailoring
from whosays.summaries.change import holm, likeliest_shift

FIGURE_2_2, FIGURE_2_5 = "temp_fbis/20.20.10-3414", "non_fbis/05.22.13-11526"
STORY = "Ana Ruiz condemned Paul Roe.\r\nTom Hill said that Peru fears Chile. Ruiz later praised Roe. <b>&\x1a"


@pytest.fixture(scope="module")
def mpqa(data, tmp_path_factory):
    with whosays.Collection(tmp_path_factory.mktemp("mpqa") / "mpqa.db") as collection:
        collection.add(data / "mpqa-2.0")
        yield collection


def gist(summary):
    return {
        (*(s.name for s in o.chain[1:]), o.target and o.target.name, o.attitude): o
        for o in summary.opinions
    }


@pytest.mark.parametrize("layer", ["manual", None])
def test_figure_2_2_gives_the_reports_opinions(mpqa, layer):
    summary = mpqa.summarize(Scope(documents=[FIGURE_2_2]), Tailoring(span=(0, 1286)), layer=layer)
    found, report = gist(summary), "Annual Human Rights Report"
    office = "Information Office of the Chinese People's Congress"
    assert {
        (None, "negative"),  # the writer's two, whose words state no target
        ("many countries", report, "negative"),
        (office, "United States" if layer else "violations", "negative"),  # as the words have it
    } <= set(found)
    assert found["many countries", report, "negative"].strength == "high"
    if layer:
        assert found[office, "United States", "negative"].strength == "medium"
        [writer] = [index for chain, index in summary.subjectivity.items() if len(chain) == 1]
        assert writer.sentences == 10 and writer.subjective in (4, 5)


@pytest.mark.parametrize("layer", ["manual", None])
def test_figure_2_5_is_one_segment(mpqa, layer):
    segments = mpqa.summarize(Scope(documents=[FIGURE_2_5]), layer=layer).segments
    [report] = [s for s in segments if "Security forces tortured" in s.text]
    assert report.text.startswith("The U.S. State Department") and report.text.split()[-2:] == [
        "report",
        "said.",
    ]


def test_an_automatic_summary_is_scored_against_the_manual_one(mpqa):
    score = mpqa.score_summary(Scope(documents=[FIGURE_2_2, FIGURE_2_5]))
    assert score["documents"] == 2 and 0.3 < score["f1"] < 1


def test_conflicts_nesting_and_tailoring(holding):
    collection = holding(STORY)
    found = gist(collection.summarize())
    assert found["Ana Ruiz", "Paul Roe", "both"].conflict
    assert ("Tom Hill", "Peruvian government", "Chile", "negative") in found

    def holders(**tailoring):
        return {
            o.chain[-1].name
            for o in collection.summarize(tailoring=Tailoring(**tailoring)).opinions
        }

    assert (
        holders(level=3)
        == holders(agent_types=["government"], agents=["Peru"])
        == {"Peruvian government"}
    )
    assert holders(attitudes=["positive"]) == holders(agents=["Ruiz"]) == {"Ana Ruiz"}
    assert holders(strength="extreme") == set()
    merged = collection.summarize(tailoring=Tailoring(innermost=True))
    assert {len(opinion.chain) for opinion in merged.opinions} == {1}


def test_inline_xml_keeps_the_text_and_its_offsets(holding):
    root = ElementTree.fromstring(whosays.to_xml(holding(STORY).summarize()))
    assert "".join(root.find("document").itertext()) == STORY.replace("\x1a", " ")
    marked = root.find("document/expression[@target='Paul Roe']")
    assert marked.text == STORY[int(marked.get("start")) : int(marked.get("end"))] == "condemned"


def test_a_profile_finds_a_change_and_who_agrees(holding):
    places = "Oslo Lima Quito Accra Hanoi Dakar Riga Sofia Cairo Dublin Berne Tunis".split()
    months = [
        {
            "text": f"In {place}, Ana Ruiz {'praised' if month <= 6 else 'condemned'} Paul Roe.",
            "date": f"2031-{month:02}-01",
        }
        for month, place in enumerate(places, 1)
    ]
    collection = holding(
        *months,
        "Ana Ruiz condemned Peru. Ruiz praised Chile. Tom Hill denounced Peru. Hill praised Chile. "
        "Eva Marsh praised Peru. Marsh criticized Chile.",
        "Ana Ruiz praised Kenya. Tom Hill praised Kenya too. Eva Marsh condemned Kenya.",
    )
    profile = collection.profile("Ruiz")
    assert profile.name == "Ana Ruiz" and list(profile.periods)[-1] == "unknown"
    [change] = [change for change in profile.changes if change.target == "Paul Roe"]
    assert (change.date, change.tone_before, change.tone_after) == ("2031-07-01", 1, -1)
    assert change.before[0].date == "2031-06-01" and change.after[0].polarity == "negative"
    assert [k.source for k in profile.agree] == ["Tom Hill"]
    assert [k.source for k in profile.disagree] == ["Eva Marsh"]
    with pytest.raises(whosays.InputError, match="nearest are Ana Ruiz"):
        collection.profile("Ana Ruis")


def test_profiles_of_groups_and_outlets(sample):
    sample.edit_sources.group("Watchers", ["Ingrid Halvane", "Teo Maravel"])
    assert {source.name for source in sample.profile("Watchers").sources} == {
        "Ingrid Halvane",
        "Teo Maravel",
    }
    outlet = sample.profile("Marovia Daily Standard", outlet=True)
    assert {source.type for source in outlet.sources} == {"writer"} and outlet.quotations
    with pytest.raises(whosays.InputError, match="nearest outlets: Marovia Daily Standard"):
        sample.profile("Marovia Standard", outlet=True)


def test_the_shift_test_matches_the_exact_one_and_seldom_cries_wolf():
    # Eight values allow one split, and then this is an ordinary two-sample permutation test.
    values, days = [1, 0.5, 1, 0, -1, 0.5, -1, -0.5], [f"{day:02}" for day in range(30)]
    exact = stats.permutation_test((values[:4], values[4:]), lambda a, b: np.mean(a) - np.mean(b))
    assert likeliest_shift(days[:8], values).p == pytest.approx(exact.pvalue, abs=0.015)
    noise = np.random.default_rng(1).choice([-1.0, 1.0], (100, 30))
    assert sum(likeliest_shift(days, row).p < 0.05 for row in noise) <= 10
    assert holm([0.01, 0.04, 0.03]) == pytest.approx([0.03, 0.06, 0.06])
