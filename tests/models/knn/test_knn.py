import tracemalloc

import numpy as np
import pytest

import rstyle as R


def test_columns_in_another_order_are_matched_by_name():
    iris = R.data("iris")
    found = R.knn(iris.r[:, 1:4], iris.r[:, 4:1], iris.Species)
    assert list(found) == list(iris.Species)


def test_a_column_that_has_moved_while_another_is_absent_is_refused():
    with pytest.raises(R.RError, match="no column 'a'"):
        R.knn({"a": [1, 2], "b": [3, 4]}, {"b": [3], "z": [1]}, ["u", "v"])


def test_there_is_no_cap_on_k_or_on_ties():
    classes = ["a"] * 700 + ["b"] * 800
    assert list(R.knn(np.arange(1500), [0], classes, k=1399)) == ["a"]
    tied = R.knn(np.zeros(1500), [1], classes, prob=True)
    assert (list(tied), R.attr(tied, "prob").tolist()) == (["b"], [800 / 1500])


def test_memory_does_not_grow_as_train_times_test():
    rng = np.random.default_rng(1)
    x, y = rng.normal(size=(8000, 20)), rng.integers(2, size=8000)
    R.knn(x, x, y)  # Any compiling happens here, unmeasured.
    tracemalloc.start()
    found = R.knn(x, x, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (found.codes == y).all()
    assert peak < 8000 * 8000 * 8 / 4


@pytest.mark.parametrize("classify", [R.knn, R.knn1])
def test_an_id_for_the_classes_is_refused_at_once(classify):
    x = np.arange(20_000.0)
    with pytest.raises(R.RError, match="20,000 classes among 20,000 rows"):
        classify(x, x, np.arange(20_000))
    assert classify(x, [7.2], np.arange(20_000)).tolist() == [7]
