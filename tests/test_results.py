from dataclasses import dataclass

import pytest

import rstyle as R
from rstyle.results import Result


def test_changing_a_component_leaves_the_result_as_it_was():
    iris = R.data("iris")
    clusters, bayes = R.kmeans(iris.r[:, 1:4], 3), R.naiveBayes("Species ~ .", iris)
    before = str(clusters), str(bayes)
    labels, centres, tables = clusters.cluster, clusters["centers"], bayes.tables
    labels.r[:] = 9
    centres.r[1, 1] = 0.0
    tables[0].r[1, 1] = 0.0
    assert (labels[0], centres[0, 0], tables[0][0, 0]) == (9, 0, 0)
    assert (str(clusters), str(bayes)) == before


def test_a_change_that_would_be_lost_warns():
    cars = R.data("cars")
    with pytest.warns(R.RWarning, match="change is lost"):
        R.names(cars).r[1] = "pace"
    with pytest.warns(R.RWarning, match="change is lost"):
        R.lm("dist ~ speed", cars).coefficients.r[1] = 0


def test_an_error_inside_a_property_is_not_hidden():
    @dataclass(frozen=True, repr=False, eq=False)
    class Faulty(Result):
        value: float

        @property
        def val(self):
            return self.value.nonesuch

    with pytest.raises(AttributeError, match="nonesuch"):
        _ = Faulty(1.0).val
    assert Faulty(1.0).valu == 1


def test_completion_shows_the_components_and_no_internals():
    fit = R.lda("Species ~ .", R.data("iris"))
    assert set(dir(fit)) == {*R.names(fit), "predict", "r", "summary"}
    assert "tot_withinss" in dir(R.kmeans(R.c(1, 2, 9), 2))


def test_a_frame_that_is_handed_out_keeps_its_attributes():
    fit = R.lm("mpg ~ wt", R.data("mtcars"))
    assert R.attr(fit.model, "terms") is not None
