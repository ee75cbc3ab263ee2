import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import RError, c, options
from rstyle.format.numbers import format_number, format_numbers, shared_notation
from rstyle.format.rounding import round_decimals, round_significant
from rstyle.format.text import display_width

finite = st.floats(-1e300, 1e300).filter(lambda x: x == 0 or abs(x) > 1e-300)


@given(st.lists(finite, min_size=1), st.integers(1, 15))
def test_every_number_shows_its_digits_in_one_width(numbers, digits):
    texts = format_numbers(numbers, digits)
    assert len(set(map(len, texts))) == 1
    for text, number in zip(texts, numbers):
        assert float(text) == pytest.approx(number, rel=0.51 * 10 ** (1 - digits), abs=0)


@given(st.lists(st.text("ab이 ", max_size=5), min_size=1, max_size=60), st.integers(20, 100))
def test_a_vector_keeps_within_the_width(words, width):
    options(width=width)
    assert max(map(display_width, str(c(words)).splitlines())) <= width


@given(st.floats(-1e6, 1e6), st.integers(0, 6))
def test_rounding_is_near_and_settles(x, digits):
    rounded = round_decimals(x, digits)
    assert abs(rounded - x) <= 0.5001 * 10.0**-digits
    assert round_decimals(rounded, digits) == rounded


@given(finite, st.integers(1, 10))
def test_significant_digits_are_kept(x, digits):
    assert round_significant(x, digits) == pytest.approx(x, rel=0.51 * 10 ** (1 - digits), abs=0)


def test_too_many_digits_are_refused():
    with pytest.raises(RError, match="between 0 and 22"):
        format_number(1.5, 23)


@given(
    st.lists(st.floats(-1e3, 1e3) | st.floats() | st.sampled_from([0.99999996, -9.9999996, 1e100])),
    st.integers(1, 15),
)
def test_the_notation_does_not_depend_on_the_order_of_the_numbers(numbers, digits):
    orders = numbers, numbers[::-1], sorted(numbers, key=abs), sorted(numbers, key=abs)[::-1]
    assert len({shared_notation(order, digits) for order in orders}) == 1
