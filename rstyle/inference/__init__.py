"""Classical hypothesis tests, which share one result and one report."""

from rstyle.inference import report  # noqa: F401
from rstyle.inference.association.correlation import cor_test
from rstyle.inference.counts.binomial import binom_test
from rstyle.inference.counts.chi_squared import chisq_test
from rstyle.inference.counts.fisher import fisher_test
from rstyle.inference.counts.proportions import prop_test
from rstyle.inference.heteroscedasticity import bptest
from rstyle.inference.location.student import t_test
from rstyle.inference.location.wilcoxon import wilcox_test
from rstyle.inference.multiplicity.adjust import p_adjust
from rstyle.inference.normality.shapiro import shapiro_test
from rstyle.inference.samples import Pair

__all__ = [
    "Pair",
    "binom_test",
    "bptest",
    "chisq_test",
    "cor_test",
    "fisher_test",
    "p_adjust",
    "prop_test",
    "shapiro_test",
    "t_test",
    "wilcox_test",
]
