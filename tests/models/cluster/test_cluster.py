"""Medoids, silhouettes and gaps against their definitions, and their refusals."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import silhouette_samples

import rstyle as r
from rstyle.errors import RError
from rstyle.numerics.cluster import pairs
from rstyle.numerics.cluster.gap import dispersion

quickly = settings(max_examples=15, deadline=None, derandomize=True)
seeds = st.integers(0, 10_000)
LINE = np.array([0.0, 1, 3, 10, 11, 14])


def points(seed, rows=14):
    return np.random.default_rng(seed).normal(size=(rows, 2)).round(1)


@quickly
@given(seeds, st.integers(1, 5))
def test_no_swap_improves_on_the_medoids(seed, k):
    x = points(seed)
    fit, square = r.pam(x, k), squareform(pdist(x))
    medoids = fit.id_med.values - 1
    cost = square[medoids[fit.clustering.values - 1], np.arange(len(x))].mean()
    assert fit.objective.values[1] == pytest.approx(cost)
    for leaving in range(k):
        for entering in range(len(x)):
            swapped = [*np.delete(medoids, leaving), entering]
            assert square[swapped].min(axis=0).mean() >= cost - 1e-12


@quickly
@given(seeds, st.integers(2, 9))
def test_widths_are_scikit_learns(seed, k):
    x = points(seed)
    clusters = np.arange(len(x)) % k
    widths = r.silhouette(clusters, r.dist(x)).values[:, 2]
    assert widths == pytest.approx(silhouette_samples(x, clusters), abs=1e-7)


@pytest.mark.parametrize("power", [1, 2, 3])
def test_dispersion_follows_its_definition_across_blocks(power):
    x, labels = points(1, 600), np.arange(600) % 2
    expected = sum((pdist(x[labels == each]) ** power).sum() / 600 for each in (0, 1))
    assert dispersion(x, labels, power) == pytest.approx(expected)


def test_pausing_for_interrupts_changes_nothing(monkeypatch):
    whole = repr(r.pam(points(2), 3))
    monkeypatch.setattr(pairs, "_STEPS_BETWEEN_INTERRUPTS", 50)
    assert repr(r.pam(points(2), 3)) == whole


def test_tidiers():
    fit = r.pam(r.data_frame(a=LINE), 2)
    assert r.tidy(fit)[["size", "a"]].to_numpy().tolist() == [[3, 1], [3, 11]]
    assert r.augment(fit)[".cluster"].tolist() == [1, 1, 1, 2, 2, 2]
    assert r.glance(fit).iloc[0, 0] == pytest.approx(r.summary(r.silhouette(fit)).avg_width)


def test_plots_span_their_values():
    r.plot(r.silhouette([1, 1, 2, 2, 2, 2], r.dist(LINE)), col=["red", "blue"])
    assert r.par("usr").values[0] < -0.5
    r.plot(r.pam(LINE, 2))
    assert r.par("usr").values[:2] == pytest.approx([0, 1])
    r.set_seed(1)
    gap = r.clusGap(LINE, r.pam, 3, B=3)
    r.plot(gap)
    assert r.par("usr").values[3] > gap.Tab.values[:, 2:].sum(axis=1).max()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: r.pam(np.zeros((30_001, 1)), 2), "at most 30,000"),
        (lambda: r.pam(LINE, 6), "less than the number of rows"),
        (lambda: r.pam([1, np.nan, 3], 2), "no column without NA"),
        (lambda: r.pam([1, np.inf, 3], 2), "infinite"),
        (lambda: r.pam(LINE, 2, medoids=[1, 1]), "2 different row numbers"),
        (lambda: r.pam([1, 2, 3, 4], 2, diss=True), "distances between n rows"),
        (lambda: r.silhouette([1, 2], r.dist(LINE)), "has 2 rows"),
        (lambda: r.silhouette([1, 1.5, 2], r.dist(LINE[:3])), "whole number"),
        (lambda: r.silhouette(r.pam(LINE, 1)), "at least two clusters"),
        (lambda: r.clusGap(LINE, lambda x, k: k, 2), "'FUNcluster' must return"),
        (lambda: r.clusGap(LINE, r.kmeans, 7), "at most the number of rows"),
        (lambda: r.maxSE([1, 2], [1]), "same length"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(RError, match=message):
        call()


def test_a_silhouette_with_row_names_is_still_one():
    named = r.set_rownames(r.silhouette([1, 1, 2], r.dist(LINE[:3])), ["a", "b", "c"])
    assert list(r.class_(named)) == ["silhouette"]
    assert list(r.rownames(r.sortSilhouette(named))) == ["a", "b", "c"]
