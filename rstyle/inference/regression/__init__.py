"""Tests of a fitted regression, from car, lmtest and pROC."""

from rstyle.inference.regression.car_summary import S
from rstyle.inference.regression.coefficients import Confint, coefci, deltaMethod, hccm
from rstyle.inference.regression.durbin_watson import durbinWatsonTest, dwtest
from rstyle.inference.regression.levene_test import leveneTest
from rstyle.inference.regression.linear_hypothesis import linearHypothesis
from rstyle.inference.regression.marginal_tests import Anova
from rstyle.inference.regression.ncv_test import ncvTest
from rstyle.inference.regression.nested_fits import lrtest, waldtest
from rstyle.inference.regression.outlier_test import outlierTest
from rstyle.inference.regression.roc_test import roc_test
from rstyle.inference.regression.specification import bgtest, gqtest, resettest
from rstyle.topics import declare_topic

dwt, lht = durbinWatsonTest, linearHypothesis

__all__ = [
    "Anova",
    "Confint",
    "S",
    "bgtest",
    "coefci",
    "deltaMethod",
    "durbinWatsonTest",
    "dwt",
    "dwtest",
    "gqtest",
    "hccm",
    "leveneTest",
    "lht",
    "linearHypothesis",
    "lrtest",
    "ncvTest",
    "outlierTest",
    "resettest",
    "roc_test",
    "waldtest",
]

declare_topic(__name__, "Tests of a regression", packages=["car", "lmtest", "pROC"])
