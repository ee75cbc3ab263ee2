"""A write takes effect or warns."""

import sys

import pytest

import rstyle as R


@pytest.mark.filterwarnings("ignore:\\s*A value is")  # pandas 2 warns too.
@pytest.mark.parametrize(
    "line",
    [
        'd[d.cyl == 4]["mpg"] = 0',
        "d.r[d.cyl == 4, :].mpg = 0",
        "d.r[d.cyl == 4, :].r[1, 1] = 0",
        'R.names(d)[0] = "z"',
        'R.names(d).r[1] = "z"',
        "R.as_matrix(d)[0, 0] = 0",
        "(d.mpg * 2).r[1] = 0",
    ],
)
def test_a_write_to_a_copy_with_no_name_warns(line):
    with pytest.warns(R.RWarning, match="the change is lost"):
        exec(line, {"R": R, "d": R.data("mtcars")})


def test_a_write_through_a_column_does_not_depend_on_who_holds_it():
    d, kept = R.data("mtcars"), []

    def debugger(frame, event, value):
        kept.append(value)
        return debugger

    previous = sys.gettrace()
    sys.settrace(debugger)
    try:
        d.mpg.r[1] = 99
    finally:
        sys.settrace(previous)
    assert d.mpg.iloc[0] == 99
