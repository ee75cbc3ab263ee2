import numpy as np
import pytest

from rstyle.numerics.discriminant import groups, linear, quadratic
from rstyle.numerics.discriminant.groups import Groups

PRIOR = np.array([0.2, 0.3, 0.5])


def problem(seed, rows, closeness=1.0):
    rng = np.random.default_rng(seed)
    labels = rng.permutation(np.arange(rows) % 3)
    labels = np.sort(labels) if seed % 2 else labels
    x = rng.normal(size=(rows, 4)) + rng.normal(size=(3, 4))[labels] + 100
    x[:, 3] = x[:, 0] + closeness * x[:, 3]
    return x, labels


def shrink_blocks(monkeypatch):
    monkeypatch.setattr(groups, "_BLOCK_CELLS", 400)
    monkeypatch.setattr(groups, "_LEAST_BLOCK_ROWS", 1)


def linear_fit(x, labels, lost=1):
    within = linear.Within(Groups(x, labels, pooled=True), lost)
    return within, within.discriminants(within.sphering(1e-4), PRIOR, 1e-4)[0]


@pytest.mark.parametrize("closeness", [1, 3e-4])
@pytest.mark.parametrize("seed", range(10))
def test_condensing_keeps_the_estimates_and_their_signs(monkeypatch, seed, closeness):
    x, labels = problem(seed, 400, closeness)

    def estimates():
        within, scaling = linear_fit(x, labels)
        densities = quadratic.densities(Groups(x, labels, pooled=False), 1)
        return (
            scaling,
            *densities,
            *linear.classify(
                x - 100 * (seed % 2), within.groups.means - 100 * (seed % 2), scaling, PRIOR
            ),
        )

    whole = estimates()
    shrink_blocks(monkeypatch)
    assert len(groups.blocks_of(x)) > 1
    for blocked, expected in zip(estimates(), whole):
        np.testing.assert_allclose(blocked, expected, rtol=1e-6, atol=1e-9)


def test_a_constant_column_is_found_in_blocks_too(monkeypatch):
    shrink_blocks(monkeypatch)
    x, labels = problem(0, 400)
    x[labels == 1, 2] = 0.1
    with pytest.raises(quadratic.RankDeficiency) as fault:
        quadratic.densities(Groups(x, labels, pooled=False), 1)
    assert (fault.value.group, fault.value.column) == (1, 2)


@pytest.mark.parametrize("lost", [0, 1])
def test_leaving_one_out_in_closed_form_equals_refitting(lost):
    x, labels = problem(2, 30)
    within, _ = linear_fit(x, labels, lost)
    by_lda = within.leave_one_out(within.sphering(1e-4), PRIOR)
    apart = Groups(x, labels, pooled=False)
    by_qda = quadratic.leave_one_out(apart, quadratic.densities(apart, lost), PRIOR, lost)
    for row in range(len(x)):
        others, scaling = linear_fit(np.delete(x, row, 0), np.delete(labels, row), lost)
        posterior, _ = linear.classify(x[[row]], others.groups.means, scaling, PRIOR)
        np.testing.assert_allclose(by_lda[row], posterior[0], rtol=1e-7)
        apart = Groups(others.groups.x, others.groups.labels, pooled=False)
        posterior = quadratic.classify(x[[row]], quadratic.densities(apart, lost), PRIOR)
        np.testing.assert_allclose(by_qda[row], posterior[0], rtol=1e-7)
