import numpy as np
import pytest

import rstyle as R

POINTS = np.random.default_rng(3).normal(size=(12, 4))


def test_only_the_order_of_the_distances_matters_to_kruskal():
    distances = R.as_matrix(R.dist(POINTS))
    first, second = (R.isoMDS(d, POINTS[:, :2], trace=False) for d in (distances, distances**3))
    assert first.stress == second.stress


@pytest.mark.parametrize("scale", [R.sammon, R.isoMDS])
def test_a_missing_distance_needs_a_start_and_is_then_passed_over(scale):
    distances = R.as_matrix(R.dist(POINTS[:, :2]))
    distances.r[1, 2] = distances.r[2, 1] = R.NA
    with pytest.raises(R.RError, match="give a first configuration"):
        scale(distances)
    assert scale(distances, POINTS[:, :2], trace=False).stress == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("scale", [R.sammon, R.isoMDS])
def test_bad_input(scale):
    with pytest.raises(R.RError, match="between objects 1 and 13"):
        scale(R.dist(np.vstack([POINTS, POINTS[0]])))
    with pytest.raises(R.RError, match="must be 12 by 2"):
        scale(R.dist(POINTS), POINTS)
