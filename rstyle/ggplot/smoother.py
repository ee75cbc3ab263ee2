"""R's models as methods of plotnine's `geom_smooth`."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from rstyle.distributions import qnorm, qt
from rstyle.errors import RError, match_arg, warn
from rstyle.formulas import as_formula
from rstyle.generics import predict
from rstyle.mgcv import gam
from rstyle.models.glm import glm
from rstyle.models.lm import lm
from rstyle.models.loess import loess
from rstyle.models.nls import nls
from rstyle.models.rlm import rlm
from rstyle.typing import FormulaLike

Method = Callable[[pd.DataFrame, np.ndarray, Mapping[str, Any]], pd.DataFrame]


def smoother(method: str, formula: FormulaLike = "y ~ x", **options: Any) -> Method:
    """A `method` for `geom_smooth` that fits one of R's models.

    Parameters
    ----------
    method : {"lm", "glm", "loess", "rlm", "nls", "gam"}
        The model. "gam" is a penalised spline in x, whose only option is `k`, its number of knots.
    formula : formula
        In terms of `x` and `y`.
    **options
        Passed to the model, as ggplot2's `method.args` are.

    Returns
    -------
    function
        What plotnine calls for each group's curve and confidence band.

    Examples
    --------
    >>> from plotnine import geom_smooth
    >>> curve = geom_smooth(method=smoother("lm", "y ~ poly(x, 2)"))
    """
    method = match_arg(method, [*_MODELS, "gam"], "method")
    model = as_formula(formula)  # Here, where its variables can be seen.

    def curve(data: pd.DataFrame, xseq: np.ndarray, params: Mapping[str, Any]) -> pd.DataFrame:
        try:
            return fitted(data, pd.DataFrame({"x": xseq}), params)
        except RError as error:  # As in ggplot2, the other groups and layers are still drawn.
            warn(f"geom_smooth() failed to fit a group: {error}")
            return pd.DataFrame()

    def fitted(data: pd.DataFrame, grid: pd.DataFrame, params: Mapping[str, Any]) -> pd.DataFrame:
        if method == "gam":
            return _spline_curve(data, grid, params, **options)
        fit_model, band_of = _MODELS[method]
        settings = {"span": params["span"]} if method == "loess" else {}
        if "weight" in data:
            settings["weights"] = data["weight"].to_numpy()
        fit = fit_model(model, data=data[["x", "y"]], **settings | options)
        if not params["se"] or band_of is None:
            scale = {"type": "response"} if method == "glm" else {}
            return grid.assign(y=np.asarray(predict(fit, grid, **scale)))
        y, ymin, ymax = band_of(fit, grid, (1 + params["level"]) / 2)
        return grid.assign(y=y, ymin=ymin, ymax=ymax)

    return curve


def _spline_curve(
    data: pd.DataFrame, grid: pd.DataFrame, params: Mapping[str, Any], k: int = 10
) -> pd.DataFrame:
    rows = data[["x", "y"]].assign(w=data.get("weight", 1)).astype(float)
    if rows["y"].nunique() == 1:  # `gam` refuses a constant response.
        centre, errors = np.full(len(grid), rows["y"].max()), np.zeros(len(grid))
    else:
        fit = gam(f'y ~ s(x, k = {int(k)}, bs = "cr")', data=rows, weights="w", method="REML")
        centre, errors = map(np.asarray, predict(fit, grid[["x"]].astype(float), se_fit=True))
    reach = float(qnorm((1 + params["level"]) / 2)) * errors
    band = {"ymin": centre - reach, "ymax": centre + reach} if params["se"] else {}
    return grid.assign(y=centre, **band)


def _lm_band(fit: Any, grid: pd.DataFrame, p: float) -> list[np.ndarray]:
    found = predict(fit, grid, se_fit=True)
    return _band(found, qt(p, found.df))


def _loess_band(fit: Any, grid: pd.DataFrame, p: float) -> list[np.ndarray]:
    found = predict(fit, grid, se=True)
    return _band(found, qt(p, found.df))


def _glm_band(fit: Any, grid: pd.DataFrame, p: float) -> list[np.ndarray]:
    on_link_scale = _band(predict(fit, grid, se_fit=True), qnorm(p))
    return [np.asarray(fit.family.linkinv(each)) for each in on_link_scale]


def _band(found: Any, quantile: Any) -> list[np.ndarray]:
    centre, reach = np.asarray(found.fit), float(quantile) * np.asarray(found.se_fit)
    return [centre, centre - reach, centre + reach]


_MODELS: dict[str, tuple[Callable[..., Any], Callable[..., list[np.ndarray]] | None]] = {
    "lm": (lm, _lm_band),
    "glm": (glm, _glm_band),
    "loess": (loess, _loess_band),
    "rlm": (rlm, None),
    "nls": (nls, None),
}
