import pytest

from kg import KGError
from kg.mcp.pages import page


def test_an_infinity_is_not_passed_off_as_null():
    with pytest.raises(KGError, match="an infinity"):
        page([{"ratio": float("inf")}], [], 0, 10)
