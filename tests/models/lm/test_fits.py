"""What R cannot judge: properties of the fits, and the places where we differ from it."""

import subprocess
import sys
from pathlib import Path

import pytest

from rstyle import (
    RError,
    anova,
    binomial,
    coef,
    confint,
    data,
    drop1,
    fitted,
    glm,
    hatvalues,
    lm,
    predict,
    residuals,
    summary,
    update,
    vcovHC,
)
from rstyle.generics import observed
from rstyle.numerics.regression import blocks, triangle
from tests.models.lm.frames import random_frame


@pytest.mark.parametrize("fitter", [lm, lambda *given: glm(given[0], binomial, given[1])])
def test_a_design_in_blocks_prints_the_same(fitter, monkeypatch):
    d = random_frame(1, 300)

    def printout():
        fit = fitter("y > 0 ~ a * g + b", d)
        methods = (summary, anova, drop1, confint, hatvalues, vcovHC)
        return [str(method(fit)) for method in methods], str(predict(fit, d, se_fit=True))

    whole = printout()
    monkeypatch.setattr(blocks, "_BLOCK_CELLS", 400)
    monkeypatch.setattr(triangle, "_MOST_CELLS_TO_REFLECT", 400)
    assert printout() == whole


def test_changing_a_result_leaves_the_fit_alone():
    fit = lm("dist ~ speed", data("cars"))
    before = str(summary(fit))
    for values in (coef(fit), residuals(fit), fitted(fit), predict(fit), fit.residuals):
        values.r[1] = 0
    assert str(summary(fit)) == before


def test_update_finds_the_data_of_a_function_that_has_returned():
    def fit_first(rows):
        d = data("mtcars").head(rows)
        return lm("mpg ~ wt", d)

    assert update(fit_first(10), ". ~ . + hp").df_residual == 7


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda d: lm("g ~ a", d), "'g' is a factor or text"),
        (lambda d: lm("y ~ a + I(1 / (w - 1))", d), r"'I\(1/\(w - 1\)\)' must be finite"),
        (lambda d: lm("y ~ a", d, weights="0 * w"), "every weight is zero"),
        (lambda d: glm("y ~ a", d), "data="),
        (lambda d: glm("y ~ a", "binomal", d), "did you mean 'binomial'"),
        (lambda d: glm("y ~ a", data=d, control={"maxits": 3}), "should be one of"),
        (lambda d: confint(lm("y ~ a", d), "b"), "no coefficient is named 'b'"),
        (lambda d: confint(lm("y ~ a", d), level=95), "between 0 and 1"),
        (lambda d: drop1(lm("y ~ a", d), "~ b"), "no term is named 'b'"),
        (lambda d: hatvalues(d), "needs a fit"),
        (lambda d: update(lm("y ~ a", d), family="poisson"), "family"),
        (lambda d: predict(lm("y ~ a", d, offset=d.b), d.head(3)), "offset"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(RError, match=message):
        mistake(random_frame(0))


def test_small_fits_load_no_heavy_library():
    script = (
        "import sys; from rstyle import *; d = data_frame(x=[1, 2, 3, 4], y=[0, 1, 0, 1]);"
        "str(summary(lm('y ~ x', d))); str(summary(glm('y ~ x', binomial, d)));"
        "assert not {'numba', 'statsmodels', 'scipy.stats', 'matplotlib'} & set(sys.modules)"
    )
    path = Path(triangle.__file__).parents[3]
    subprocess.run([sys.executable, "-c", script], check=True, cwd=path)


def test_a_response_of_numerals_is_observed_as_numbers():
    cars = data("cars")
    as_text = cars.assign(dist=cars.dist.astype(str))
    assert observed(lm("dist ~ speed", as_text)).values.tolist() == cars.dist.tolist()
