import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rstyle as R


@given(st.integers(0, 10**6), st.integers(1, 5), st.sampled_from(["H", "L", "M"]))
def test_the_parts_of_a_clustering_agree(seed, k, algorithm):
    x = np.random.default_rng(seed).normal(size=(30, 2))
    R.set_seed(seed)
    km = R.kmeans(x, k, iter_max=100, algorithm=algorithm)
    assert R.predict(km, x).tolist() == km.cluster.tolist()
    assert km.tot_withinss == pytest.approx(((x - R.fitted(km).values) ** 2).sum())
    assert km.totss == pytest.approx(x.var(axis=0).sum() * len(x))


def test_a_pickled_clustering_predicts_by_its_formula():
    iris = R.data("iris")
    noted = iris.assign(note="confidential")
    km = R.kmeans("~ log(Petal.Length) + Petal.Width", 3, data=noted)
    saved = pickle.dumps(km)
    assert b"confidential" not in saved
    assert R.predict(pickle.loads(saved), iris).tolist() == km.cluster.tolist()


def test_a_row_with_na_has_no_cluster():
    km = R.kmeans([1, 2, 8, 9], [1, 9])
    assert str(R.predict(km, [0, None, 7])) == "[1]  1 NA  2"


def test_the_plain_frames():
    faithful = R.data("faithful")
    km = R.kmeans(faithful, 2)
    assert list(R.tidy(km)) == ["eruptions", "waiting", "size", "withinss", "cluster"]
    assert R.glance(km)["totss"].item() == km.totss
    means = R.augment(km, faithful).groupby(".cluster").mean()
    np.testing.assert_allclose(means, km.centers.values)
    with pytest.raises(R.RError, match="'data' has 6 rows"):
        R.augment(km, R.head(faithful))
