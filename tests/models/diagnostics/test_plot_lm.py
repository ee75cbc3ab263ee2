import numpy as np
import pytest
from matplotlib import pyplot as plt

import rstyle as rs


@pytest.fixture
def fit():
    return rs.lm("dist ~ speed", rs.data("cars"))


def drawn(fit, which, **options):
    """The points of one panel, and all that is written on it."""
    rs.plot(fit, which, **options)
    axes = plt.gca()
    return np.asarray(axes.collections[0].get_offsets()).T, [t.get_text() for t in axes.texts]


def test_four_pages_are_drawn_by_default(fit):
    rs.plot(fit)
    assert len(plt.get_fignums()) == 4


def test_residuals_are_drawn_against_fitted_values_with_their_trend(fit):
    points, texts = drawn(fit, 1)
    np.testing.assert_allclose(points, [rs.fitted(fit), rs.residuals(fit)])
    assert {"49", "23", "35", "Residuals vs Fitted"} <= set(texts)
    trend = rs.lowess(rs.fitted(fit), rs.residuals(fit))
    np.testing.assert_allclose(plt.gca().lines[0].get_ydata(), trend.y)


def test_standardised_residuals_are_drawn_against_normal_quantiles(fit):
    points, _ = drawn(fit, 2)
    expected = rs.qqnorm(rs.rstandard(fit), plot_it=False)
    np.testing.assert_allclose(points, [expected.x, expected.y])


def test_the_leverage_panel_names_the_rows_of_greatest_cooks_distance(fit):
    points, texts = drawn(fit, 5, id_n=1, labels_id=[f"car {i}" for i in range(1, 51)])
    np.testing.assert_allclose(points, [rs.hatvalues(fit), rs.rstandard(fit)])
    assert [text for text in texts if text.startswith("car")] == ["car 49"]
    contours = [line.get_data() for line in plt.gca().lines if len(line.get_xdata()) == 101]
    distances = [residual**2 * hat / (2 * (1 - hat)) for hat, residual in contours]
    np.testing.assert_allclose(distances, np.outer([0.5, 1, 0.5, 1], np.ones(101)))


def test_a_glm_shows_pearson_residuals_on_the_scale_of_the_link():
    fit = rs.glm("am ~ wt", rs.binomial, rs.data("mtcars"), weights="carb - 1")
    points, _ = drawn(fit, 3)
    used = np.asarray(rs.weights(fit)) > 0
    spread = np.sqrt(np.abs(rs.rstandard(fit, type="pearson")))
    np.testing.assert_allclose(points, [np.asarray(rs.predict(fit))[used], spread])


def test_a_balanced_design_shows_levels_in_place_of_leverage():
    points, _ = drawn(rs.aov("breaks ~ wool + tension", rs.data("warpbreaks")), 5)
    assert points[0].tolist() == np.repeat(range(6), 9).tolist()


def test_a_row_of_leverage_one_is_left_out_with_a_warning():
    fit = rs.lm("dist ~ speed + I(speed == 25)", rs.data("cars"))
    with pytest.warns(rs.RWarning, match="leverage one: 50"):
        points, _ = drawn(fit, 5)
    assert np.isfinite(points[0]).sum() == 49


def test_abline_draws_the_fitted_line(fit):
    rs.plot(rs.data("cars"))
    rs.abline(fit)
    x, y = plt.gca().lines[-1].get_data()
    np.testing.assert_allclose(y, rs.predict(fit, {"speed": list(x)}))


def test_tukeys_intervals_are_drawn_from_the_top_down():
    comparisons = rs.TukeyHSD(rs.aov("breaks ~ tension", rs.data("warpbreaks")))
    rs.plot(comparisons, las=1)
    ends = np.array(plt.gca().collections[0].get_segments())
    np.testing.assert_allclose(ends[:, :, 0], comparisons.tension[:, 1:3])
    assert ends[:, 0, 1].tolist() == [3, 2, 1]
