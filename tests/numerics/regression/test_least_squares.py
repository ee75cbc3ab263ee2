import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle.numerics import parallel
from rstyle.numerics.regression import blocks, triangle
from rstyle.numerics.regression.irls import Problem, irls
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.numerics.regression.links import LINKS
from rstyle.numerics.regression.variances import VARIANCES

seeds = st.integers(0, 2**32 - 1)


def random_problem(seed, rows=400, columns=5):
    rng = np.random.default_rng(seed)
    x = np.column_stack([np.ones(rows), rng.normal(size=(rows, columns - 1))])
    y = x @ rng.normal(size=columns) / 3 + rng.normal(size=rows)
    return x * 10.0 ** rng.integers(-6, 10, columns), y, rng.uniform(0, 2, rows).round(1)


def in_small_blocks(function, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "_BLOCK_CELLS", 400)
        patch.setattr(triangle, "_MOST_CELLS_TO_REFLECT", 400)
        return function(*arguments)


@given(seeds)
def test_residuals_are_orthogonal_to_every_column(seed):
    x, y, weights = random_problem(seed)
    fit = least_squares(x, y, weights)
    np.testing.assert_allclose(fit.residuals, y - x @ fit.coefficients, atol=1e-12)
    assert np.abs((weights * fit.residuals) @ x / np.linalg.norm(x, axis=0)).max() < 1e-12


@given(seeds, st.sampled_from([1, 1e-2, 1e-5, 0]))
def test_blocks_agree_with_one_piece_however_collinear(seed, independence):
    x, y, weights = random_problem(seed)
    x[:, 3] = x[:, 1] / x[:, 1].std() + independence * x[:, 3] / x[:, 3].std()
    whole, blocked = least_squares(x, y, weights), in_small_blocks(least_squares, x, y, weights)
    assert whole.solution.kept.tolist() == blocked.solution.kept.tolist()
    assert whole.solution.rank == (5 if independence else 4)
    np.testing.assert_allclose(blocked.residuals, whole.residuals, atol=1e-9)
    variances = (fit.solution.unscaled_covariance.diagonal() for fit in (blocked, whole))
    np.testing.assert_allclose(*variances, rtol=1e-9)


@given(seeds, st.sampled_from([1, 1e-5]))
def test_blocks_agree_with_one_piece_in_a_logistic_fit(seed, independence):
    x, y, weights = random_problem(seed)
    x[:, 3] = x[:, 1] / x[:, 1].std() + independence * x[:, 3] / x[:, 3].std()
    problem = Problem(x, (y > 0) * 1.0, weights, None, LINKS["logit"], VARIANCES["mu(1-mu)"])
    start = np.zeros(len(y))
    whole, blocked = irls(problem, None, start), in_small_blocks(irls, problem, None, start)
    assert blocked.iterations == whole.iterations
    np.testing.assert_allclose(blocked.eta, whole.eta, atol=1e-8)


@given(seeds, st.sampled_from([1e2, 1e5, 1e9]))
def test_blocks_agree_on_empty_columns_and_those_far_from_zero(seed, distance):
    x, y, weights = random_problem(seed)
    x[:, 1] += distance * x[:, 1].std()
    x[:, 2] = 0
    whole, blocked = least_squares(x, y, weights), in_small_blocks(least_squares, x, y, weights)
    assert blocked.solution.kept.tolist() == ([0, 1, 3, 4] if distance < 1e7 else [0, 3, 4])
    np.testing.assert_allclose(blocked.coefficients, whole.coefficients, rtol=1e-6)
    variances = (fit.solution.unscaled_covariance.diagonal() for fit in (blocked, whole))
    np.testing.assert_allclose(*variances, rtol=1e-9)


def test_results_do_not_depend_on_the_number_of_threads(monkeypatch):
    found = []
    for cores in (1, 3):
        monkeypatch.setattr(parallel, "cores", lambda cores=cores: cores)
        found.append(in_small_blocks(least_squares, *random_problem(1)).coefficients.tolist())
    assert found[0] == found[1]


@given(seeds, st.sets(st.integers(0, 4)))
def test_a_restricted_solution_is_the_fit_to_those_columns(seed, chosen):
    x, y, weights = random_problem(seed)
    columns = np.array(sorted(chosen), dtype=int)
    restricted = in_small_blocks(least_squares, x, y, weights).solution.restricted(columns)
    direct = least_squares(x[:, columns], y, weights)
    assert restricted.residual_squares == pytest.approx(weights @ direct.residuals**2)
    np.testing.assert_allclose(restricted.coefficients(), direct.coefficients, rtol=1e-7)


def test_columns_beyond_the_number_of_rows_are_aliased():
    x, y, _ = random_problem(2, rows=3, columns=6)
    x[:, 1] = 0
    assert least_squares(x, y).solution.kept.tolist() == [0, 2, 3]


@pytest.mark.parametrize("scale", [1e-170, 1e170])
def test_scales_whose_squares_overflow_are_solved(scale):
    x, y, _ = random_problem(3)
    found = in_small_blocks(least_squares, x * scale, y).coefficients * scale
    np.testing.assert_allclose(found, least_squares(x, y).coefficients, rtol=1e-10)


@pytest.mark.parametrize("link", LINKS.values(), ids=LINKS)
def test_each_link_has_the_inverse_and_slope_that_it_claims(link):
    means = np.linspace(0.05, 0.95, 10)
    eta = link.forward(means)
    np.testing.assert_allclose(link.inverse(eta), means)
    change = (link.inverse(eta + 1e-6) - link.inverse(eta - 1e-6)) / 2e-6
    np.testing.assert_allclose(link.slope(eta), change, rtol=1e-5)


def test_a_middling_design_of_powers_is_polished():
    x = np.vander(np.arange(3000) % 40 + 20.0, 8, increasing=True)
    noise = np.repeat([1.0, -1.0, 0.0], [1480, 1480, 40])  # It sums to zero at each value of x.
    found = least_squares(x, x.sum(axis=1) + noise, tol=1e-12).coefficients
    np.testing.assert_allclose(found, 1, rtol=1e-5)
