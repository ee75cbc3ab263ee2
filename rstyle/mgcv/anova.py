"""`anova` for mgcv's `gam`: a test of each term, or of each fit against the one before."""

from dataclasses import dataclass

from rstyle.errors import RError
from rstyle.generics import anova
from rstyle.mgcv.result import MgcvFit
from rstyle.mgcv.summary import MgcvSummary
from rstyle.models.anova.anova import (
    NestedFits,
    comparison_table,
    deviance_test,
    with_same_response,
)
from rstyle.models.anova.table import AnovaTable
from rstyle.objects import report


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class MgcvAnova(MgcvSummary):
    """A summary that prints the tests of whole terms."""

    r_class = "anova.gam"


@anova.register
def _anova(object: MgcvFit, *others: MgcvFit, test: str | None = None) -> MgcvAnova | AnovaTable:
    """A Wald test of each term given the rest, or with further fits an analysis of deviance.

    test : {"Chisq", "LRT", "F", "Cp"}, optional
        Between fits. By default "F" if the scale is estimated, and else "Chisq".
    """
    if not others:
        return MgcvAnova.of(object)
    if not all(isinstance(fit, MgcvFit) for fit in others):
        raise RError("anova() compares a gam only with others; mgcv's gam needs no smooth term")
    fits = with_same_response([object, *others])
    nested = NestedFits.of(list(map(_residual_df, fits)), [fit.deviance for fit in fits])
    largest = fits[nested.residual_df.argmin()]
    scale_df = nested.residual_df.min() if largest.scale_estimated else largest.test_df
    chosen = deviance_test(test, largest.family, scale_df)
    if chosen == "Rao":
        raise RError("Rao's test is not available for a gam")
    columns = dict(zip(("Resid. Df", "Resid. Dev", "Df", "Deviance"), nested))
    columns |= nested.tests(chosen, largest.sig2, scale_df, len(largest.training))
    return comparison_table("Deviance", [report(fit.formula) for fit in fits], columns)


def _residual_df(fit: MgcvFit) -> float:
    correction = (fit.corrected_edf or fit.total_edf) - fit.total_edf
    return len(fit.training) - fit.edf1.values.sum() - correction
