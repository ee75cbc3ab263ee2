import rstyle
from rstyle.alternatives import alternative_to


def test_no_alternative_is_advised_for_a_function_that_rstyle_has():
    assert [name for name in rstyle.__all__ if alternative_to(name)] == []
