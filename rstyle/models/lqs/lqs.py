"""`lqs`, `ltsreg` and `lmsreg`: regressions that fit the better half of the rows."""

import itertools
import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self, cast

import numpy as np
import scipy

from rstyle.base.arguments import allowed_length, count, flag
from rstyle.errors import RError, match_arg
from rstyle.format.nan import quotient
from rstyle.models.core import Call, fitting_function, match_call
from rstyle.models.lm.coefficient_fit import CoefficientFit, full_rank_data
from rstyle.models.lm.data import RegressionData, read_regression
from rstyle.models.lm.regression import available_components
from rstyle.numerics.random.sampling import sample_by_rounding
from rstyle.numerics.resistant_regression import best_subset
from rstyle.objects import Vector
from rstyle.syntax import nodes as n
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, VectorLike

_MOST_TO_ENUMERATE = 5000
_OUTLYING = 2.5


class Settings(NamedTuple):
    """The arguments of `lqs` that say how to search."""

    method: str
    quantile: int | None
    nsamp: int | str
    adjust: bool

    def rows_to_fit(self, rows: int, width: int) -> int:
        if self.method == "lms":
            return (rows + 1) // 2
        if self.quantile is not None:
            return count(self.quantile, "quantile")
        return rows // 2 + (width + 1) // 2 if self.method == "lts" else (rows + width + 1) // 2

    def subsets(self, rows: int, width: int) -> np.ndarray:
        """Every set of `width` rows, or a random sample of them."""
        total = math.comb(rows, width)
        if isinstance(self.nsamp, str):
            plan = match_arg(self.nsamp, ["best", "exact", "sample"], "nsamp")
            draws = min(500 * width, 3000)
            is_exact = plan == "exact" or (plan == "best" and total < _MOST_TO_ENUMERATE)
        else:
            draws = count(self.nsamp, "nsamp", least=1)
            is_exact = draws > total
        allowed_length((total if is_exact else draws) * width)
        if is_exact:
            return np.array(list(itertools.combinations(range(rows), width)))
        return np.array([sample_by_rounding(rows, width) for _ in range(draws)])


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class ResistantFit(CoefficientFit):
    """The result of `lqs`."""

    settings: Settings
    crit: float
    sing: str
    bestone: Vector
    scale: Vector

    r_class = "lqs"

    @classmethod
    def of(cls, call: Call, training: RegressionData, settings: Settings) -> Self:
        x, y = full_rank_data(training, "lqs")
        quantile, trim = settings.rows_to_fit(*x.shape), settings.method == "lts"
        if not 0 < quantile < len(y):
            raise RError(f"'quantile' must be from 1 to {len(y) - 1}, not {quantile}")
        subsets = settings.subsets(*x.shape)
        adjust = flag(settings.adjust, "adjust") and training.has_intercept
        found = best_subset(x, y, subsets, quantile, trim, adjust)
        if found.singular == len(subsets):
            raise RError("'lqs' failed: all the samples were singular; give a larger 'nsamp'")
        residuals = y - x @ found.coefficients
        first = _normal_scale(found.criterion, quantile, len(y), trim)
        kept = residuals[np.abs(residuals) <= _OUTLYING * first]
        return cls(
            call=call,
            training=training,
            beta=found.coefficients,
            settings=settings,
            crit=found.criterion,
            sing=f"{found.singular} singular samples of size {x.shape[1]} out of {len(subsets)}",
            bestone=Vector(np.sort(found.rows) + 1),
            scale=Vector(np.array([first, np.sqrt(quotient(kept @ kept, len(kept) - x.shape[1]))])),
        )

    def refit(self, training: RegressionData) -> Self:  # type: ignore[override]
        return self.of(self.call, training, self.settings)

    def component_names(self) -> tuple[str, ...]:
        return available_components(
            self,
            "crit sing coefficients bestone fitted.values residuals scale terms call contrasts? "
            "xlevels na.action? model",
        )


def _normal_scale(criterion: float, quantile: int, rows: int, trim: bool) -> float:
    """The standard deviation of normal errors for which the criterion would have this value."""
    cutoff = scipy.special.ndtri((rows + quantile) / (2 * rows))
    if not trim:
        return math.sqrt(criterion) / cutoff
    density = math.exp(-(cutoff**2) / 2) / math.sqrt(2 * math.pi)
    return math.sqrt(criterion / (quantile - 2 * rows * cutoff * density))


@fitting_function
def lqs(
    formula: FormulaLike,
    data: DataLike | None = None,
    *,
    method: str = "lts",
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    contrasts: ListLike | None = None,
    quantile: int | None = None,
    nsamp: int | str = "best",
    adjust: bool = True,
) -> ResistantFit:
    """Fit a regression that up to half of the rows cannot spoil, as in MASS.

    Parameters
    ----------
    formula, data, subset, na_action, contrasts
        As for `lm`.
    method : {"lts", "lqs", "lms"}
        What to minimise: the sum of the `quantile` smallest squared residuals, the largest of
        those, or the median one.
    quantile : int, optional
        By default, a little over half the rows.
    nsamp : int or {"best", "exact", "sample"}
        How many subsets of the rows to try. "exact" tries all, and "best" all if there are fewer
        than 5000. Otherwise they are drawn at random.
    adjust : bool
        Whether each subset's fit is given its best intercept.

    Returns
    -------
    ResistantFit
        With the criterion `crit`, and two estimates of the errors' `scale`.

    Examples
    --------
    >>> round(coef(lqs("calls ~ year", data("phones"))), 2)
    (Intercept)        year
         -56.16        1.16
    """
    settings = Settings(match_arg(method, ["lts", "lqs", "lms"], "method"), quantile, nsamp, adjust)
    training = read_regression(formula, contrasts, data=data, subset=subset, na_action=na_action)
    call = match_call().around_dots(
        ("formula", "data"), ("method", "subset", "na_action", "contrasts")
    )
    return ResistantFit.of(replace(call, function="lqs.formula"), training, settings)


def _by_method(method: str, call: Call, **arguments: Any) -> ResistantFit:
    """As in R, the call is shown as one of `lqs`."""
    if "method" in arguments:
        raise RError("only lqs() takes a 'method'")
    call = replace(call, origin=replace(call.origin, function=lqs)).updated(method=n.String(method))
    return cast(ResistantFit, call.run(arguments | {"method": method}))


@fitting_function
def ltsreg(formula: FormulaLike, data: DataLike | None = None, **options: Any) -> ResistantFit:
    """Least trimmed squares.

    Parameters
    ----------
    formula, data, **options
        As for `lqs`.

    Returns
    -------
    ResistantFit

    Examples
    --------
    >>> ltsreg("calls ~ year", data("phones")).sing
    '0 singular samples of size 2 out of 276'
    """
    return _by_method("lts", match_call(), formula=formula, data=data, **options)


@fitting_function
def lmsreg(formula: FormulaLike, data: DataLike | None = None, **options: Any) -> ResistantFit:
    """Least median of squares.

    Parameters
    ----------
    formula, data, **options
        As for `lqs`.

    Returns
    -------
    ResistantFit

    Examples
    --------
    >>> round(lmsreg("calls ~ year", data("phones")).crit, 2)
    0.4
    """
    return _by_method("lms", match_call(), formula=formula, data=data, **options)
