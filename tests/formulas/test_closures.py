"""A formula takes a variable from the function that it is written in, or refuses."""

import functools
from concurrent.futures import ThreadPoolExecutor

import pytest

from rstyle import RError
from rstyle.formulas.frame import build_frame

power = 1
shift = 10


def value_of(frame):
    return frame.extras.get("weights", next(iter(frame.variables.values())))[0]


def cube_by_helper(formula):
    return build_frame(formula, {"x": [2]})


def returned(power):
    return lambda: build_frame("~ I(x^power)", {"x": [2]})


def returned_in_python(power):
    return lambda: build_frame("~ I(x // power)", {"x": [2]})


def returned_in_an_argument(power):
    return lambda: build_frame("~ x", {"x": [2]}, weights="x^power")


def returned_through_a_helper(power):
    return lambda: cube_by_helper("~ I(x^power)")


def returned_twice(power):
    def middle():
        return lambda: build_frame("~ I(x^power)", {"x": [2]})

    return middle()


def generator(power):
    return (build_frame("~ I(x^power)", {"x": [2]}) for _ in range(1)).__next__


def in_a_thread(power):
    def fit():
        return build_frame("~ I(x^power)", {"x": [2]})

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(fit).result


@functools.cache
def decorated(power):
    return lambda: build_frame("~ I(x^power)", {"x": [2]})


class Maker:
    @staticmethod
    def method(power):
        return lambda: build_frame("~ I(x^power)", {"x": [2]})


@pytest.mark.parametrize(
    "make",
    [
        returned,
        returned_in_python,
        returned_in_an_argument,
        returned_through_a_helper,
        returned_twice,
        generator,
        in_a_thread,
        decorated,
        Maker.method,
    ],
)
def test_a_global_never_stands_in_for_a_variable_that_is_gone(make):
    with pytest.raises(RError, match=r"'power' .* variable of .* power=power"):
        make(3)()


def test_a_function_that_has_returned_hides_one_that_is_running():
    power = 2  # noqa: F841

    def make(power):
        return lambda: build_frame("~ I(x^power)", {"x": [2]})

    with pytest.raises(RError, match=r"is a variable of make\(\)"):
        make(3)()


def test_a_running_function_lends_its_variables():
    power = 3  # noqa: F841
    assert value_of((lambda: build_frame("~ I(x^power)", {"x": [2]}))()) == 8


def with_default(power):
    return lambda power=power: build_frame("~ I(x^power + shift)", {"x": [2]})


def test_the_remedy_works_and_other_globals_stay_in_reach():
    assert value_of(with_default(3)()) == 18
