"""glmnet's arguments, checked."""

import numpy as np

from rstyle.base.arguments import as_elements, count, counts, doubles, flag, number
from rstyle.errors import RError, did_you_mean, match_arg, warn
from rstyle.models.glm.families import FamilyLike, as_family
from rstyle.numerics.elastic_net.problem import Control, Settings
from rstyle.typing import ListLike, NumberLike, VectorLike

_FAMILIES = ["gaussian", "binomial", "poisson", "multinomial"]
_LINKS = {"gaussian": "identity", "binomial": "logit", "poisson": "log"}
_FEWEST_COLUMNS_BY_ROWS = 500
_MOST_LAMBDAS = 100_000


def read_family(family: FamilyLike) -> str:
    """The family's name. One of glm's families serves if it has the usual link."""
    if isinstance(family, str) or not (callable(family) or hasattr(family, "link")):
        return match_arg(family, _FAMILIES, "family")
    given = as_family(family)
    if _LINKS.get(given.family) != given.link:
        raise RError(f"glmnet does not fit the {given.family} family with the {given.link} link")
    return given.family


def read_settings(
    width: int,
    family: str,
    *,
    alpha: NumberLike,
    nlambda: NumberLike,
    lambda_min_ratio: NumberLike | None,
    lambda_: VectorLike | None,
    standardize: bool,
    intercept: bool,
    exclude: VectorLike | None,
    penalty_factor: VectorLike | None,
    lower_limits: VectorLike,
    upper_limits: VectorLike,
    type_gaussian: str | None,
    type_logistic: str,
    type_multinomial: str,
    control: ListLike | None,
    **limits: NumberLike | None,
) -> Settings:
    """The settings for `width` columns. `control` overrides `limits`, such as `thresh`."""
    match_arg(type_multinomial, ["ungrouped"], "type_multinomial")
    by_covariance = width < _FEWEST_COLUMNS_BY_ROWS
    if type_gaussian is not None:
        by_covariance = (
            match_arg(type_gaussian, ["covariance", "naive"], "type_gaussian") != "naive"
        )
    is_bounded = (
        match_arg(type_logistic, ["Newton", "modified.Newton"], "type_logistic") != "Newton"
    )
    lower, upper = read_limits(lower_limits, upper_limits, width)
    stops = _control(limits | dict(as_elements(control or {}, "control").items()))
    if not (lower.all() and upper.all()):
        stops = stops._replace(fdev=0.0)  # A path that rests against zero has not levelled off.
    return Settings(
        family=family,
        alpha=_alpha(alpha),
        lambdas=None if lambda_ is None else np.sort(read_lambdas(lambda_, "lambda_"))[::-1],
        nlambda=_lambda_count(nlambda),
        lambda_min_ratio=None if lambda_min_ratio is None else _ratio(lambda_min_ratio),
        standardize=flag(standardize, "standardize"),
        intercept=flag(intercept, "intercept"),
        penalty_factors=read_penalty_factors(penalty_factor, exclude, width),
        lower=lower,
        upper=upper,
        by_covariance=by_covariance and family == "gaussian",
        bounds_curvature=is_bounded and family in ("binomial", "multinomial"),
        control=stops,
    )


def read_lambdas(given: VectorLike, argument: str) -> np.ndarray:
    """One or more values of the penalty."""
    values = doubles(given, argument)
    if not (len(values) and np.isfinite(values).all() and values.min() >= 0):
        raise RError(f"'{argument}' must be one or more finite numbers, none of them negative")
    return values


def read_limits(lower: VectorLike, upper: VectorLike, width: int) -> tuple[np.ndarray, np.ndarray]:
    """The least and the greatest value of each coefficient."""
    least, most = (
        _per_column(lower, width, "lower_limits"),
        _per_column(upper, width, "upper_limits"),
    )
    if least.max() > 0 or most.min() < 0:
        raise RError("'lower_limits' must not be above zero, nor 'upper_limits' below it")
    return least, most


def read_penalty_factors(
    given: VectorLike | None, exclude: VectorLike | None, width: int
) -> np.ndarray:
    """Each column's share of the penalty, which is infinite if the column is excluded."""
    factors = np.maximum(_per_column(1 if given is None else given, width, "penalty_factor"), 0)
    if exclude is not None:
        columns = counts(exclude, "exclude")
        if not ((columns >= 1) & (columns <= width)).all():
            raise RError(f"'exclude' must be numbers of columns, from 1 to {width}")
        factors[columns - 1] = np.inf
    if not factors.any():
        raise RError("every 'penalty_factor' is zero; for no penalty, give lambda_=0")
    return factors


def _per_column(given: VectorLike, width: int, argument: str) -> np.ndarray:
    values = doubles(given, argument)
    if len(values) not in (1, width) or np.isnan(values).any():
        raise RError(f"'{argument}' must be one number, or one for each of the {width} columns")
    return np.broadcast_to(values, width).copy()


def _alpha(given: NumberLike) -> float:
    alpha = float(number(given, "alpha"))
    nearest = min(max(alpha, 0.0), 1.0)
    if alpha != nearest:
        warn(f"alpha must be between 0 and 1; set to {nearest:g}")
    return nearest


def _lambda_count(given: NumberLike) -> int:
    if (wanted := count(given, "nlambda", least=1)) > _MOST_LAMBDAS:
        raise RError(f"'nlambda' must be at most {_MOST_LAMBDAS}")
    return wanted


def _ratio(given: NumberLike) -> float:
    if not 0 <= (ratio := number(given, "lambda_min_ratio")) < 1:
        raise RError("'lambda_min_ratio' must be at least 0, and less than 1")
    return ratio


def _control(given: dict[str, NumberLike | None]) -> Control:
    known = list(Control._fields)
    values = {}
    for name, value in given.items():
        if name not in known:
            raise RError(f"'control' has no setting {name!r}{did_you_mean(name, known)}")
        if value is not None:
            values[name] = float(number(value, name))
            if values[name] < 0 or (not values[name] and name in ("thresh", "maxit", "pmin")):
                raise RError(f"'{name}' must be positive")
    return Control(**{"pmax": 2 * values.get("dfmax", np.inf) + 20} | values)
