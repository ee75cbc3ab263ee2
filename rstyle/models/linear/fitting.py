"""The functions that fit: `lm`, `aov` and `glm`."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import number
from rstyle.errors import RError, match_arg
from rstyle.formulas.accessors import formula
from rstyle.formulas.frame import build_frame
from rstyle.formulas.notation import is_formula
from rstyle.models.linear.control import as_control
from rstyle.models.linear.designed import AovFit
from rstyle.models.linear.families import as_family, gaussian
from rstyle.models.linear.generalised_fit import GlmFit
from rstyle.models.linear.linear_fit import LinearFit
from rstyle.models.linear.model import Model
from rstyle.models.linear.multivariate import MultivariateFit
from rstyle.models.linear.origin import origin_of
from rstyle.models.linear.result import Fit
from rstyle.numerics.parallel import on_one_team
from rstyle.objects import Matrix, as_vector
from rstyle.syntax.model_call import ModelCall, model_call

_FRAME_ARGUMENTS = ("data", "subset", "na_action", "weights", "offset", "etastart", "mustart")


def lm(
    formula: Any,
    data: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = None,
    method: str = "qr",
    model: bool = True,
    x: bool = False,
    y: bool = False,
    qr: bool = True,
    singular_ok: bool = True,
    contrasts: Any = None,
    offset: Any = None,
    tol: float = 1e-7,
) -> Any:
    """Fit a linear model by least squares.

    `subset`, `weights` and `offset` take values, or an expression in a string. A column of which
    earlier columns leave less than `tol` gets the coefficient NA. Every fit can give `model`, `x`,
    `y` and `qr`, whatever those arguments say. The `method` "model.frame" only gives the data.

    >>> coef(lm("mpg ~ wt + factor(am)", data("mtcars"), subset="cyl > 4"))
    (Intercept)          wt factor(am)1
     29.2987606  -3.3704887  -0.6839241
    """
    arguments = dict(locals())
    return _fit_linear(model_call(lm, **arguments), arguments)


def aov(
    formula: Any,
    data: Any = None,
    *,
    contrasts: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = None,
    offset: Any = None,
) -> Any:
    """Fit a linear model whose summary is its analysis of variance.

    >>> summary(aov("breaks ~ wool", data("warpbreaks")))
                Df Sum Sq Mean Sq F value Pr(>F)
    wool         1    451   450.7   2.668  0.108
    Residuals   52   8782   168.9
    """
    arguments = dict(locals())
    return _fit_designed(model_call(aov, **arguments), arguments)


def glm(
    formula: Any,
    family: Any = gaussian,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: Any = None,
    start: Any = None,
    etastart: Any = None,
    mustart: Any = None,
    offset: Any = None,
    control: Any = None,
    model: bool = True,
    method: str = "glm.fit",
    x: bool = False,
    y: bool = True,
    singular_ok: bool = True,
    contrasts: Any = None,
    epsilon: float | None = None,
    maxit: int | None = None,
    trace: bool | None = None,
) -> Any:
    """Fit a generalised linear model.

    `family` is a name, a function such as `binomial`, a call of one, or a statsmodels family. A
    binomial response is 0/1, logical, a factor or text (whose first level is failure), proportions
    with `weights`, or `cbind(successes, failures)`. See `glm_control` for the last three arguments.

    >>> coef(glm("am ~ wt", binomial, data("mtcars")))
    (Intercept)          wt
       12.04037    -4.02397
    """
    arguments = dict(locals())
    return _fit_generalised(model_call(glm, **arguments), arguments)


@on_one_team
def _fit_linear(call: ModelCall, arguments: dict[str, Any]) -> Any:
    if match_arg(arguments["method"], ["qr", "model.frame"], "method") == "model.frame":
        return _model(arguments).frame.as_frame()
    tol = number(arguments["tol"], "tol")
    if not (0 <= tol < 1):
        raise RError(f"'tol' must be a number from 0 to below 1, not {tol!r}")
    spec, origin = _model(arguments), origin_of(_fit_linear, call, arguments)
    if _has_many_responses(spec):
        fits = MultivariateFit.of(spec, tol, call, origin)
        _check_rank(fits.parts[0], arguments)
        return fits
    return _check_rank(LinearFit.of(spec, tol, call=call, origin=origin), arguments)


@on_one_team
def _fit_designed(call: ModelCall, arguments: dict[str, Any]) -> AovFit:
    if is_formula(arguments["formula"]) and "Error(" in str(arguments["formula"]):
        raise RError("aov() does not support Error() strata")
    spec = _model(arguments)
    if _has_many_responses(spec):
        raise RError("aov() takes a response of one column")
    return AovFit.of(spec, 1e-7, call=call, origin=origin_of(_fit_designed, call, arguments))


@on_one_team
def _fit_generalised(call: ModelCall, arguments: dict[str, Any]) -> GlmFit:
    match_arg(arguments["method"], ["glm.fit"], "method")
    family = as_family(arguments["family"])
    settings = {name: arguments[name] for name in ("epsilon", "maxit", "trace")}
    control, spec = as_control(arguments["control"], **settings), _model(arguments)
    origin = origin_of(_fit_generalised, call, arguments)
    fit = GlmFit.of(
        spec, family, control, _start(arguments["start"], spec), call=call, origin=origin
    )
    return _check_rank(fit, arguments)


def _model(arguments: dict[str, Any]) -> Model:
    written, contrasts = arguments["formula"], arguments["contrasts"]
    given = {name: arguments[name] for name in _FRAME_ARGUMENTS if arguments.get(name) is not None}
    if isinstance(written, Fit) and not given:  # As in aov(lm(...)).
        return Model.of(written.spec.frame, contrasts or written.spec.design.contrasts)
    if isinstance(written, pd.DataFrame):  # The first column on the others.
        given.setdefault("data", written)
    if isinstance(written, Fit | pd.DataFrame):
        written = formula(written)
    return Model.of(build_frame(written, **given), contrasts)


def _has_many_responses(spec: Model) -> bool:
    return isinstance(spec.frame.response, Matrix) and spec.frame.response.shape[1] > 1


def _start(start: Any, spec: Model) -> np.ndarray | None:
    if start is None:
        return None
    vector = as_vector(start, "start")
    is_numeric = vector.kind in ("double", "integer") and np.isfinite(vector.values).all()
    if not is_numeric or len(vector) != len(spec.names):
        raise RError(
            f"'start' should be {len(spec.names)} finite numbers, for {', '.join(spec.names)}"
        )
    return vector.values.astype(float)


def _check_rank(fit: Any, arguments: dict[str, Any]) -> Any:
    if not arguments["singular_ok"] and fit.solution.aliased.any():
        names = ", ".join(fit.spec.names[fit.solution.aliased])
        raise RError(f"singular fit encountered: other columns determine {names}")
    return fit
