"""Likelihood-ratio tests between multinomial fits."""

from rstyle.generics import anova
from rstyle.models.anova.likelihood_ratios import LikelihoodRatioTests, compare_deviances
from rstyle.models.multinom.result import MultinomialFit


@anova.register
def _anova(
    object: MultinomialFit, *others: MultinomialFit, test: str = "Chisq"
) -> LikelihoodRatioTests:
    """The fits from smallest to largest, each against the one before.

    test : {"Chisq", "none"}
    """
    free = len(object.training) * (len(object.labels) - 1)
    return compare_deviances("Multinomial Models", [object, *others], free, test)
