"""A fit as a result of statsmodels, for whatever that offers beyond R's methods."""

from typing import Any

import pandas as pd

from rstyle.models.linear.families import STATSMODELS_FAMILIES, STATSMODELS_LINKS, Family
from rstyle.models.linear.generalised_fit import GlmFit
from rstyle.models.linear.result import Regression


def to_statsmodels(fit: Regression) -> Any:
    """statsmodels' own fit to the rows that have weight and the columns that are estimable."""
    from statsmodels.genmod.generalized_linear_model import GLM
    from statsmodels.regression.linear_model import OLS, WLS

    spec, kept = fit.spec, fit.solution.kept
    used = slice(None) if fit.prior is None else fit.prior > 0
    x = pd.DataFrame(spec.x[:][:, kept], spec.frame.rows, spec.names[kept]).loc[used]
    y = pd.Series(fit.observed, spec.frame.rows, name=spec.response_name).loc[used]
    weights = None if fit.prior is None else fit.prior[used].copy()
    offset = None if spec.frame.offset is None else spec.frame.offset[used].copy()
    if not isinstance(fit, GlmFit):
        y = y if offset is None else y - offset
        return (OLS(y, x) if weights is None else WLS(y, x, weights)).fit(method="qr")
    if fit.family.family == "binomial" and weights is not None:
        # Only counts tell statsmodels' likelihood of the number of trials.
        y = pd.DataFrame({"successes": y * weights, "failures": (1 - y) * weights})
        weights = None
    model = GLM(y, x, _family(fit.family), offset, var_weights=weights)
    unit = fit.has_unit_dispersion
    return model.fit(
        start_params=fit.beta[kept], scale=None if unit else fit.dispersion, use_t=not unit
    )


def _family(family: Family) -> Any:
    from statsmodels.genmod import families

    if family.link in STATSMODELS_LINKS:
        link = getattr(families.links, STATSMODELS_LINKS[family.link])()
    else:
        link = families.links.Power(family.link_function.power)
    return getattr(families, STATSMODELS_FAMILIES[family.variance_function.name])(
        link, check_link=False
    )
