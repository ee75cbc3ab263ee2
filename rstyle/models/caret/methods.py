"""The models that `train` can tune, under caret's names for them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError, did_you_mean
from rstyle.generics import predict
from rstyle.models.bagging import bagging
from rstyle.models.caret.knn3 import knn3, knnreg
from rstyle.models.caret.method import Candidate, Method, Sample, numbers_of, of_numbers
from rstyle.models.caret.metrics import postResample
from rstyle.models.caret.svm_methods import SVM_METHODS
from rstyle.models.core import Fit
from rstyle.models.core.options import spelled_out
from rstyle.models.discriminant import lda, qda
from rstyle.models.gbm import gbm_fit
from rstyle.models.glm import glm
from rstyle.models.glmnet import glmnet
from rstyle.models.lm import lm
from rstyle.models.multinom import multinom
from rstyle.models.nnet import nnet
from rstyle.models.pls import pcr, plsr
from rstyle.models.random_forest import randomForest
from rstyle.models.random_forest.result import ForestFit
from rstyle.models.regsubsets import regsubsets
from rstyle.models.rpart import prune, rpart, rpart_control
from rstyle.models.rpart.result import RpartFit
from rstyle.models.stepwise import stepAIC
from rstyle.numerics.random.sampling import sample_indices
from rstyle.objects import Factor, Frame, RList, Vector, as_r
from rstyle.typing import ListLike, MatrixLike

_MANY_PREDICTORS = 500
_STEP_ARGUMENTS = ("scope", "direction", "trace", "steps", "k")


def _plain(model: Fit, x: Frame, candidate: Candidate) -> MatrixLike:
    return predict(model, x)


def _fit_lm(sample: Sample, candidate: Candidate, **options: Any) -> Fit:
    formula = ".outcome ~ ." if candidate["intercept"] else ".outcome ~ 0 + ."
    arguments: dict[str, Any] = sample.by_formula | {"formula": formula}
    return lm(**arguments, **options)


def _fit_glm(sample: Sample, candidate: Candidate, **options: Any) -> Fit:
    if len(sample.levels) > 2:
        raise RError('a glm takes two classes; for more, use method="multinom"')
    family = "binomial" if sample.levels else "gaussian"
    return glm(**sample.by_formula, **{"family": family, **options})


def _glm_response(model: Fit, x: Frame, candidate: Candidate) -> MatrixLike:
    return predict(model, x, type="response")


def _discriminant(label: str, function: Callable[..., Any]) -> Method:
    return Method(
        label=f"{label} Discriminant Analysis",
        fit=lambda sample, _, **options: function(numbers_of(sample.x), sample.y, **options),
        classes=lambda model, x, _: predict(model, x)["class"],
        probabilities=lambda model, x, _: predict(model, x)["posterior"],
        takes_weights=False,
        shown_call=f"{function.__name__}(x, grouping = y)",
    )


def _fit_knn(sample: Sample, candidate: Candidate) -> Fit:
    model = knn3 if sample.levels else knnreg
    return model(numbers_of(sample.x), sample.y, int(candidate["k"]))


def prunings(sample: Sample, **limits: Any) -> np.ndarray:
    """A first tree's `cptable`. Of its cross-validation in caret, only the draws matter."""
    sample_indices(len(sample.y), len(sample.y))
    return rpart(".outcome ~ .", sample.by_formula["data"], xval=0, **limits).cptable.values


def _rpart_grid(sample: Sample, length: int) -> dict[str, Any]:
    cp = prunings(sample, cp=0)[:, 0]
    return {"cp": cp[:length] if len(cp) >= length else np.linspace(cp.min(), cp.max(), length)}


def _fit_rpart(
    sample: Sample, candidate: Candidate, control: ListLike | None = None, **options: Any
) -> Fit:
    settings = _rpart_settings(control, cp=0 if sample.is_final else candidate["cp"], xval=0)
    tree = rpart(**sample.by_formula, control=settings, **options)
    return prune(tree, candidate["cp"]) if sample.is_final else tree


def _predict_rpart(type: str, tree: RpartFit, x: Frame, candidate: Candidate) -> MatrixLike:
    is_pruned = candidate["cp"] <= tree.control["cp"]
    return predict(tree if is_pruned else prune(tree, candidate["cp"]), x, type=type)


def _depth_grid(sample: Sample, length: int) -> dict[str, Any]:
    """caret takes the numbers of splits for depths."""
    sizes = prunings(sample)[1:, 1]
    if (found := len(sizes)) < length:
        print(f"note: only {found} possible values of the max tree depth from the initial fit.")
        print(f" Truncating the grid to {found} .\n")
    return {"maxdepth": sizes[:length]}


def _fit_to_depth(
    sample: Sample, candidate: Candidate, control: ListLike | None = None, **options: Any
) -> Fit:
    settings = _rpart_settings(control, maxdepth=candidate["maxdepth"], xval=0)
    return rpart(**sample.by_formula, control=settings, **options)


def _predict_at_depth(type: str, tree: RpartFit, x: Frame, candidate: Candidate) -> MatrixLike:
    cp, splits = tree.cptable.values[:, :2].T
    if (depth := candidate["maxdepth"]) < tree.control["maxdepth"]:
        tree = prune(tree, np.interp(depth, splits, cp, right=0.99 * cp.min()))
    return predict(tree, x, type=type)


def _rpart_settings(control: ListLike | None, **tuned: Any) -> RList:
    return rpart_control(**({} if control is None else dict(as_r(control).items())) | tuned)


def _fit_bagging(sample: Sample, candidate: Candidate, **options: Any) -> Fit:
    trees = bagging(**sample.by_formula, **options)
    return replace(trees, call=replace(trees.call, arguments={}))


def _stepwise(fit: Callable[..., Any]) -> Callable[..., Fit]:
    """The `fit` of a regression, followed by `stepAIC`, which takes its own arguments."""

    def fit_and_step(sample: Sample, candidate: Candidate, **options: Any) -> Fit:
        own = {name: options.pop(name) for name in _STEP_ARGUMENTS if name in options}
        model = stepAIC(fit(sample, {"intercept": True}, **options), **own)
        return replace(model, call=model.call.updated(data="dat"))

    return fit_and_step


def _decays(length: int) -> np.ndarray:
    return np.append(0, 10 ** np.linspace(-1, -4, length - 1))


def _rf_grid(sample: Sample, length: int) -> dict[str, Any]:
    width = sample.x.shape[1]
    if length == 1:
        return {"mtry": [np.floor(np.sqrt(width)) if sample.levels else max(width // 3, 1)]}
    spaced = np.linspace(min(2, width), width, min(length, width))
    if width >= _MANY_PREDICTORS:
        spaced = 2 ** np.linspace(1, np.log2(width), length)
    values = np.unique(np.floor(spaced))
    if width > 1 and (found := len(values)) < length:
        print(f"note: only {found} unique complexity parameters in default grid.", end=" ")
        print(f"Truncating the grid to {found} .\n")
    return {"mtry": values}


def _rf_out_of_bag(forest: ForestFit) -> Vector:
    if isinstance(forest.y, Factor):
        return postResample(forest.predicted, forest.y)
    figures = [np.sqrt(forest.mse.values[-1]), forest.rsq.values[-1]]
    return Vector(np.array(figures), names=["RMSE", "Rsquared"])


def _fit_gbm(sample: Sample, candidate: Candidate, **options: Any) -> Fit:
    if len(sample.levels) > 2:
        raise RError("gbm takes two classes, not more")
    settings = {name.replace(".", "_"): value for name, value in candidate.items()}
    settings["distribution"] = "bernoulli" if sample.levels else "gaussian"
    # caret models the probability of the first class.
    y = Vector(1.0 * (sample.y.codes == 0)) if isinstance(sample.y, Factor) else sample.y
    return gbm_fit(sample.x, y, w=sample.weights, **settings | options)


def _gbm_response(model: Fit, x: Frame, candidate: Candidate) -> MatrixLike:
    return predict(model, x, n_trees=candidate["n.trees"], type="response")


def _glmnet_path(sample: Sample, **options: Any) -> Fit:
    classes = len(sample.levels)
    family = "multinomial" if classes > 2 else "binomial" if classes else "gaussian"
    settings: dict[str, Any] = {"family": family, "weights": sample.weights} | options
    return glmnet(numbers_of(sample.x), sample.y, **settings)


def _glmnet_grid(sample: Sample, length: int) -> dict[str, Any]:
    path = _glmnet_path(Sample(sample.x, sample.y), nlambda=length + 2, alpha=0.5)
    return {"alpha": np.linspace(0.1, 1, length), "lambda": doubles(path["lambda"])[1:-1]}


def _glmnet_response(path: Fit, x: Frame, candidate: Candidate) -> MatrixLike:
    return predict(path, numbers_of(x), s=candidate["lambda"], type="response")


def _components(label: str, function: Callable[..., Any], shown: str, **settings: Any) -> Method:
    def fit(sample: Sample, candidate: Candidate, **options: Any) -> Fit:
        return function(**sample.by_formula, ncomp=candidate["ncomp"], **settings | options)

    return Method(
        label=label,
        parameters={"ncomp": "#Components"},
        grid=lambda sample, length: {"ncomp": range(1, max(2, min(sample.x.shape[1], length + 1)))},
        simplest_first={"ncomp": 1},
        nested=("ncomp", max),
        fit=fit,
        values=lambda model, x, candidate: predict(model, x, ncomp=candidate["ncomp"]),
        takes_weights=False,
        names_rows=False,
        shown_call=shown,
    )


def _subsets(direction: str, search: str) -> Method:
    def fit(sample: Sample, candidate: Candidate, **options: Any) -> Fit:
        settings = {"weights": sample.weights, "nvmax": candidate["nvmax"], "method": search}
        return regsubsets(numbers_of(sample.x), sample.y, **settings, **options)

    return Method(
        label=f"Linear Regression with {direction} Selection",
        parameters={"nvmax": "Maximum Number of Predictors"},
        grid=lambda sample, length: {"nvmax": range(2, length + 2)},
        simplest_first={"nvmax": 1},
        nested=("nvmax", max),
        fit=fit,
        values=lambda model, x, candidate: predict(model, x, id=candidate["nvmax"]),
    )


METHODS = {
    "lm": Method(
        label="Linear Regression",
        parameters={"intercept": "intercept"},
        grid=lambda sample, length: {"intercept": [True]},
        fit=_fit_lm,
        values=_plain,
        shown_call="lm(formula = .outcome ~ ., data = dat)",
    ),
    "glm": Method(
        label="Generalized Linear Model",
        fit=_fit_glm,
        values=_glm_response,
        probabilities=_glm_response,
        shown_call="NULL",
    ),
    "lmStepAIC": Method(
        label="Linear Regression with Stepwise Selection",
        fit=_stepwise(_fit_lm),
        values=_plain,
        traces_by=("trace", True),
    ),
    "glmStepAIC": Method(
        label="Generalized Linear Model with Stepwise Feature Selection",
        fit=_stepwise(_fit_glm),
        values=_glm_response,
        probabilities=_glm_response,
        traces_by=("trace", True),
        shown_call="NULL",
    ),
    "knn": Method(
        label="k-Nearest Neighbors",
        parameters={"k": "#Neighbors"},
        grid=lambda sample, length: {"k": range(5, 5 + 2 * length, 2)},
        simplest_first={"k": -1},
        fit=_fit_knn,
        values=of_numbers,
        classes=lambda model, x, _: predict(model, numbers_of(x), type="class"),
        probabilities=of_numbers,
        takes_weights=False,
        names_rows=False,
    ),
    "lda": _discriminant("Linear", lda),
    "qda": _discriminant("Quadratic", qda),
    "rpart": Method(
        label="CART",
        parameters={"cp": "Complexity Parameter"},
        grid=_rpart_grid,
        simplest_first={"cp": -1},
        nested=("cp", min),
        fit=_fit_rpart,
        values=partial(_predict_rpart, "vector"),
        classes=partial(_predict_rpart, "class"),
        probabilities=partial(_predict_rpart, "prob"),
    ),
    "rpart2": Method(
        label="CART",
        parameters={"maxdepth": "Max Tree Depth"},
        grid=_depth_grid,
        simplest_first={"maxdepth": 1},
        nested=("maxdepth", max),
        fit=_fit_to_depth,
        values=partial(_predict_at_depth, "vector"),
        classes=partial(_predict_at_depth, "class"),
        probabilities=partial(_predict_at_depth, "prob"),
    ),
    "rpart1SE": Method(
        label="CART",
        fit=lambda sample, _, **options: rpart(**sample.by_formula, **options),
        values=_plain,
        classes=lambda tree, x, _: predict(tree, x, type="class"),
        probabilities=_plain,
    ),
    "treebag": Method(
        label="Bagged CART",
        fit=_fit_bagging,
        values=_plain,
        classes=_plain,
        probabilities=lambda trees, x, _: predict(trees, x, type="prob"),
        takes_weights=False,
        names_rows=False,
    ),
    "multinom": Method(
        label="Penalized Multinomial Regression",
        parameters={"decay": "Weight Decay"},
        grid=lambda sample, length: {"decay": _decays(length)},
        simplest_first={"decay": -1},
        fit=lambda sample, c, **options: multinom(**sample.by_formula, **c, **options),
        classes=_plain,
        probabilities=lambda model, x, _: predict(model, x, type="probs"),
        traces_by=("trace", True),
        shown_call="nnet::multinom(formula = .outcome ~ ., data = dat, decay = param$decay)",
    ),
    "nnet": Method(
        label="Neural Network",
        parameters={"size": "#Hidden Units", "decay": "Weight Decay"},
        grid=lambda sample, length: {"size": range(1, 2 * length, 2), "decay": _decays(length)},
        simplest_first={"size": 1, "decay": -1},
        fit=lambda sample, c, **options: nnet(**sample.by_formula, **c, **options),
        values=_plain,
        classes=lambda net, x, _: predict(net, x, type="class"),
        probabilities=_plain,
        traces_by=("trace", True),
    ),
    "rf": Method(
        label="Random Forest",
        parameters={"mtry": "#Randomly Selected Predictors"},
        grid=_rf_grid,
        simplest_first={"mtry": 1},
        fit=lambda sample, c, **options: randomForest(
            sample.x, sample.y, **c, **spelled_out(options, randomForest)
        ),
        values=_plain,
        classes=_plain,
        probabilities=lambda forest, x, _: predict(forest, x, type="prob"),
        out_of_bag=_rf_out_of_bag,
        takes_weights=False,
        traces_by=("do_trace", False),
        shown_call="randomForest(x = x, y = y, mtry = param$mtry)",
    ),
    "gbm": Method(
        label="Stochastic Gradient Boosting",
        parameters={
            "n.trees": "# Boosting Iterations",
            "interaction.depth": "Max Tree Depth",
            "shrinkage": "Shrinkage",
            "n.minobsinnode": "Min. Terminal Node Size",
        },
        grid=lambda sample, length: {
            "interaction.depth": range(1, length + 1),
            "n.trees": 50.0 * np.arange(1, length + 1),
            "shrinkage": [0.1],
            "n.minobsinnode": [10.0],
        },
        simplest_first={"n.trees": 1, "interaction.depth": 1, "shrinkage": 1},
        nested=("n.trees", max),
        sorts_nested=False,
        result_order=("shrinkage", "interaction.depth", "n.minobsinnode", "n.trees"),
        fit=_fit_gbm,
        values=_gbm_response,
        probabilities=lambda model, x, candidate: 1 - doubles(_gbm_response(model, x, candidate)),
        names_rows=False,
        traces_by=("verbose", True),
    ),
    "glmnet": Method(
        label="glmnet",
        parameters={"alpha": "Mixing Percentage", "lambda": "Regularization Parameter"},
        grid=_glmnet_grid,
        simplest_first={"lambda": -1, "alpha": 1},
        nested=("lambda", max),
        sorts_nested=False,
        fit=lambda sample, c, **options: _glmnet_path(sample, alpha=c["alpha"], **options),
        values=_glmnet_response,
        probabilities=_glmnet_response,
    ),
    "pls": _components(
        "Partial Least Squares",
        plsr,
        'pls::plsr(formula = .outcome ~ ., ncomp = ncomp, data = dat, method = "oscorespls")',
        method="oscorespls",
    ),
    "pcr": _components(
        "Principal Component Analysis",
        pcr,
        "pls::pcr(formula = .outcome ~ ., ncomp = ncomp, data = dat)",
    ),
    "leapForward": _subsets("Forward", "forward"),
    "leapBackward": _subsets("Backwards", "backward"),
    "leapSeq": _subsets("Stepwise", "seqrep"),
    **SVM_METHODS,
}


def method_named(name: str) -> Method:
    """The declaration of one of caret's methods."""
    if name not in METHODS:
        hint = did_you_mean(name, METHODS) or f"; there are: {', '.join(METHODS)}"
        raise RError(f"train() has no method {name!r}{hint}")
    return METHODS[name]
