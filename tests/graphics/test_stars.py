"""Star plots."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

import rstyle as R

ROWS = R.rbind([0, 0, 0, 0], [1, 2, 4, 8], [2, 2, 8, 32])


def test_rays_are_scaled_by_column_and_run_anticlockwise():
    centre = R.as_matrix(R.stars(ROWS)).values[1]
    tips = plt.gca().patches[1].get_xy()[:4] - centre
    assert tips == pytest.approx(np.array([[0.5, 0], [0, 1], [-0.5, 0], [0, -0.25]]))


def test_segments_and_their_key_have_a_sector_for_each_column():
    R.stars(ROWS, draw_segments=True, key_loc=[4, 2], key_labels=list("abcd"))
    assert len(plt.gca().patches) == 16
    assert R.par("mar").tolist() == [5.1, 4.1, 4.1, 2.1]


@pytest.mark.parametrize(
    ("arguments", "message"), [({"nrow": 1, "ncol": 2}, "cannot hold"), ({"locations": 1}, "two")]
)
def test_bad_input(arguments, message):
    with pytest.raises(R.RError, match=message):
        R.stars(ROWS, **arguments)
