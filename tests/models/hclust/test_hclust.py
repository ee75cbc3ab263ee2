import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage

import rstyle
from rstyle import (
    RError,
    as_dist,
    as_matrix,
    augment,
    c,
    cutree,
    data,
    dist,
    glance,
    hclust,
    plot,
    rect_hclust,
    tidy,
)
from rstyle.numerics.agglomeration import LINKAGES, _merge_nearest

SCIPY_NAMES = {"ward.D2": "ward", "single": "single", "complete": "complete", "average": "average"}


@given(st.integers(0, 999), st.integers(2, 15), st.sampled_from(list(SCIPY_NAMES)))
def test_without_ties_the_heights_are_scipys(seed, rows, method):
    x = np.random.default_rng(seed).normal(size=(rows, 3))
    tree = hclust(dist(x), method)
    assert np.allclose(tree.height, linkage(x, SCIPY_NAMES[method])[:, 2])
    assert sorted(tree.order) == list(range(1, rows + 1))
    assert max(cutree(tree, rows // 2)) == rows // 2


def test_the_compiled_kernel_is_the_interpreted_one():
    gaps = dist(data("iris").r[1:40, 1:4]).values
    for method in range(len(LINKAGES)):
        slow = _merge_nearest.interpreted(gaps.copy(), np.ones(40), method)
        fast = _merge_nearest.compiled(gaps.copy(), np.ones(40), method)
        assert all(map(np.array_equal, slow, fast))


def test_distances_survive_a_matrix():
    gaps = dist(data("USArrests").r[1:5, :])
    assert str(as_dist(as_matrix(gaps))) == str(gaps)


def test_the_dendrogram_joins_leaves_at_their_heights():
    tree = hclust(dist(c(a=1, b=2, c=6)))
    plot(tree, hang=-1)
    members = rect_hclust(tree, k=2)
    axes = plt.gca()
    drawn = [s.tolist() for each in axes.collections[:2] for s in each.get_segments()]
    assert [[2, 1], [3, 1]] in drawn
    assert [[1, 5], [2.5, 5]] in drawn
    assert {t.get_text(): t.get_position()[0] for t in axes.texts[-3:]} == {"c": 1, "a": 2, "b": 3}
    assert [list(each) for each in members] == [[3], [1, 2]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dist(data("iris")), "'Species'"),
        (lambda: dist(np.zeros(70_000)), "at most 65,536"),
        (lambda: hclust(data("cars")), r"dist\(x\)"),
        (lambda: hclust(dist([1])), "at least 2"),
        (lambda: hclust(dist([1, None, 3])), "NA or infinite"),
        (lambda: cutree(hclust(dist([1, 2]))), "'k' or 'h'"),
        (lambda: cutree(hclust(dist([1, 2])), 3), "between 1 and 2"),
        (lambda: as_dist(data("cars")), "square"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(RError, match=message):
        call()


def test_plain_frames():
    points = {"x": [1, 2, 6]}
    tree = hclust(dist(points["x"]))
    assert tidy(tree).height.tolist() == [1, 5]
    assert glance(tree).nobs.item() == 3
    assert augment(tree, points, k=2)[".cluster"].tolist() == [1, 1, 2]


def test_rect_hclust_takes_clusters_that_are_at_hand():
    tree = rstyle.hclust(rstyle.dist(rstyle.c(1, 2, 6)))
    rstyle.plot(tree)
    members = rstyle.rect_hclust(tree, 2, cluster=rstyle.cutree(tree, 2))
    assert [each.tolist() for each in members] == [[3], [1, 2]]
    with pytest.raises(rstyle.RError, match="clusters of this cut"):
        rstyle.rect_hclust(tree, 2, cluster=[1, 2, 3])
