"""What R cannot judge: properties of the fits, and the places where we differ from it."""

import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import (
    RError,
    RWarning,
    anova,
    binomial,
    coef,
    confint,
    data,
    dfbeta,
    drop1,
    fitted,
    glm,
    hatvalues,
    lm,
    predict,
    residuals,
    step,
    summary,
    update,
    vcovHC,
)  # fmt: skip
from rstyle.numerics.regression import blocks, triangle

seeds = st.integers(0, 2**32 - 1)


def random_frame(seed, rows=60):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, 3)), columns=["a", "b", "y"])
    return frame.assign(g=np.resize(["p", "q", "r"], rows), w=rng.integers(1, 4, rows))


@given(seeds)
def test_whole_weights_act_as_repeated_rows(seed):
    d = random_frame(seed)
    repeated = d.loc[d.index.repeat(d.w)]
    weighted = glm("y > 0 ~ a + g", binomial, d, weights="w", epsilon=1e-13)
    plain = glm("y > 0 ~ a + g", binomial, repeated, epsilon=1e-13)
    np.testing.assert_allclose(coef(weighted), coef(plain), atol=1e-7)


@given(seeds, st.integers(0, 59))
def test_dfbeta_is_the_change_from_refitting_without_a_row(seed, row):
    fit = lm("y ~ poly(a, 2) + g", random_frame(seed), weights="w")
    without = fit.refit(fit.training.take(np.delete(np.arange(60), row)))
    np.testing.assert_allclose(dfbeta(fit)[row], coef(fit) - coef(without), atol=1e-10)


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


def test_a_large_fit_needs_less_memory_than_twice_its_design():
    rng = np.random.default_rng(0)
    d = pd.DataFrame(rng.normal(size=(100_000, 25))).add_prefix("x")
    glm("x0 > 0 ~ .", binomial, d.head(20_000))
    tracemalloc.start()
    summary(glm("x0 > 0 ~ .", binomial, d))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * d.size * 8


def test_changing_a_result_leaves_the_fit_alone():
    fit = lm("dist ~ speed", data("cars"))
    before = str(summary(fit))
    for values in (coef(fit), residuals(fit), fitted(fit), predict(fit), fit.residuals):
        values.r[1] = 0
    assert str(summary(fit)) == before


def test_backward_steps_keep_to_the_rows_of_the_first_model():
    full = lm("Temp ~ Solar.R + Wind + Ozone + Month", data("airquality"))
    best = step(full, k=20, trace=0)
    assert "Solar.R" not in best.training.labels
    assert list(best.residuals.names) == list(full.residuals.names)


def test_a_forward_step_that_would_lose_rows_is_refused():
    with pytest.warns(match="combined fit"), pytest.raises(RError, match="'Ozone' has missing"):
        step(lm("Temp ~ 1", data("airquality")), "~ Ozone", trace=0)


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


def test_a_warning_from_the_iterations_points_at_the_user_s_line():
    with pytest.warns(RWarning) as caught:
        glm("am ~ wt", binomial("log"), data("mtcars"), start=[-0.1, -0.3])
    assert {warning.filename for warning in caught} == {__file__}
