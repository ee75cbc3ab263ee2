"""`cv_glmnet`."""

import inspect
from dataclasses import replace
from typing import Any

from rstyle.base.arguments import flag, number
from rstyle.errors import RError, did_you_mean, match_arg, warn
from rstyle.generics import UnknownArgument
from rstyle.models.core import Call, fitting_function, match_call
from rstyle.models.core.folds import fold_count, random_folds, read_folds
from rstyle.models.glmnet.cv_result import CvGlmnetFit
from rstyle.models.glmnet.data import read_training, warn_of_rare_classes
from rstyle.models.glmnet.fit import glmnet
from rstyle.models.glmnet.settings import read_family, read_settings
from rstyle.numerics.elastic_net.validation import Scoring
from rstyle.typing import DataLike, FormulaLike, FunctionLike, MatrixLike, NumberLike, VectorLike

_MEASURES = {
    "gaussian": ["mse", "deviance", "mae"],
    "binomial": ["deviance", "class", "auc", "mse", "mae"],
    "poisson": ["deviance", "mse", "mae"],
    "multinomial": ["deviance", "class", "mse", "mae"],
}
_FEWEST_FOLDS, _FEWEST_ROWS_TO_GROUP, _FEWEST_ROWS_FOR_AUC = 3, 3, 10


@fitting_function
def cv_glmnet(
    x: MatrixLike | FormulaLike | None = None,
    y: MatrixLike | DataLike | None = None,
    weights: VectorLike | None = None,
    offset: MatrixLike | None = None,
    lambda_: VectorLike | None = None,
    type_measure: str = "default",
    nfolds: NumberLike = 10,
    foldid: VectorLike | None = None,
    alignment: str = "lambda",
    grouped: bool = True,
    keep: bool = False,
    parallel: bool = False,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    **options: object,
) -> CvGlmnetFit:
    """Choose `glmnet`'s lambda by cross-validation, with R's folds after `set_seed`.

    Parameters
    ----------
    x, y, weights, offset, lambda_, formula, data, subset, na_action
        As in `glmnet`.
    type_measure : {"default", "mse", "deviance", "class", "auc", "mae"}
        The loss; by default, the deviance.
    nfolds : int
        At least 3.
    foldid : vector, optional
        Each row's fold, in the place of random ones.
    alignment : {"lambda", "fraction"}
        Compare the folds' paths at equal lambdas, or at equal steps.
    grouped : bool
        Whether the standard error comes from the folds' means, or from the rows.
    keep : bool
        Also return the held-out predictions, `fit_preval`, and `foldid`.
    parallel : bool
        Either way, the folds of a large problem share the cores.
    **options
        Any other arguments of `glmnet`, such as `family` and `alpha`.

    Returns
    -------
    CvGlmnetFit
        With `cvm`, `cvsd`, `lambda_min`, `lambda_1se`, `glmnet_fit` and R's other components.

    Examples
    --------
    >>> set_seed(3)
    >>> round(cv_glmnet("medv ~ .", data("Boston")).lambda_1se, 4)
    0.5009
    """
    passed = _with_defaults(options)
    family = read_family(passed.pop("family"))
    training = read_training(x, y, family, weights, offset, formula, data, subset, na_action)
    settings = read_settings(training.x.width, family, lambda_=lambda_, **passed)
    if settings.lambdas is not None and len(settings.lambdas) < 2:
        raise RError("cv_glmnet needs more than one value of 'lambda_'")
    flag(parallel, "parallel")
    by_step = match_arg(alignment, ["lambda", "fraction"], "alignment") == "fraction"
    measure, rows = _measure(type_measure, family), len(training)
    grouped, keep = flag(grouped, "grouped"), flag(keep, "keep")
    if foldid is None:
        wanted = min(number(nfolds, "nfolds"), rows)
        folds = random_folds(rows, fold_count(wanted, rows, "nfolds", _FEWEST_FOLDS))
    else:
        folds = read_folds(foldid, rows, "foldid")
        if folds.max() < _FEWEST_FOLDS:
            raise RError(f"'foldid' must have at least {_FEWEST_FOLDS} folds")
    if measure == "auc" and rows / folds.max() < _FEWEST_ROWS_FOR_AUC:
        warn("too few (< 10) observations per fold for type_measure='auc'; changed to 'deviance'")
        measure = "deviance"
    if grouped and rows / folds.max() < _FEWEST_ROWS_TO_GROUP:
        warn("grouped=False enforced in cv_glmnet, since there are < 3 observations per fold")
        grouped = False
    warn_of_rare_classes(training, family, folds)
    call = match_call()
    scoring = Scoring(measure, by_step, grouped or measure == "auc", keep)
    return CvGlmnetFit.of(training, settings, folds, scoring, call, _glmnet_call(call))


def _with_defaults(options: dict[str, object]) -> dict[str, Any]:
    """Every argument that only `glmnet` has."""
    own, parameters = (inspect.signature(each).parameters for each in (cv_glmnet, glmnet))
    defaults = {name: each.default for name, each in parameters.items() if name not in own}
    for name in options.keys() - defaults:
        hint = did_you_mean(name, [*own, *defaults])
        raise UnknownArgument(f"cv_glmnet() has no argument {name!r}{hint}")
    return defaults | options


def _measure(given: str, family: str) -> str:
    measure = match_arg(given, ["default", *_MEASURES["binomial"]], "type_measure")
    default, *_ = available = _MEASURES[family]
    if measure not in (*available, "default"):
        warn(f"only {', '.join(available)} measure {family} models; {default} used instead")
    return measure if measure in available else default


def _glmnet_call(call: Call) -> Call:
    """The call of `glmnet` that would give the fit to all the rows."""
    known = inspect.signature(glmnet).parameters
    arguments = {name: node for name, node in call.arguments.items() if name in known}
    values = {name: value for name, value in call.origin.values.items() if name in known}
    origin = replace(call.origin, function=glmnet, values=values)
    return replace(call, function="glmnet", arguments=arguments, origin=origin)
