"""What `termplot` draws. The limits are those of R's `par("usr")`."""

import pickle

import numpy as np
import pytest
from matplotlib import pyplot as plt

import rstyle as rs

CARS = rs.data("mtcars")


@pytest.fixture
def fit():
    return rs.lm("mpg ~ log(wt) + factor(cyl) + poly(hp, 2)", CARS)


@pytest.mark.parametrize(
    ("options", "usr"),
    [
        ({"terms": 1}, [1.35656, 5.58044, -6.530769, 7.989799]),
        ({"terms": 1, "se": True}, [1.35656, 5.58044, -9.269206, 11.340027]),
        ({"terms": 2, "rug": True}, [0.157748, 3.728552, -0.8814987, 0.3989376]),
        ({"terms": 2, "partial_resid": True}, [0.38, 3.62, -3.123227, 5.226391]),
        ({"ylim": "free"}, [40.68, 346.32, -4.002663, 5.247192]),
        ({"ylim": [-10, 10], "rug": True}, [20.0776, 347.1124, -10.8, 10.8]),
        (
            {"se": True, "partial_resid": True, "rug": True},
            [20.0776, 347.1124, -10.65842, 11.39346],
        ),
    ],
)
def test_the_last_panel_has_rs_limits(fit, options, usr):
    rs.termplot(fit, **options)
    np.testing.assert_allclose(rs.par("usr"), usr, rtol=1e-6)


def test_partial_residuals_are_drawn_against_the_untransformed_predictor(fit):
    assert rs.termplot(fit, terms="log(wt)", partial_resid=True) == 1
    drawn = np.asarray(plt.gca().collections[-1].get_offsets()).T
    np.testing.assert_allclose(drawn, [CARS.wt, rs.residuals(fit, "partial").values[:, 0]])


def test_a_rug_takes_one_number_a_row_from_the_stream(fit):
    rs.set_seed(1)
    rs.termplot(fit, rug=True)
    following = rs.runif(1)[0]
    rs.set_seed(1)
    assert following == rs.runif(97)[96]


def test_a_saved_fit_needs_its_data_again(fit):
    restored = pickle.loads(pickle.dumps(fit))
    with pytest.raises(rs.RError, match="keeps no wt: give 'data'"):
        rs.termplot(restored)
    assert str(rs.termplot(restored, CARS, plot=False)) == str(rs.termplot(fit, plot=False))


def test_interactions_are_left_out_with_a_warning():
    with pytest.warns(rs.RWarning, match="interactions"):
        assert rs.termplot(rs.lm("mpg ~ wt * am", CARS), plot=False).keys() == ["wt", "am"]
