import pytest

from kg.query.claims import claim_text


@pytest.mark.parametrize(
    ("qualifier", "number"), [(None, "8%"), ("up to", "up to 8%"), ("on average", "8% on average")]
)
def test_a_qualifier_stands_where_english_has_it(qualifier, number):
    claim = {"kind": "gain", "text": "8%", "qualifier": qualifier, "metric": "accuracy"}
    assert claim_text(claim) == f"gain of {number} in accuracy"
