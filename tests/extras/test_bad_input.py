import numpy as np
import pytest

import rstyle as R
from rstyle import extras as X
from rstyle import tidyverse as T
from rstyle.extras.hmisc import describe
from rstyle.extras.model_metrics import auc
from rstyle.ggplot import ggscatmat

cars = R.data("cars")
iris = R.data("iris")
mtcars = R.data("mtcars")
oats = R.data("oats")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: X.phi([1, 2, 3]), "2 by 2"),
        (lambda: X.corr_test(iris), "Species"),
        (lambda: X.principal(cars, 3), "3 components"),
        (lambda: X.principal(cars, rotate="oblimin"), "varimax"),
        (lambda: X.principal(cars, covar=True), "only correlations"),
        (lambda: X.KMO(R.cbind(cars, twice=2 * cars.dist)), "positive definite"),
        (lambda: X.summaryBy("log(dist) ~ speed", cars), "list columns"),
        (lambda: X.summaryBy("dist - speed ~ speed", cars), "list columns"),
        (lambda: X.summaryBy("dist ~ pace", cars), "'pace'"),
        (lambda: X.summaryBy("dist ~ speed", cars, FUN=R.unique), "as many values"),
        (lambda: X.recode([1], "1"), "old=new"),
        (lambda: X.fractions([R.NA]), "finite"),
        (lambda: X.gamma_shape(R.lm("dist ~ speed", cars)), "Gamma"),
        (lambda: X.confidenceEllipse(R.lm("dist ~ speed", cars), [1]), "two coefficients"),
        (lambda: X.kernelMatrix("rbfdot", cars), "a kernel"),
        (lambda: X.kernelMult(R.rbfdot(), cars, z=[1]), "50 rows"),
        (lambda: X.viridis(3, end=2), "from 0 to 1"),
        (lambda: X.heatmap_2(np.ones((2, 2))), "different numbers"),
        (lambda: R.fourfoldplot(R.data("HairEyeColor")), "2 by 2"),
        (lambda: R.sunflowerplot([1, 2], [1, 2], [1]), "each point"),
        (lambda: R.rfcv(cars, cars.dist, step=2), "'step'"),
        (lambda: R.multiclass_roc(iris.Species, iris.r[:, 1:3]), "named for each class"),
        (lambda: R.pairwise_prop_test([1, 2]), "two columns"),
        (lambda: R.CrossTable([1, R.NA], [1, 2], missing_include=True), "NA"),
        (lambda: R.nls("dist ~ SSmicmen(speed, a, 2)", cars), "2 names"),
        (lambda: T.join(cars, cars, "speed"), "'dist'"),
        (lambda: T.uncount(cars, "-speed"), "negative"),
        (lambda: T.crossv_mc(cars, 2, test=1), "between 0 and 1"),
        (lambda: X.lme("Y ~ N", oats, "~ 1"), "names its groups"),
        (lambda: X.lme("Y ~ N", oats, "~ 1 | B + V"), "nested"),
        (lambda: X.lme("Y ~ N + (1 | V)", oats, "~ 1 | B"), "no random terms"),
        (lambda: X.lme("Ozone ~ Wind", R.data("airquality"), "~ 1 | Month"), "missing"),
        (lambda: X.intervals(X.lme("dist ~ speed", cars, "~ 1 | I(speed > 15)")), "bound"),
        (lambda: X.lmList("Y ~ N", oats), "grouping factor"),
        (lambda: X.envelope(mat=np.ones((5, 3))), "too few"),
        (lambda: describe(R.as_Date("2020-01-01")), "dates"),
        (lambda: auc([1, 2, 3], [1, 2, 3]), "two classes"),
        (lambda: X.mse([1, 2], [1, 2, 3]), "2 values"),
        (lambda: X.agostino_test([1, 2, 3]), "at least 8"),
        (lambda: X.prplot(R.lm("dist ~ speed", cars), 2), "no coefficient"),
        (lambda: X.dose_p(R.lm("dist ~ speed", cars)), "glm"),
        (lambda: R.aggregate(R.data("AirPassengers"), 5), "cannot change frequency"),
        (lambda: R.coxph('Surv(mpg, am, type="left") ~ wt', mtcars), "only survreg"),
        (lambda: R.survfit('Surv(mpg, am, type="left") ~ 1', mtcars), "only survreg"),
        (lambda: ggscatmat(oats), "two numeric"),
        (lambda: X.summaryBy("dist ~ speed", cars, FUN=1), "a function"),
        (lambda: X.recode([1, 2, 3], "c(1, 2):3=0"), "one number at each end"),
        (lambda: R.aggregate(R.data("AirPassengers"), FUN=R.range_), "one number for each"),
    ],
)
def test_bad_input_says_what_is_wrong(call, message):
    with pytest.raises(R.RError, match=message):
        call()
