"""An unnamed argument between a formula and `data=` is refused, never dropped."""

import pytest

import rstyle as R


@pytest.mark.parametrize(
    ("function", "formula"),
    [
        (R.train, "len ~ dose"),
        (R.rfe, "len ~ dose"),
        (R.tune_svm, "supp ~ len"),
        (R.leveneTest, "len ~ supp"),
        (R.t_test, "len ~ supp"),
        (R.scatterplot, "len ~ dose"),
        (R.cdplot, "supp ~ len"),
    ],
)
def test_data_are_given_once(function, formula):
    with pytest.raises(R.RError, match="give 'data' once"):
        function(formula, "lm", data=R.data("ToothGrowth"))
