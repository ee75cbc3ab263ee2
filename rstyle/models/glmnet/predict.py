"""Coefficients and predictions at any lambda."""

from typing import Any

import numpy as np

from rstyle.base.arguments import flag, numbers
from rstyle.errors import RError, did_you_mean, match_arg
from rstyle.format.numbers import format_numbers
from rstyle.generics import UnknownArgument, coef, predict
from rstyle.models.glmnet.cv_result import CvGlmnetFit
from rstyle.models.glmnet.data import CLASS_FAMILIES, class_names, read_cases, read_training
from rstyle.models.glmnet.result import GlmnetFit
from rstyle.models.glmnet.settings import read_lambdas, read_limits, read_penalty_factors
from rstyle.numerics.elastic_net.likelihoods import inverse_link
from rstyle.objects import Matrix, Positions, RList, Vector, as_vector
from rstyle.objects.labels import label_texts
from rstyle.typing import DataLike, MatrixLike, VectorLike

_TYPES = ["link", "response", "coefficients", "nonzero", "class"]
_ORIGINALS = ["x", "y", "weights", "offset", "penalty_factor", "lower_limits", "upper_limits"]


@predict.register
def _predict(
    object: GlmnetFit,
    newx: DataLike | MatrixLike | None = None,
    s: VectorLike | None = None,
    type: str = "link",
    exact: bool = False,
    newoffset: MatrixLike | None = None,
    *,
    newdata: DataLike | MatrixLike | None = None,
    **originals: MatrixLike,
) -> Matrix | RList:
    """A column for each lambda; for a multinomial, an array by row, class and lambda.

    newx, newdata : matrix or frame, optional
        The rows to predict, under either name.
    s : vector, optional
        Lambdas; by default, those of the path. Between two of these the fit is interpolated.
    type : {"link", "response", "coefficients", "nonzero", "class"}
    exact : bool
        Fit again with `s` among the lambdas, and do not interpolate.
    newoffset : vector, optional
        Needed if the fit had an `offset` argument.
    **originals
        With `exact`, `x` and `y` again, unless the fit has a formula. Its own weights, offset,
        penalty_factor and limits serve unless they are given too.
    """
    if newx is not None and newdata is not None:
        raise RError("give the new rows as 'newx' or as 'newdata', not as both")
    type, lambdas = match_arg(type, _TYPES, "type"), None if s is None else read_lambdas(s, "s")
    for name in originals.keys() - _ORIGINALS:
        hint = did_you_mean(name, ["newx", "s", "type", "exact", "newoffset"])
        raise UnknownArgument(f"predict() has no argument {name!r} here{hint}")
    fit = object
    if flag(exact, "exact") and lambdas is not None:
        fit = _including(object, lambdas, originals)
    elif originals and newx is None and newdata is None and type not in ("coefficients", "nonzero"):
        raise RError(f"'{min(originals)}' is for exact=True; give the rows to predict as 'newx'")
    steps = fit.step_names if s is None else _lambda_names(numbers(s, "s"))
    if type == "coefficients":
        return fit.by_class(fit.coefficients_at(lambdas), ["(Intercept)", *fit.column_names], steps)
    if type == "nonzero":
        lists = [_nonzero(fit.path.columns, beta, steps) for beta in fit.path.at(lambdas)[1]]
        return RList(lists, fit.classnames) if fit.is_multinomial else lists[0]
    cases = read_cases(fit.training, newdata if newx is None else newx)
    eta, family = fit.link(cases, lambdas, newoffset), fit.settings.family
    if type == "class" and family in CLASS_FAMILIES:
        labels = np.array([*class_names(fit.training), None], dtype=np.object_)[
            fit.class_codes(eta)
        ]
        return Matrix(labels.T, "character", [None if fit.is_multinomial else cases.rows, steps])
    return fit.by_case(inverse_link(family, eta) if type == "response" else eta, cases.rows, steps)


def _lambda_names(s: Vector) -> list[str]:
    if s.names is not None:
        return label_texts(s.names)
    return [f"s={text}" for text in format_numbers(s.values.astype(np.float64))]


def _nonzero(columns: np.ndarray, beta: np.ndarray, steps: list[str]) -> RList:
    return RList([Positions(columns[row != 0] + 1) if row.any() else None for row in beta], steps)


def _including(fit: GlmnetFit, s: np.ndarray, originals: dict[str, Any]) -> GlmnetFit:
    """The fit again, along a path that has `s` on it."""
    if np.isin(s, fit.path.lambdas).all():
        return fit
    training, settings, width = fit.training, fit.settings, fit.training.x.width
    rows = {name: originals[name] for name in _ORIGINALS[:4] if name in originals}
    if rows or fit.terms is None:
        if not rows.keys() >= {"x", "y"}:
            raise RError("with exact=True, give the original 'x' and 'y' again, by name")
        own: dict[str, Any] = {"weights": training.weights, "offset": training.offset}
        training = read_training(family=settings.family, **own | rows)
        if training.x.width != width:
            raise RError(f"'x' has {training.x.width} columns, but the fit has {width}")
    lower, upper = read_limits(
        originals.get("lower_limits", settings.lower),
        originals.get("upper_limits", settings.upper),
        width,
    )
    factors = read_penalty_factors(
        originals.get("penalty_factor", settings.penalty_factors),
        np.flatnonzero(np.isinf(settings.penalty_factors)) + 1,
        width,
    )
    lambdas = np.union1d(s, fit.path.lambdas)[::-1]
    settings = settings._replace(lambdas=lambdas, lower=lower, upper=upper, penalty_factors=factors)
    return GlmnetFit.of(training, settings, fit.call)


@coef.register
def _coef(
    object: GlmnetFit, s: VectorLike | None = None, exact: bool = False, **originals: MatrixLike
) -> Matrix | RList:
    """A sparse column for each lambda in `s`; for a multinomial, a list of these by class."""
    return predict(object, s=s, type="coefficients", exact=exact, **originals)


def chosen_lambda(fit: CvGlmnetFit, s: VectorLike) -> Vector:
    """Lambdas given as numbers, or as "lambda.1se" or "lambda.min"."""
    given = as_vector(s, "s")
    if given.kind != "character":
        return given
    spelled = s.replace("_", ".") if isinstance(s, str) else given
    name = match_arg(spelled, ["lambda.1se", "lambda.min"], "s")
    return Vector(np.array([fit[name]]), names=[name])


@predict.register
def _predict_cv(
    object: CvGlmnetFit,
    newx: DataLike | MatrixLike | None = None,
    s: VectorLike = "lambda.1se",
    **options: object,
) -> Matrix | RList:
    """As for `glmnet`, but `s` may also be "lambda.1se" or "lambda.min"."""
    return predict(object.glmnet_fit, newx, chosen_lambda(object, s), **options)


@coef.register
def _coef_cv(
    object: CvGlmnetFit, s: VectorLike = "lambda.1se", **options: object
) -> Matrix | RList:
    """As for `glmnet`, but `s` may also be "lambda.1se" or "lambda.min"."""
    return coef(object.glmnet_fit, chosen_lambda(object, s), **options)
