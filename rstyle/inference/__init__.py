"""Classical hypothesis tests, which share one result and one report."""

from rstyle.inference import report  # noqa: F401
from rstyle.inference.association.cor_test import cor_test
from rstyle.inference.association.rcorr import rcorr
from rstyle.inference.autocorrelation.acf import acf, ccf, pacf
from rstyle.inference.autocorrelation.arma_acf import ARMAacf
from rstyle.inference.autocorrelation.box_test import Box_test
from rstyle.inference.autocorrelation.tsdiag import tsdiag
from rstyle.inference.counts.binom_test import binom_test
from rstyle.inference.counts.chisq_test import chisq_test
from rstyle.inference.counts.cross_table import CrossTable
from rstyle.inference.counts.fisher_test import fisher_test
from rstyle.inference.counts.mantelhaen_test import mantelhaen_test
from rstyle.inference.counts.mcnemar_test import mcnemar_test
from rstyle.inference.counts.poisson_test import poisson_test
from rstyle.inference.counts.prop_test import prop_test
from rstyle.inference.heteroscedasticity import bptest
from rstyle.inference.location.friedman_test import friedman_test
from rstyle.inference.location.kruskal_test import kruskal_test
from rstyle.inference.location.oneway_test import oneway_test
from rstyle.inference.location.t_test import t_test
from rstyle.inference.location.wilcox_test import wilcox_test
from rstyle.inference.multiplicity.p_adjust import p_adjust
from rstyle.inference.multiplicity.pairwise_tests import (
    pairwise_prop_test,
    pairwise_t_test,
    pairwise_wilcox_test,
)
from rstyle.inference.normality.ks_test import ks_test
from rstyle.inference.normality.shapiro_test import shapiro_test
from rstyle.inference.power import power_anova_test, power_prop_test, power_t_test
from rstyle.inference.samples import Pair
from rstyle.inference.variance.bartlett_test import bartlett_test
from rstyle.inference.variance.fligner_test import fligner_test
from rstyle.inference.variance.var_test import var_test
from rstyle.topics import declare_topic

__all__ = [
    "ARMAacf",
    "Box_test",
    "CrossTable",
    "Pair",
    "acf",
    "bartlett_test",
    "binom_test",
    "bptest",
    "ccf",
    "chisq_test",
    "cor_test",
    "fisher_test",
    "fligner_test",
    "friedman_test",
    "kruskal_test",
    "ks_test",
    "mantelhaen_test",
    "mcnemar_test",
    "oneway_test",
    "p_adjust",
    "pacf",
    "pairwise_prop_test",
    "pairwise_t_test",
    "pairwise_wilcox_test",
    "poisson_test",
    "power_anova_test",
    "power_prop_test",
    "power_t_test",
    "prop_test",
    "rcorr",
    "shapiro_test",
    "t_test",
    "tsdiag",
    "var_test",
    "wilcox_test",
]

declare_topic(__name__, "Hypothesis tests", packages=["lmtest"], invisible=["acf", "ccf", "pacf"])
