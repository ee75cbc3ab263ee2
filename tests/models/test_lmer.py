import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import block_diag

import rstyle as R
from rstyle.numerics.mixed import precision
from tests.generators.lmer import grouped
from tests.models import contract

seeded = settings(max_examples=8, derandomize=True, deadline=None)
seeds = st.integers(0, 10_000)


class TestContract(contract.ModelContract):
    model = staticmethod(R.lmer)
    predictors = ("a", "b", "(1 | g)")

    def test_new_level(self, data):
        with pytest.raises(R.RError, match="new level"):
            self.predict(self.fit(data), data.assign(g="z"))


class TestGlmerContract(TestContract):
    model = staticmethod(R.glmer)
    response = "event"
    arguments = {"family": R.binomial}  # noqa: RUF012


@pytest.fixture
def d():
    return grouped(np.random.default_rng(3))


def dense_model(fit):
    """Z, and the covariance of b, as the textbook writes them."""
    columns, blocks = [], []
    for term, covariance in zip(fit.training.random, R.VarCorr(fit)):
        members, z = np.eye(len(term.levels))[term.codes], term.columns.design.array()
        columns.append((members[:, :, None] * z[:, None]).reshape(len(z), -1))
        blocks += [covariance.values] * len(term.levels)
    return np.hstack(columns), block_diag(*blocks)


@seeded
@given(seeds, st.sampled_from(["(x | g)", "(x || g) + (z | h)", "(1 | g/k) + (1 | h)"]))
def test_the_fit_is_generalised_least_squares_at_its_variances(seed, random):
    d = grouped(np.random.default_rng(seed))
    fit = R.lmer(f"y ~ x + {random}", d, REML=False, weights="w")
    (z, g), x, y = dense_model(fit), R.model_matrix(fit).values, d.y.to_numpy()
    inverse = np.linalg.inv(z @ g @ z.T + np.diag(R.sigma(fit) ** 2 / d.w))
    covariance = np.linalg.inv(x.T @ inverse @ x)
    left = y - x @ (beta := covariance @ x.T @ inverse @ y)
    deviance = left @ inverse @ left - np.linalg.slogdet(inverse / (2 * np.pi))[1]
    assert np.allclose(R.fixef(fit).values, beta)
    assert np.allclose(R.vcov(fit).values, covariance)
    assert R.deviance(fit) == pytest.approx(deviance, rel=1e-10)
    assert np.allclose(R.fitted(fit).values, x @ beta + z @ g @ z.T @ inverse @ left)
    variances = np.diag(g - g @ z.T @ inverse @ z @ g)
    assert np.allclose(
        np.sort(R.as_data_frame(R.ranef(fit)).condsd.to_numpy() ** 2), np.sort(variances)
    )


@seeded
@given(seeds)
def test_a_balanced_layout_has_the_variances_of_its_mean_squares(seed):
    rng, g = np.random.default_rng(seed), np.repeat(np.arange(12), 5)
    y = 2 * rng.normal(size=12)[g] + rng.normal(size=60)
    between, within = (
        5 * y.reshape(12, 5).mean(1).var(ddof=1),
        y.reshape(12, 5).var(1, ddof=1).mean(),
    )
    found = R.as_data_frame(R.VarCorr(R.lmer("y ~ (1 | g)", {"y": y, "g": g}))).vcov
    assert np.allclose(found.to_numpy(), [(between - within) / 5, within], rtol=1e-6)


@seeded
@given(seeds)
def test_units_and_origins_do_not_matter(seed):
    d = grouped(np.random.default_rng(seed))
    moved = d.assign(x=2000 + 50 * d.x, y=d.y + 1e6)
    plain, far = (R.lmer("y ~ x + (x | g)", each, REML=False) for each in (d, moved))
    assert np.allclose(R.residuals(plain).values, R.residuals(far).values, atol=1e-5)


@pytest.mark.parametrize("random", ["(x | g) + (x | h)", "(1 | g/k)"])
def test_sparse_and_dense_arithmetic_agree(d, monkeypatch, random):
    dense = R.as_data_frame(R.ranef(R.lmer(f"y ~ x + {random}", d))).to_pandas()
    monkeypatch.setattr(precision, "_CHEAP_PRODUCT", 0)
    monkeypatch.setattr(precision, "_DENSE_SHARE", 1.1)
    monkeypatch.setattr(precision, "_CELLS_AT_ONCE", 300)
    sparse = R.as_data_frame(R.ranef(R.lmer(f"y ~ x + {random}", d))).to_pandas()
    pd.testing.assert_frame_equal(sparse, dense, atol=1e-6)


def test_memory_is_linear_in_the_levels():
    rng, pupil = np.random.default_rng(1), np.repeat(np.arange(20_000), 2)
    school = pupil // 4
    y = rng.normal(size=20_000)[pupil] + rng.normal(size=5000)[school] + rng.normal(size=40_000)
    tracemalloc.start()
    fit = R.lmer("y ~ (1 | school/pupil)", {"y": y, "pupil": pupil, "school": school})
    effects = R.ranef(fit)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100e6
    assert len(effects.school) == 5000
    assert np.allclose(fit.theta.values, 1, atol=0.1)


def test_a_profile_limit_is_where_the_likelihood_ratio_test_just_rejects(d):
    fit = R.lmer("y ~ x + (x | g)", d, REML=False, weights="w")
    for limit in R.confint(fit, "x").values[0]:
        held = R.lmer("y ~ (x | g)", d, REML=False, weights="w", offset=limit * d.x)
        assert R.deviance(held) - R.deviance(fit) == pytest.approx(R.qchisq(0.95, 1), rel=1e-5)


def test_new_rows_are_coded_as_the_fit_was(d):
    fit = R.glmer("count ~ poly(x, 2) + (scale(z) | g)", d, R.poisson, offset="log(w)")
    new = d.head(5).assign(g=d.g.head(5).astype(str))
    assert np.allclose(R.predict(fit, new, type="response").values, R.fitted(fit).values[:5])


def test_prediction_needs_the_groups_unless_it_leaves_out_their_effects(d):
    fit, g = R.lmer("y ~ x + (1 | g)", d), d.g  # noqa: F841
    with pytest.raises(R.RError, match=r"'g' not found.*re_form"):
        R.predict(fit, d[["x"]])
    assert R.predict(fit, {"x": 0}, re_form=R.NA).values == pytest.approx(R.fixef(fit).values[0])
    with pytest.raises(R.RError, match="the model's terms are"):
        R.predict(fit, re_form="~ (1 | h)")


def test_the_plot_has_a_point_for_each_row(d):
    import matplotlib.pyplot as plt

    fit = R.lmer("y ~ x + (1 | g)", d)
    R.plot(fit)
    assert plt.gca().get_xlabel() == "fitted(.)"
    assert plt.gca().get_xlim()[1] > R.fitted(fit).values.max()


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ x", "No random effects"),
        ("~ (1 | g)", "needs a response"),
        ("k ~ (1 | g)", "must be numeric"),
        ("cbind(y, x) ~ (1 | g)", "one column"),
        ("y ~ x:(1 | g)", "only be added"),
        ("y ~ (1 | g + h)", "a:b, or a/b"),
        ("y ~ (0 | g)", "intercept or a slope"),
        ("y ~ diag(x | g)", "covariance structures"),
        ("y ~ (1 | I(x > 100))", "> 1 sampled level"),
        ("y ~ (1 | seq_along(y))", "must be < number of observations"),
        ("y ~ (factor(h):k | g)", "unidentifiable"),
        ("y ~ (I(1/(g - 1)) | h)", "must be finite"),
        ("y ~ I(1/(g - 1)) + (1 | h)", "must be finite"),
        ("I(2 * x) ~ x + (1 | g)", "exactly"),
    ],
)
def test_a_bad_model_is_refused(d, formula, message):
    with pytest.raises(R.RError, match=message):
        R.lmer(formula, d)


@pytest.mark.parametrize(
    ("response", "arguments", "message"),
    [
        ("w", {"family": R.Gamma}, "binomial and poisson"),
        ("count", {"family": R.poisson, "nAGQ": 9}, "nAGQ=1"),
        ("I(0 * count)", {"family": R.poisson}, "constant"),
        ("count", {"family": R.poisson, "control": {"tolPwrss": 1}}, "glmerControl"),
    ],
)
def test_what_glmer_lacks_is_refused(d, response, arguments, message):
    with pytest.raises(R.RError, match=message):
        R.glmer(f"{response} ~ (1 | g)", d, **arguments)


def test_a_fit_that_cannot_be_trusted_warns(d):
    with pytest.warns(R.RWarning, match="failed to converge"):
        R.lmer("I(g + 1e-6 * z) ~ x + (1 | g)", d)
    with pytest.warns(R.RWarning, match="may be infinite"):
        R.glmer("I(x > 0) ~ x + (1 | g)", d, R.binomial)


def test_a_singular_glmer_takes_its_variances_as_known(d):
    fit = R.glmer("w ~ x + (1 | h)", d, R.poisson)
    assert R.isSingular(fit)
    assert np.allclose(R.vcov(fit).values, R.vcov(R.glm("w ~ x", R.poisson, d)).values, rtol=1e-3)


def test_fits_to_other_rows_are_not_compared(d):
    with pytest.raises(R.RError, match="same size"):
        R.anova(R.lmer("y ~ (1 | g)", d), R.lmer("y ~ x + (1 | g)", d.head(100)))


def test_fits_of_other_responses_are_not_compared(d):
    with pytest.raises(R.RError, match="different responses"):
        R.anova(R.lmer("y ~ (1 | g)", d), R.lmer("I(2 * y) ~ x + (1 | g)", d))


@pytest.mark.parametrize("loaded", ["lmerTest", "lme4 lmerTest", "lmerTest lme4", "afex"])
def test_a_port_does_not_pass_lme4s_table_off_as_lmertests(loaded):
    libraries = "".join(f"library({package})\n" for package in loaded.split())
    assert "NOT PORTED" in R.port(libraries + "lmer(y ~ (1 | g), d)")
    assert "NOT PORTED" not in R.port(libraries + "lme4::lmer(y ~ (1 | g), d)")
    assert "NOT PORTED" not in R.port(libraries + "glmer(y ~ (1 | g), d, binomial)")
