"""train with each method and each kind of resampling, with its printout, predictions and varImp."""

import pandas as pd

from tests.generators import labelled
from tests.generators.svm import FORMULA
from tests.harness.literals import Twin, assign, call, same

CLASSIFIERS = ["glm", "knn", "lda", "qda", "rpart", "multinom", "nnet", "rf", "gbm", "glmnet"]
REGRESSIONS = ["lm", "glm", "knn", "rpart", "nnet", "rf", "gbm", "glmnet", "pls", "pcr"]
REGRESSIONS += ["leapForward", "leapBackward", "leapSeq"]
ARGUMENTS = {
    "rf": {"ntree": 15},
    "gbm": {"verbose": False},
    "multinom": {"trace": False},
    "nnet": {"trace": False, "maxit": 15},
}
SAMPLINGS = [
    {"method": "cv", "number": 3},
    {"method": "cv", "number": 4},
    {"method": "boot", "number": 3},
    {"method": "repeatedcv", "number": 3, "repeats": 2},
    {"method": "LGOCV", "number": 2},
]


def _data(rng, classes):
    x = labelled.measurements(rng, labelled.classes(rng, 90), 4)
    x += rng.normal(size=x.shape)
    signal = rng.normal(size=90) + x.x0 / x.x0.std() - x.x1 / x.x1.std()
    names = ["a", "B", "c"][:classes]
    x = labelled.with_factor(rng, x.round(3)) if rng.random() < 0.3 else x.round(3)
    if not classes:
        return x.assign(y=signal.round(3))
    return x.assign(y=pd.cut(signal.rank() ** 0.8, classes, labels=names).cat.as_unordered())


def _quietly(code):
    """R warns of much in small folds, in words that are each model's own affair."""
    return Twin(f"suppressWarnings({code.r})", f"suppressWarnings(lambda: {code.python})")


def generate(rng):
    classifies = rng.random() < 0.5
    method = str(rng.choice([*(CLASSIFIERS if classifies else REGRESSIONS), "svmLinear2"]))
    classes = classifies * (2 if method in ("glm", "gbm") else int(rng.integers(2, 4)))
    control = dict(SAMPLINGS[rng.integers(len(SAMPLINGS))])
    options = {"tuneLength": int(rng.integers(2, 4))} | ARGUMENTS.get(method, {})
    if method in ("lm", "lda", "knn") and rng.random() < 0.3:
        control = {"method": "LOOCV"}
    elif method == "rf" and rng.random() < 0.4:
        control = {"method": "oob"}
    elif rng.random() < 0.1:
        control, options["tuneLength"] = {"method": "none"}, 1
    else:
        control |= labelled.some(
            rng, 0.2, selectionFunction=str(rng.choice(["oneSE", "tolerance"]))
        )
    if classifies:
        control |= labelled.some(rng, 0.4, classProbs=True)
        control |= labelled.some(rng, 0.15, sampling=str(rng.choice(["up", "down"])))
    if classes == 2 and "classProbs" in control and control["method"] != "oob":
        control["summaryFunction"], options["metric"] = same("twoClassSummary"), "ROC"
    if method == "nnet" and not classifies:
        options["linout"] = True
    options |= labelled.some(rng, 0.25, preProcess=["center", "scale"])
    fit = call(
        "train", FORMULA, same("d"), method, trControl=call("trainControl", **control), **options
    )
    d, new = _data(rng, classes), (same("fit"), same("head(d, 4)"))
    steps = [
        assign("d", d),
        assign("fit", _quietly(fit)),
        labelled.NEXT_RANDOM_NUMBER,
        same("fit"),
        Twin("fit$bestTune", "fit.bestTune"),
        Twin("fit$resample", "print_(fit.resample)"),
        call("predict", *new),
    ]
    if "classProbs" in control:
        steps.append(call("round", call("predict", *new, type="prob"), 5))
    # R fails on a factor where it judges each predictor alone, and on gbm unless that is attached.
    if method == "pls" or ("f" in d and method in ("knn", "lda", "qda", "svmLinear2")):
        return steps
    attached = "suppressMessages(library(gbm)); " * (method == "gbm")
    return [*steps, Twin(f"{attached}varImp(fit)", "varImp(fit)"), labelled.NEXT_RANDOM_NUMBER]
