import numpy as np
import pytest

import rstyle as R
from rstyle.models.corrplot.glyphs import METHODS


@pytest.fixture(scope="module")
def correlations():
    return R.cor(R.data("mtcars").r[:, 1:7])


@pytest.mark.parametrize("method", METHODS)
def test_each_cell_of_a_half_is_drawn_in_its_place(correlations, method):
    places = R.corrplot(correlations, method, "lower", diag=False).corrPos.to_pandas()
    rows, columns = 7 - places.y.astype(int), places.x.astype(int) - 1
    assert len(places) == 21
    assert (rows > columns).all()
    assert np.array_equal(places["corr"], correlations.values[rows, columns])


def test_clusters_are_in_rs_order(correlations):
    ordered = R.corrplot(correlations, order="hclust", addrect=2)["corr"]
    assert list(R.colnames(ordered)) == ["wt", "hp", "cyl", "disp", "qsec", "mpg", "drat"]


def test_raw_data_is_refused():
    with pytest.raises(R.RError, match="is_corr=False"):
        R.corrplot(R.data("cars"))
