import pytest

from whosays import Scope
from whosays.store.fields import DOCUMENT_FIELDS, document_values

RECORDS = [
    {"country": "France", "date": "2015-03-09", "outlet": "Écho", "desk": ["Sea", "Polar"]},
    {"country": "FR", "date": "2015-03", "author": "Ana Ruiz", "desk": "Sea", "size": 2.5},
    {"country": "Atlantis", "date": "2015", "desk": "", "size": 3, "paid": True},
    {"paid": False, "place": {"city": "Genève"}},
]


@pytest.fixture
def collection(holding):
    return holding(*({"text": f"Text {n}.", **fields} for n, fields in enumerate(RECORDS)))


def having(collection, name, value):
    return [document.id for document in collection.documents(Scope(where={name: [value]}))]


@pytest.mark.parametrize("name", [*DOCUMENT_FIELDS, "desk", "size", "paid", "place"])
def test_a_filter_finds_what_a_breakdown_counts(collection, name):
    shown = {document.id: document_values(document, name) for document in collection.documents()}
    values = {value for own in shown.values() for value in own}
    assert len(values) > 1
    for value in values:
        assert having(collection, name, value) == [d for d in shown if value in shown[d]], value


def test_a_country_is_found_by_its_name_or_its_code(collection):
    for written in ("france", "FR"):
        assert having(collection, "outlet-country", written) == ["d0", "d1"]
