import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import RError, augment, biplot, data, glance, prcomp, predict, screeplot, tidy


@given(st.integers(0, 999), st.integers(3, 20), st.integers(1, 6))
def test_the_scores_rebuild_the_data(seed, rows, width):
    x = np.random.default_rng(seed).normal(size=(rows, width))
    fit = prcomp(x, scale_=True)
    rebuilt = np.asarray(fit.x) @ np.asarray(fit.rotation).T
    assert np.allclose(rebuilt * np.asarray(fit.scale) + np.asarray(fit.center), x)


def test_new_columns_are_matched_by_name():
    arrests = data("USArrests")
    fit = prcomp("~ .", arrests)
    assert np.allclose(predict(fit, arrests.r[:, 4:1]), fit.x)
    assert np.allclose(predict(prcomp(arrests), arrests.r[:, 4:1]), fit.x)


def test_plain_frames():
    fit = prcomp(data("USArrests"), rank_=2)
    assert tidy(fit).cumulative.iloc[-1] == pytest.approx(1)
    assert glance(fit).components.item() == 2
    assert list(augment(fit, data("USArrests")))[-2:] == [".fittedPC1", ".fittedPC2"]


def test_the_biplot_writes_each_row_at_its_scores():
    fit = prcomp(data("USArrests"), scale_=True)
    biplot(fit, scale=0)
    places = {label.get_text(): label.get_position() for label in plt.gca().texts}
    assert np.allclose(places["Texas"], fit.x.r["Texas", 1:2])
    ratios = np.divide(places["Murder"], np.asarray(fit.rotation.r["Murder", 1:2]))
    assert ratios[0] == pytest.approx(ratios[1])


def test_the_scree_plot_shows_the_variances():
    pca = prcomp(data("USArrests"))
    screeplot(pca, npcs=3, type="lines")
    assert np.allclose(plt.gca().collections[-1].get_offsets()[:, 1], pca.sdev.r[1:3] ** 2)
    assert plt.gca().get_title() == "pca"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: prcomp(data("iris")), "'Species'"),
        (lambda: prcomp(data("airquality")), "NA in row 5"),
        (lambda: prcomp({"a": [1, 2], "b": [3, 3]}, scale_=True), "'b' is constant"),
        (lambda: prcomp("speed ~ dist", data("cars")), "no response"),
        (lambda: biplot(prcomp(data("cars")), choices=[1, 3]), "two of the 2"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(RError, match=message):
        call()
