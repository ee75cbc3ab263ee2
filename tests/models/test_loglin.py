import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import rstyle as R

TABLES = arrays(np.int64, (2, 3, 2), elements=st.integers(1, 50))


@settings(derandomize=True, deadline=None, max_examples=20)
@given(TABLES)
def test_the_deviance_is_that_of_a_poisson_regression(counts):
    cells, model = R.as_data_frame(R.as_table(counts)), "Freq ~ (Var1 + Var2 + Var3)^2"
    fit = R.loglm(model, cells, eps=1e-8, iter=1000)
    assert R.deviance(fit) == pytest.approx(R.deviance(R.glm(model, "poisson", cells)), abs=1e-6)


@settings(derandomize=True, deadline=None, max_examples=20)
@given(TABLES)
def test_a_random_table_has_its_margins(counts):
    rows, columns = counts[..., 0].sum(axis=1), counts[..., 0].sum(axis=0)
    for table in R.r2dtable(2, rows, columns):
        assert list(R.rowSums(table)) == list(rows)
        assert list(R.colSums(table)) == list(columns)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: R.loglin(x, [4]), "no dimension 4"),
        (lambda x: R.loglin(x, [R.c(1, 1)]), "none twice"),
        (lambda x: R.loglin(-x, [1]), "none negative"),
        (lambda x: R.loglin(x, [1], start=[1, 1]), "32 cells"),
        (lambda x: R.loglm("~ Hair + Eyes", x), "no dimension 'Eyes'"),
        (lambda x: R.loglm("Freq ~ Hair", x), "nothing on the formula's left"),
        (lambda x: R.loglm("~ Hair", R.as_data_frame(x)), "needs counts"),
        (lambda x: R.anova(R.loglm("~ 1", x), R.lm("dist ~ 1", R.data("cars"))), "only with"),
        (lambda x: R.r2dtable(1, [1, 2], [2, 2]), "same sum"),
        (lambda x: R.make_link("logti"), "did you mean 'logit'"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(R.RError, match=message):
        call(R.data("HairEyeColor"))
