"""What the recorded cases cannot show of the smaller model functions: plots, refusals and laws."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rstyle as r
from rstyle import RError
from rstyle.numerics.cluster.banners import banner_of, divide, merges_of


@pytest.fixture(scope="module")
def mtcars():
    return r.data("mtcars")


@pytest.fixture(scope="module")
def fit(mtcars):
    return r.lm("mpg ~ wt + hp", mtcars)


def spans(values, axis):
    low, high = r.par("usr").values[2 * axis :][:2]
    return low <= np.min(values) and np.max(values) <= high < np.max(values) + np.ptp(values)


def test_a_leverage_plot_is_of_the_residuals_without_the_term(fit, mtcars):
    r.leveragePlot(fit, "hp")
    assert spans(r.lm("mpg ~ wt", mtcars).residuals.values, 1)


def test_scatterplot_names_the_outlying_rows(mtcars):
    assert list(r.scatterplot("mpg ~ wt", mtcars, id=True)) == [17, 20]
    assert spans(mtcars.wt.to_numpy(), 0)


def test_pages_of_panels_restore_the_layout(fit, mtcars):
    for draw in (r.leveragePlots, r.influenceIndexPlot, r.mmps):
        draw(fit)
    r.scatterplotMatrix("~ mpg + wt | am", mtcars)
    assert list(r.par("mfrow")) == [1, 1]


def test_a_formula_takes_a_name_from_a_variable(fit, mtcars):
    first, second = "wt", "hp"  # noqa: F841
    found = r.lm("mpg ~ get(first) + eval(parse(text = second))", mtcars)
    assert r.predict(found, mtcars).values == pytest.approx(fit.fitted_values.values)


def test_the_seed_is_that_at_the_start_of_the_bootstrap():
    r.set_seed(1)
    first, second = (r.boot([1.0, 2.0], lambda x, i: 0, 2) for _ in range(2))
    assert (first.seed.values[1], second.seed.values[1]) == (624, 4)


@settings(max_examples=20, deadline=None)
@given(st.integers(0, 2**32 - 1), st.integers(2, 12))
def test_a_banner_and_its_merges_say_the_same(seed, rows):
    points = np.random.default_rng(seed).integers(0, 5, rows)
    order, banner = divide(np.abs(points[:, None] - points).astype(float))
    again = banner_of(merges_of(order, banner), np.sort(banner))
    assert sorted(order) == list(range(rows))
    assert sorted(again[1]) == sorted(banner)
    assert banner.max() == np.ptp(points)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda d: r.tree("am ~ wt", d, method="class"), "only a factor gives classes"),
        (lambda d: r.kmeans(d.assign(name="a"), 2), "'name' of 'x' is not numeric"),
        (lambda d: r.tune(r.svm, "mpg ~ wt", data=d, ranges={"costs": [1]}), "mean 'cost'"),
        (lambda d: r.powerTransform("am ~ wt", d), "strictly positive"),
        (lambda d: r.factanal(d.r[:, 1:4], 2), "too many for 4 variables"),
        (lambda d: r.daisy(d.assign(name="a")), "make it a factor"),
        (lambda d: r.resamples([d, d]), "results of train"),
        (lambda d: r.gqtest("mpg ~ wt", fraction=30, data=d), "too many central"),
        (lambda d: r.leveragePlots(r.glm("am ~ wt", r.binomial, d)), "see avPlots"),
        (lambda d: r.sensitivity(r.factor(d.cyl), r.factor(d.cyl)), "same two levels"),
        (lambda d: r.supsmu(d.wt, d.mpg, span=2), "'span' must be from 0 to 1"),
    ],
)
def test_bad_input_names_its_cause(mtcars, call, message):
    with pytest.raises(RError, match=message):
        call(mtcars)


def test_a_formula_in_text_sees_the_arguments_of_its_function(mtcars):
    text = "sapply(k, function(j) length(coef(lm(mpg ~ poly(wt, j), mtcars))))"
    assert list(r.with_({"k": [1, 2]}, text)) == [2, 3]


def test_a_lagged_series_is_not_paired_by_position():
    y = r.ts([1.0, 3, 2, 5])  # noqa: F841
    with pytest.raises(RError, match="ts_intersect"):
        r.lm("y ~ lag(y, -1)")


def test_makeX_keeps_columns_whose_names_repeat():
    x = r.makeX(r.data_frame(x=r.factor([1, 2]), x1=[5, 6]))
    assert (list(r.colnames(x)), x.values.tolist()) == (["x1", "x2", "x1"], [[1, 0, 5], [0, 1, 6]])


@pytest.mark.parametrize("x", [np.eye(4, 9), np.eye(6, 3) * [1, 1, 0]], ids=["wide", "constant"])
def test_pam_without_principal_components_shows_its_silhouette(x):
    r.plot(r.pam(x, 2))
    assert r.par("usr").values[1] >= 1


def test_a_tree_of_numbered_classes_is_tuned_by_its_classes(mtcars):
    def errors(formula, **options):
        r.set_seed(1)
        return list(r.tune_rpart(formula, mtcars, cp=[0.01, 0.9], **options).performances.error)

    assert errors("am ~ wt", method="class") == errors("factor(am) ~ wt")


def test_arguments_that_could_have_no_effect_are_refused(mtcars):
    for call in (
        lambda: r.Boxplot(mtcars.hp, subset=mtcars.am == 1),
        lambda: r.Boxplot(mtcars[["hp", "wt"]], mtcars.am),
        lambda: r.scatterplot(mtcars.hp, mtcars.wt, data=mtcars),
        lambda: r.factanal(mtcars, 1, data=mtcars),
    ):
        with pytest.raises(RError, match=r"a formula|one vector"):
            call()


def test_featurePlot_takes_text_for_classes():
    r.plot(r.featurePlot(r.data("cars"), ["a", "b"] * 25, "box"))
    assert spans([1, 2], 0)


def test_effects_are_named_for_the_columns_that_were_kept(mtcars):
    x = np.column_stack([mtcars.wt, 2 * mtcars.wt, mtcars.hp])
    assert list(r.lm_fit(x, mtcars.mpg).effects.names[:3]) == ["x1", "x3", ""]
