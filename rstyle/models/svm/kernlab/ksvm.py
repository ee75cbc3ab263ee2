"""kernlab's `ksvm`: its arguments, as those of `svm`."""

from dataclasses import replace

from rstyle.base.arguments import as_elements, count, flag
from rstyle.base.vectors.shape import length
from rstyle.errors import RError, match_arg
from rstyle.frames import na_omit
from rstyle.models.core import ModelData, fitting_function, match_call
from rstyle.models.core.folds import fold_count
from rstyle.models.svm.kernlab.kernels import KERNELS, KernelFunction, rbfdot
from rstyle.models.svm.kernlab.result import TYPES, KsvmFit
from rstyle.models.svm.settings import Scaling, Settings
from rstyle.models.svm.svm import read_training
from rstyle.numerics.svm.bandwidth import estimate_sigma
from rstyle.objects import Vector, as_r, as_vector
from rstyle.typing import (
    DataLike,
    FormulaLike,
    FunctionLike,
    ListLike,
    MatrixLike,
    NumberLike,
    VectorLike,
)


@fitting_function
def ksvm(
    x: MatrixLike | FormulaLike | None = None,
    y: VectorLike | DataLike | None = None,
    scaled: VectorLike | None = True,
    type: str | None = None,
    kernel: str | KernelFunction | FunctionLike = "rbfdot",
    kpar: ListLike | str = "automatic",
    C: NumberLike = 1,
    nu: NumberLike = 0.2,
    epsilon: NumberLike = 0.1,
    prob_model: bool = False,
    class_weights: VectorLike | None = None,
    cross: NumberLike = 0,
    *,
    cache: NumberLike = 40,
    tol: NumberLike = 0.001,
    shrinking: bool = True,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike = na_omit,
) -> KsvmFit:
    """A support vector machine as in kernlab, by `ksvm(formula, data)` or `ksvm(x, y)`.

    Parameters
    ----------
    x, y, formula, data, subset, na_action, nu, epsilon, class_weights, shrinking
        As for `svm`.
    scaled, C, cache, tol
        What `svm` calls `scale`, `cost`, `cachesize` and `tolerance`.
    type : {"C-svc", "nu-svc", "eps-svr", "nu-svr"}, optional
        By default "C-svc" for a factor, and "eps-svr" for numbers.
    kernel, kpar
        "rbfdot", "vanilladot", "polydot" or "tanhdot", and a dict of that function's arguments;
        or its result. By default a radial kernel's `sigma` is chosen from random pairs of rows.
    prob_model : {False}
        kernlab's probability model, which is not available.
    cross : int
        The number of folds for a cross-validation, whose error is the slot `cross`.

    Returns
    -------
    KsvmFit
        Its slots `coef`, `alpha`, `alphaindex` and `xmatrix` are by pair of classes, as is `b`.

    Examples
    --------
    >>> ksvm("Species ~ .", data("iris"), kpar={"sigma": 0.1}).nSV
    59
    """
    if flag(prob_model, "prob_model"):
        raise RError("ksvm() has no probability model; use svm(probability=True)")
    settings = Settings(
        scale=False if scaled is None or not length(scaled) else scaled,
        type=None if type is None else TYPES[match_arg(type, list(TYPES), "type")],
        cost=C,
        nu=nu,
        epsilon=epsilon,
        class_weights=class_weights,
        cachesize=cache,
        tolerance=tol,
        shrinking=shrinking,
    )
    rows = as_vector(x) if formula is None and isinstance(as_r(x), Vector) else None
    predictors = x if rows is None else rows.values[:, None]
    training = read_training(predictors, y, formula, data, subset, na_action, settings)
    if training.y is None:
        raise RError("ksvm() needs a response; to detect novelty, use svm()")
    function = _kernel(kernel, kpar, training, settings)
    fit = KsvmFit.of(training, replace(settings, **function.as_in_svm), function, match_call())
    folds = count(cross, "cross") and fold_count(cross, len(training), "cross")
    return fit.with_validation(folds) if folds else fit


def _kernel(
    kernel: object, kpar: object, training: ModelData, settings: Settings
) -> KernelFunction:
    if isinstance(kernel, KernelFunction):
        return kernel
    name = getattr(kernel, "__name__", kernel)
    make = KERNELS[match_arg(name, list(KERNELS), "kernel")]
    if not isinstance(kpar, str):
        return make(**dict(as_elements(kpar, "kpar").items()))
    match_arg(kpar, ["automatic"], "kpar")
    if make is not rbfdot:
        print(" Setting default kernel parameters  ")
        return make()
    x = training.x.finite_array()
    return rbfdot(estimate_sigma(Scaling.of_predictors(training, x, settings).applied(x)))
