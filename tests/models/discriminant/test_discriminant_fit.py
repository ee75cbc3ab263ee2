import matplotlib.pyplot as plt
import numpy as np
import pytest

import rstyle as R


@pytest.fixture
def iris():
    return R.data("iris")


def test_new_columns_in_another_order_are_matched_by_name(iris):
    fit = R.lda(iris.r[:, 1:2], iris.Species)
    with pytest.warns(R.RWarning, match="matched by name"):
        swapped = R.predict(fit, iris.r[:, R.c(2, 1)])
    assert str(swapped) == str(R.predict(fit))


def test_a_named_prior_goes_by_its_names(iris):
    fit = R.qda("Species ~ .", iris, prior=R.c(virginica=0.5, setosa=0.2, versicolor=0.3))
    assert fit.prior.tolist() == [0.2, 0.3, 0.5]


def test_a_binary_factor_keeps_its_codes_in_new_data():
    credit = R.data("Default")
    fit = R.lda(credit.r[:, 2:3], credit.default)
    expected = R.predict(fit, R.data_frame(student=R.factor("Yes", ["No", "Yes"]), balance=900))
    assert str(R.predict(fit, R.data_frame(student=R.factor("Yes"), balance=900))) == str(expected)
    with pytest.raises(R.RError, match="new level"):
        R.predict(fit, R.data_frame(student="Maybe", balance=900))


def test_the_matrix_form_takes_a_subset_and_omits_na(iris):
    x = iris.r[:, 1:2]
    x.r[3, 1] = R.NA
    assert R.lda(x, iris.Species, subset=R.seq(1, 120), na_action=R.na_omit).N == 119


def test_many_groups_in_many_blocks():
    rng = np.random.default_rng(1)
    x, y = rng.normal(size=(30_000, 2)), rng.integers(40, size=30_000)
    expected = [x[y == group].mean(axis=0) for group in range(40)]
    np.testing.assert_allclose(R.lda(x, y).means.values, expected, atol=1e-13)


def test_two_discriminants_plot_as_class_names_at_the_scores(iris):
    fit = R.lda("Species ~ .", iris)
    R.plot(fit)
    labels = [text for text in plt.gca().texts if text.get_text() in set(iris.Species)]
    assert [text.get_text() for text in labels] == list(iris.Species)
    positions = [getattr(text, "xy", None) or text.get_position() for text in labels]
    np.testing.assert_allclose(positions, R.predict(fit).x.values, atol=1e-9)
    assert (plt.gca().get_xlabel(), plt.gca().get_ylabel()) == ("LD1", "LD2")


@pytest.mark.parametrize("kind", ["histogram", "both"])
def test_one_discriminant_plots_as_a_panel_for_each_group(iris, kind):
    R.plot(R.lda("Species ~ .", iris), dimen=1, type=kind)
    panels = plt.gcf().axes
    assert [panel.get_xlabel() for panel in panels] == [
        f"group {g}" for g in R.levels(iris.Species)
    ]
    assert len({(panel.get_xlim(), panel.get_ylim()) for panel in panels}) == 1
    assert R.par("mfrow").tolist() == [1, 1]
