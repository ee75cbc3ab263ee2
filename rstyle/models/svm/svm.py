"""e1071's `svm`: its arguments, in the formula form and the matrix form."""

from dataclasses import replace

import numpy as np

from rstyle.base.arguments import count, flag
from rstyle.errors import RError
from rstyle.frames import na_omit
from rstyle.models.core import Call, FormulaData, ModelData, fitting_function, match_call, read_data
from rstyle.models.core.folds import fold_count
from rstyle.models.svm.result import SvmFit
from rstyle.models.svm.settings import Settings
from rstyle.numerics.svm.machine import TYPES
from rstyle.objects import Factor, Matrix
from rstyle.typing import DataLike, FormulaLike, FunctionLike, MatrixLike, NumberLike, VectorLike

_MOST_CLASSES = 500


@fitting_function
def svm(
    x: MatrixLike | FormulaLike | None = None,
    y: VectorLike | DataLike | None = None,
    scale: VectorLike = True,
    type: str | None = None,
    kernel: str = "radial",
    degree: NumberLike = 3,
    gamma: NumberLike | None = None,
    coef0: NumberLike = 0,
    cost: NumberLike = 1,
    nu: NumberLike = 0.5,
    class_weights: VectorLike | None = None,
    cachesize: NumberLike = 40,
    tolerance: NumberLike = 0.001,
    epsilon: NumberLike = 0.1,
    shrinking: bool = True,
    cross: NumberLike = 0,
    probability: bool = False,
    fitted: bool = True,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike = na_omit,
    decision_values: bool = True,
) -> SvmFit:
    """A support vector machine, as `svm(formula, data)` or `svm(x, y)`.

    Parameters
    ----------
    x, y : matrix or frame, and vector
        The predictors and the response; or a formula and its data.
    scale : bool or vector of bool
        Whether to standardise each numeric column, and in regression the response.
    type : str, optional
        "C-classification" (the default for a factor), "nu-classification", "eps-regression" (the
        default for numbers), "nu-regression" or "one-classification" (for no response).
    kernel : {"radial", "linear", "polynomial", "sigmoid"}
        exp(-gamma |u - v|^2), u'v, (gamma u'v + coef0)^degree or tanh(gamma u'v + coef0).
    degree, gamma, coef0 : float
        The kernel's parameters. By default `gamma` is one over the number of columns.
    cost, nu, epsilon : float
        The price of violating the margin; the bound on the share of violations in the nu types;
        and the size of error that a regression ignores.
    class_weights : dict, named vector or "inverse", optional
        Multipliers of the cost for some of the classes.
    cachesize, tolerance, shrinking
        The solver's memory in megabytes, its stopping rule, and whether it uses that heuristic.
    cross : int
        The number of folds for a cross-validation, which `summary` reports.
    probability : bool
        Whether to fit the model that `predict(probability=True)` needs.
    fitted, decision_values : bool
        Whether `fitted` and `decision_values` are among the components.
    formula, data, subset, na_action
        The model as in "y ~ .", where to find its variables, the rows to use, and what to do with
        those that have an NA.

    Returns
    -------
    SvmFit
        It has the support vectors `SV`, their `index` among the rows, `coefs` and `rho`.

    Examples
    --------
    >>> svm("Species ~ .", data("iris"), kernel="linear", cost=10).nSV
    [1] 2 8 8
    """
    settings = Settings(
        scale=scale,
        type=type,
        kernel=kernel,
        degree=degree,
        gamma=gamma,
        coef0=coef0,
        cost=cost,
        nu=nu,
        class_weights=class_weights,
        cachesize=cachesize,
        tolerance=tolerance,
        epsilon=epsilon,
        shrinking=shrinking,
    )
    training, call = read_training(x, y, formula, data, subset, na_action, settings), match_call()
    kind = settings.type_for(training.y)
    if kind in TYPES[:2]:
        training = training.with_classes()
    elif kind == "one-classification" and flag(probability, "probability"):
        raise RError("one-classification has no probability model")
    has_formula = isinstance(training, FormulaData)
    call = _as_formula_method(call) if has_formula else replace(call, function="svm.default")
    folds = count(cross, "cross") and fold_count(cross, len(training), "cross")

    fit = SvmFit.of(training, settings, call)
    if flag(probability, "probability"):
        fit = fit.with_probabilities()
    if folds:
        fit = fit.with_validation(folds)
    if not flag(fitted, "fitted"):
        return replace(fit, per_row=())
    return fit if flag(decision_values, "decision_values") else replace(fit, per_row=("fitted",))


def read_training(
    x: MatrixLike | FormulaLike | None,
    y: VectorLike | DataLike | None,
    formula: FormulaLike | None,
    data: DataLike | None,
    subset: VectorLike | None,
    na_action: FunctionLike,
    settings: Settings,
) -> ModelData:
    """The data of a call, with a response that suits the type of machine."""
    training = read_data(
        x,
        y,
        formula,
        data,
        subset=subset,
        na_action=na_action,
        drop_unused_levels=False,
        matching="select",
        arguments=("x", None),
    )
    if settings.type_for(training.y) in TYPES[:2]:
        _check_classes(training)
    return _without_intercept(training) if isinstance(training, FormulaData) else training


def _as_formula_method(call: Call) -> Call:
    """R lists that method's dots in the order written, and then its own later arguments."""
    last = ("subset", "na_action", "scale")
    order = [*(name for name in call.origin.values if name not in last), *last]
    arguments = {name: call.arguments[name] for name in order if name in call.arguments}
    return replace(call, arguments=arguments)


def _check_classes(training: ModelData) -> None:
    y = training.y
    if isinstance(y, Matrix) or not (
        y is None or isinstance(y, Factor) or (y.values % 1 == 0).all()
    ):
        raise RError("for classification the response must be a factor or whole numbers")
    codes = training.classes.codes
    if codes.min() < 0:
        raise RError("the response has missing values")
    if (classes := np.count_nonzero(np.bincount(codes))) > _MOST_CLASSES:
        raise RError(f"the response has {classes} classes, and the limit is {_MOST_CLASSES}")


def _without_intercept(training: FormulaData) -> FormulaData:
    """The first factor then keeps a column for every level."""
    frame = training.frame
    blueprint = replace(frame.blueprint, terms=replace(frame.terms, intercept=False))
    return replace(training, frame=replace(frame, blueprint=blueprint))
