"""The charts of gplots, scatterplot3d and RColorBrewer."""

import numpy as np
import pytest

import rstyle as R
from tests.graphics import drawn


def test_the_bars_of_plotmeans_are_the_t_intervals():
    teeth = R.data("ToothGrowth")
    R.plotmeans("len ~ supp", teeth, p=0.9, connect=False)
    test = R.t_test(teeth.len.r[teeth.supp == "OJ"], conf_level=0.9)
    assert drawn.dots()[0] == pytest.approx([1, *test.estimate])
    assert np.ravel(drawn.strokes()[0])[[1, 3]] == pytest.approx(list(test.conf_int))
    assert "n=30" in drawn.texts()


def test_points_in_space_keep_their_colours_and_the_far_ones_come_first():
    cloud = R.scatterplot3d(
        [1, 2, 3], [1, 3, 2], [1, 2, 9], ["red", "blue", "black"], 16, zlim=[0, 5]
    )
    at = cloud.xyz_convert([2, 1], [3, 1], [2, 1])
    assert np.allclose(drawn.dots(), np.column_stack([at.x, at.y]))
    assert drawn.codes(drawn.symbols()[0].get_facecolors()) == ["#0000FFFF", "#FF0000FF"]


def test_a_plane_passes_through_its_corner():
    cloud = R.scatterplot3d(R.data("trees"))
    cloud.plane3d(2, 1, 0.5)
    corner = cloud.xyz_convert(22, 90, 69)
    assert drawn.strokes()[-1][-1] == pytest.approx([*corner.x, *corner.y])


def test_swatches():
    R.display_brewer_all(10, colorblindFriendly=True)
    assert list(drawn.texts()) == ["BrBG", "PiYG", "PRGn", "PuOr", "RdBu", "RdYlBu", "Paired"]
    R.display_brewer_pal(3, "Set1")
    assert drawn.fills() == ["#E41A1CFF", "#377EB8FF", "#4DAF4AFF"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: R.scatterplot3d([1, 2], [3, 4]), "give x, y and z"),
        (lambda: R.scatterplot3d(R.data("trees")).plane3d([1, 2]), "two slopes"),
        (lambda: R.plotmeans("len ~ supp", R.data("ToothGrowth"), p=95), "below 1"),
        (lambda: R.display_brewer_all(13), "no scheme"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(R.RError, match=message):
        call()
