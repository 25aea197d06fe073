from collections import Counter

import pytest

from whosays.core.analysis import Agent
from whosays.core.document import Document
from whosays.core.span import Span
from whosays.pipeline.mentions import of_agent
from whosays.sources.linking import form_of
from whosays.sources.resolution import resolve


def sources(*names):
    agents = [Agent("a1", name, "individual", (Span(0, len(name)),)) for name in names]
    found = [of_agent(Document("d", f"{one.name} said so."), one) for one in agents]
    return [one.source for one in resolve(Counter(form_of(m, "d", set()) for m in found))]


@pytest.mark.parametrize(
    ("names", "count"),
    [
        (["Javad Zarif", "Mohammad Javad Zarif"], 1),
        (["Tony Kim", "Mr. Kim"], 1),
        (["Tony Kim", "Kim Jong Un", "Mr. Kim"], 3),
        (["Gabby Giffords", "Gabrielle Giffords"], 1),
        (["Walter R. Pruitt Jr.", "Walter Pruitt"], 1),
        (["Walter Pruitt Jr.", "Walter Pruitt Sr."], 2),
        (["Walter Pruitt Jr.", "Walter Pruitt"], 2),
        (["Australian Trade Minister Tom Hill", "Canadian farmer Tom Hill"], 2),
        (["Australian economist Tom Hill", "Canadian economist Tom Hill"], 1),
        (["Australian Trade Minister Tom Hill", "Tom Hill"], 1),
    ],
)
def test_one_source_is_one_person(names, count):
    assert len(sources(*names)) == count


def test_an_edit_stays_with_its_namesake(holding):
    collection = holding(
        "Australian Trade Minister Tom Hill praised the deal.",
        "Australian Trade Minister Tom Hill praised the vote.",
        "Canadian farmer Tom Hill condemned the deal.",
    )
    [farmer] = [one.source for one in collection.sources().sources if one.source.country == "CA"]
    collection.edit_sources.set(farmer.id, "party", "Green")
    found = {one.source.country: one.source.party for one in collection.sources().sources}
    assert found == {"AU": None, "CA": "Green"}
