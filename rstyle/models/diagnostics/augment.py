"""`augment`: the data with each row's fitted value, residual and influence."""

from typing import Any

import pandas as pd

from rstyle.errors import match_arg
from rstyle.generics import augment, predict
from rstyle.models.diagnostics.influence_measures import Influence
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression
from rstyle.models.plain import plain_frame, with_columns


@augment.register
def _augment(
    x: Regression, data: Any = None, newdata: Any = None, type_predict: str = "link"
) -> pd.DataFrame:
    as_means = match_arg(type_predict, ["link", "response"], "type_predict") == "response"
    if newdata is not None:
        found = predict(x, newdata, type="response") if as_means else predict(x, newdata)
        return with_columns(newdata, {".fitted": found.values})
    influence = Influence(x, "augment")
    added = {
        ".fitted": x.mu if as_means else x.eta,
        ".resid": influence.residuals if isinstance(x, GlmFit) else x.working_residuals,
        ".hat": influence.hat,
        ".sigma": influence.sigma,
        ".cooksd": influence.cooks(),
        ".std_resid": influence.standardised(influence.residuals),
    }
    rows = x.model if data is None else plain_frame(data)
    used = x.training.frame.positions
    if used is not None and len(rows) != len(used) and len(rows) > used.max():
        rows = rows.iloc[used]
    return with_columns(rows, added)
