"""Classical hypothesis tests, which share one result and one report."""

from rstyle.inference import report  # noqa: F401
from rstyle.inference.association.cor_test import cor_test
from rstyle.inference.counts.binom_test import binom_test
from rstyle.inference.counts.chisq_test import chisq_test
from rstyle.inference.counts.fisher_test import fisher_test
from rstyle.inference.counts.prop_test import prop_test
from rstyle.inference.heteroscedasticity import bptest
from rstyle.inference.location.t_test import t_test
from rstyle.inference.location.wilcox_test import wilcox_test
from rstyle.inference.multiplicity.p_adjust import p_adjust
from rstyle.inference.normality.shapiro_test import shapiro_test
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
