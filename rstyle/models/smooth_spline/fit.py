"""`smooth_spline`: its arguments, read and checked."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from rstyle.base.arguments import count, doubles, flag, number
from rstyle.base.settings_list import named_settings
from rstyle.errors import RError
from rstyle.models.core import fitting_function, from_xy, match_call
from rstyle.models.smooth_spline.result import Settings, SplineFit
from rstyle.numerics.smoothers.smoothing_spline import Search
from rstyle.objects import Vector
from rstyle.smoothing.xy_coords import xy_coords
from rstyle.typing import FormulaLike, ListLike, MatrixLike, NumberLike, VectorLike


@fitting_function
def smooth_spline(
    x: MatrixLike | ListLike | FormulaLike,
    y: VectorLike | None = None,
    w: VectorLike | None = None,
    df: NumberLike | None = None,
    spar: NumberLike | None = None,
    lambda_: NumberLike | None = None,
    cv: bool | float = False,
    all_knots: bool | VectorLike = False,
    nknots: NumberLike | Callable[[int], NumberLike] | None = None,
    keep_data: bool = True,
    df_offset: NumberLike = 0,
    penalty: NumberLike = 1,
    control_spar: ListLike | None = None,
    tol: NumberLike | None = None,
) -> SplineFit:
    """Fit a cubic smoothing spline. Without `df`, `spar` or `lambda_`, cross-validation chooses.

    Parameters
    ----------
    x, y : vector
        The predictor and the response. `x` alone may hold both, as for `plot`.
    w : vector, optional
        Weights.
    df : float, optional
        The degrees of freedom wanted: the trace of the smoother matrix.
    spar, lambda_ : float, optional
        The size of the penalty: on a scale that is usually from 0 to 1, or as it is.
    cv : bool or NA
        Leave-one-out cross-validation if true, and generalised if false. NA computes neither.
    all_knots : bool or vector
        Whether every distinct `x` is a knot; or the knots, rising from 0 to 1.
    nknots : int or function, optional
        How many knots; by default all below 50 distinct values, and about 200 at 3,200.
    keep_data : bool
        Whether the fit has the component `data`.
    df_offset, penalty : float
        Generalised cross-validation charges for `df_offset + penalty * df` degrees of freedom.
    control_spar : dict, optional
        `low`, `high`, `tol`, `eps` and `maxit` for the search over `spar`.
    tol : float, optional
        Values of `x` this close are one value. By default, a millionth of the interquartile range.

    Returns
    -------
    SplineFit
        With R's components: the distinct `x`, the fitted `y`, `df`, `spar`, `lambda_`, `cv_crit`,
        `lev` and the rest. `lines` draws it.

    Examples
    --------
    >>> cars = data("cars")
    >>> fit = smooth_spline(cars.speed, cars.dist, df=4)
    >>> round(predict(fit, c(10, 20)).y, 2)
    [1] 22.11 58.69
    """
    xy = xy_coords(x, y)
    if not np.isfinite([xy.x, xy.y]).all():
        raise RError("missing or infinite values in inputs are not allowed; drop those rows first")
    if spar is not None and lambda_ is not None:
        raise RError("must not specify both 'spar' and 'lambda'")
    settings = Settings(
        df=_optional(df, "df"),
        spar=_optional(spar, "spar"),
        penalty=_optional(lambda_, "lambda"),
        cv=None if pd.isna(doubles(cv, "cv")).any() else flag(cv, "cv"),
        knots=_knots(all_knots, nknots),
        df_offset=number(df_offset, "df_offset"),
        df_cost=number(penalty, "penalty"),
        search=_search(control_spar),
        tol=_optional(tol, "tol"),
        keep_data=flag(keep_data, "keep_data"),
    )
    if settings.cv is None and spar is None and lambda_ is None:
        raise RError("'cv' must not be NA unless 'spar' or 'lambda' is given")
    if settings.penalty is not None and settings.penalty < 0:
        raise RError("'lambda' must not be negative")
    training = from_xy(Vector(xy.x), Vector(xy.y), weights=w, copy=False)
    return SplineFit.of(match_call(), training, settings)


def _optional(value: NumberLike | None, argument: str) -> float | None:
    return None if value is None else number(value, argument)


def _knots(
    all_knots: bool | VectorLike, nknots: NumberLike | Callable[[int], NumberLike] | None
) -> np.ndarray | Callable[[int], NumberLike] | int | None:
    given = doubles(all_knots, "all_knots")
    if nknots is not None and given.any():
        raise RError("give 'all_knots' or 'nknots', not both")
    if len(given) != 1:
        if not (len(given) and (np.diff(given) > 0).all() and given[0] <= 0 and given[-1] >= 1):
            raise RError("numeric 'all_knots' must be strictly increasing, and cover [0, 1]")
        return given.copy()
    if flag(all_knots, "all_knots"):
        return int  # As many knots as points.
    return nknots if nknots is None or callable(nknots) else count(nknots, "nknots")


def _search(control: ListLike | None) -> Search:
    given = named_settings(control, Search._fields, "control_spar")
    search = Search(**{name: number(value, name) for name, value in given.items()})
    if search.low >= search.high or search.tol < 0 or search.eps <= 0:
        raise RError("'control_spar' needs low < high, tol >= 0 and eps > 0")
    return search
