"""e1071's `tune.svm`."""

from dataclasses import replace
from typing import Any

from rstyle.models.svm.svm import svm
from rstyle.models.svm.tune import Rows, Search
from rstyle.models.svm.tune_result import Tuning
from rstyle.syntax.model_call import model_call
from rstyle.typing import DataLike, FormulaLike, ListLike, MatrixLike, VectorLike


def tune_svm(
    x: MatrixLike | FormulaLike,
    y: VectorLike | None = None,
    data: DataLike | None = None,
    degree: VectorLike | None = None,
    gamma: VectorLike | None = None,
    coef0: VectorLike | None = None,
    cost: VectorLike | None = None,
    nu: VectorLike | None = None,
    class_weights: ListLike | None = None,
    epsilon: VectorLike | None = None,
    **options: Any,
) -> Tuning:
    """`tune` for `svm`, with the values to try given as arguments.

    Parameters
    ----------
    x, y, data
        A formula and its `data`, or the predictors and the response.
    degree, gamma, coef0, cost, nu, class_weights, epsilon : vector, optional
        The values to try; for `class_weights`, a list of them.
    **options
        `tunecontrol`, and further arguments of `svm`.

    Returns
    -------
    Tuning

    Examples
    --------
    >>> set_seed(1)
    >>> tune_svm("Species ~ .", data=data("iris"), cost=[0.01, 1]).best_model.cost
    1.0
    """
    given = {
        "degree": degree,
        "gamma": gamma,
        "coef0": coef0,
        "cost": cost,
        "nu": nu,
        "class_weights": class_weights,
        "epsilon": epsilon,
    }
    call = model_call(tune_svm, x=x, y=y, data=data, **given, **options)
    ranges = {name: values for name, values in given.items() if values is not None}
    control = options.pop("tunecontrol", None)
    search = Search(svm, Rows.of(x, y, data), options)
    return search.run(ranges or None, control, replace(call, function="best.svm"))
