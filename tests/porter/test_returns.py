"""What the porter presumes of rstyle's functions is true of them."""

import contextlib
import inspect
import warnings

import pytest

import rstyle
from rstyle import c, data, factor, list_, lm, matrix
from rstyle.objects import as_r
from rstyle.porter.analysis import library, returns
from rstyle.porter.analysis.facts import Form, of_class
from rstyle.porter.rules.sharing import may_return_its_argument
from rstyle.syntax.names import r_name

LISTED = sorted(
    returns.SIZES | returns.SUMMARIES | returns.TESTS | returns.CELLWISE | returns.CELLWISE_TESTS
    | returns.POSITIONS | returns.VECTORS | returns.REARRANGING
)  # fmt: skip


def results(function, values):
    """Each value that the function accepts, alone or with a 2 or two, and its result."""
    for value in values:
        for others in ((), (2,), (2, 2)):
            with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):
                yield value, function(value, *others)
                break


@pytest.mark.parametrize("name", LISTED)
def test_a_result_has_the_presumed_form(name):
    provided = library.required(name)
    named = matrix(c(1, 2, 3, 5), 2, dimnames=list_(c("a", "b"), c("c", "d")))
    values = [
        2,
        c(a=2),
        c(2),
        c(True),
        c(1, 2),
        named,
        factor("a"),
        data("cars"),
        lm("dist ~ speed", data("cars")),
    ]
    found = [
        pair for pair in results(getattr(rstyle, provided.spelling), values) if pair[1] is not None
    ]
    assert found
    for value, result in found:
        presumed = returns.returned_by(provided, [of_class(type(value))])
        form = of_class(type(result)).form
        actual = of_class(type(as_r(result))).form if form is Form.ANY else form
        # Only the promise of an object is relied upon: an object can do all that a scalar can.
        assert not presumed.is_(Form.OBJECT) or actual in Form.OBJECT, (value, result)


def test_no_other_function_gives_back_its_argument(capsys):
    sharing = set()
    for spelling in rstyle.__all__:
        provided = library.function(r_name(spelling))
        if provided and provided.area in ("base", "frames") and not provided.is_invisible:
            function = getattr(rstyle, spelling)
            if inspect.isfunction(function):
                values = [c(1, 2), matrix(c(1, 2)), factor("a"), data("women"), list_(a=1)]
                sharing |= {
                    provided.name for value, result in results(function, values) if result is value
                }
    assert {name for name in sharing if not may_return_its_argument(name)} == set()
