"""What rcorr, cancor, ls_diag and vcovCL reduce to, and what they refuse."""

import numpy as np
import pytest

import rstyle as R

CARS = R.data("mtcars")
FIT = R.lm("mpg ~ wt", CARS)


def test_one_column_on_each_side_has_the_usual_correlation():
    assert R.cancor(CARS.wt, CARS.mpg).cor.values == pytest.approx(abs(R.cor(CARS.wt, CARS.mpg)))


def test_clusters_of_one_row_give_the_heteroscedastic_covariance():
    assert R.vcovCL(FIT).values == pytest.approx(R.vcovHC(FIT, "HC1").values)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: R.rcorr(R.head(CARS, 4)), "at least 5 rows"),
        (lambda: R.cancor(CARS.wt, [1, 2, 3]), "rows"),
        (lambda: R.cancor(CARS.wt, np.ones(32)), "rank 0"),
        (lambda: R.vcovCL(FIT, [1, 2]), "each of the 32 rows"),
        (lambda: R.vcovCL(FIT, np.ones(32)), "two clusters"),
        (lambda: R.vcovCL(FIT, "~ cyl", type="HC3"), "HC1"),
        (lambda: R.ls_diag(R.lm("mpg ~ wt", CARS, weights="hp")), "without weights"),
        (lambda: R.ls_diag(R.lsfit(CARS.wt, CARS.mpg, wt=CARS.am)), "weights are 0"),
        (lambda: R.ls_print(FIT), "lsfit"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(R.RError, match=message):
        call()
