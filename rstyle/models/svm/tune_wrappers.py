"""e1071's forms of `tune` for particular models, which take the values to try as arguments."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rstyle.generics import predict
from rstyle.models.knn import knn
from rstyle.models.random_forest import randomForest
from rstyle.models.rpart import rpart
from rstyle.models.rpart.result import RpartFit
from rstyle.models.svm.svm import svm
from rstyle.models.svm.tune import Rows, Search
from rstyle.models.svm.tune_result import Tuning
from rstyle.objects import Factor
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
    return _tuned(Search(svm, Rows.of(x, y, data), options), tune_svm, given, x=x, y=y, data=data)


def tune_knn(
    x: MatrixLike,
    y: VectorLike,
    k: VectorLike | None = None,
    l: VectorLike | None = None,
    **options: Any,
) -> Tuning:
    """`tune` for `knn`.

    Parameters
    ----------
    x, y
        The predictors and the classes.
    k, l : vector, optional
        The values to try.
    **options
        `tunecontrol`, and further arguments of `knn`.

    Returns
    -------
    Tuning

    Examples
    --------
    >>> set_seed(1)
    >>> iris = data("iris")
    >>> tune_knn(iris.r[:, 1:4], iris.Species, k=seq(1, 3)).best_parameters.k
    [1] 3
    """

    def remember(train: MatrixLike, cl: VectorLike, **settings: Any) -> dict[str, Any]:
        return {"train": train, "cl": cl, **settings}

    def classify(model: dict[str, Any], test: MatrixLike) -> Factor:
        return knn(test=test, **model)

    search = Search(remember, Rows.of(x, y), options, classify)
    return replace(_tuned(search, tune_knn, {"k": k, "l": l}, x=x, y=y), method="knn.wrapper")


def tune_rpart(
    formula: FormulaLike,
    data: DataLike,
    *,
    minsplit: VectorLike | None = None,
    minbucket: VectorLike | None = None,
    cp: VectorLike | None = None,
    maxdepth: VectorLike | None = None,
    **options: Any,
) -> Tuning:
    """`tune` for `rpart`.

    Parameters
    ----------
    formula, data
        As for `rpart`.
    minsplit, minbucket, cp, maxdepth : vector, optional
        The values to try.
    **options
        `tunecontrol`, and further arguments of `rpart`.

    Returns
    -------
    Tuning

    Examples
    --------
    >>> tune_rpart("dist ~ speed", data("cars"), cp=[0.01, 0.9]).best_parameters.cp
    [1] 0.01
    """

    def outcomes(fit: RpartFit, rows: DataLike) -> VectorLike:
        return predict(fit, rows, type="class" if fit.method == "class" else "vector")

    search = Search(rpart, Rows.of(formula, None, data), options, outcomes)
    ranges = {"minsplit": minsplit, "minbucket": minbucket, "cp": cp, "maxdepth": maxdepth}
    found = _tuned(search, tune_rpart, ranges, formula=formula, data=data)
    return replace(found, method="rpart.wrapper")


def tune_randomForest(
    x: MatrixLike | FormulaLike,
    y: VectorLike | None = None,
    data: DataLike | None = None,
    nodesize: VectorLike | None = None,
    mtry: VectorLike | None = None,
    ntree: VectorLike | None = None,
    **options: Any,
) -> Tuning:
    """`tune` for `randomForest`.

    Parameters
    ----------
    x, y, data
        As for `tune_svm`.
    nodesize, mtry, ntree : vector, optional
        The values to try.
    **options
        `tunecontrol`, and further arguments of `randomForest`.

    Returns
    -------
    Tuning

    Examples
    --------
    >>> tune_randomForest("mpg ~ .", data=data("mtcars"), mtry=[1, 3], ntree=5).nparcomb
    2
    """
    search = Search(randomForest, Rows.of(x, y, data), options)
    ranges = {"nodesize": nodesize, "mtry": mtry, "ntree": ntree}
    return _tuned(search, tune_randomForest, ranges, x=x, y=y, data=data)


def _tuned(
    search: Search, wrapper: Callable[..., Tuning], given: dict[str, Any], **data: Any
) -> Tuning:
    options = dict(search.options)
    call = model_call(wrapper, **data, **given, **options)
    control = options.pop("tunecontrol", None)
    ranges = {name: values for name, values in given.items() if values is not None}
    best = replace(call, function=wrapper.__name__.replace("tune_", "best."))
    return search._replace(options=options).run(ranges or None, control, best)
