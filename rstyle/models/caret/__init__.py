"""Splitting, pre-processing and tuning, as in caret and caTools."""

from rstyle.models.caret import differences, report, resamples_plots  # noqa: F401  (registers methods)
from rstyle.models.caret.balancing import downSample, upSample
from rstyle.models.caret.box_cox_trans import BoxCoxTrans
from rstyle.models.caret.class_measures import (
    F_meas,
    negPredValue,
    posPredValue,
    precision,
    recall,
    sensitivity,
    specificity,
)
from rstyle.models.caret.dummy_vars import dummyVars
from rstyle.models.caret.feature_plot import featurePlot
from rstyle.models.caret.filters import findCorrelation, findLinearCombos, nearZeroVar, nzv
from rstyle.models.caret.grid import oneSE
from rstyle.models.caret.knn3 import knn3, knnreg
from rstyle.models.caret.metrics import (
    MAE,
    RMSE,
    defaultSummary,
    mnLogLoss,
    postResample,
    twoClassSummary,
)
from rstyle.models.caret.model_lookup import modelLookup, predictors
from rstyle.models.caret.pre_process import preProcess
from rstyle.models.caret.resamples import getTrainPerf, modelCor, resamples
from rstyle.models.caret.rfe import rfe, rfeControl
from rstyle.models.caret.rfe_functions import (
    caretFuncs,
    ldaFuncs,
    lmFuncs,
    pickSizeBest,
    pickSizeTolerance,
    pickVars,
    rfFuncs,
)
from rstyle.models.caret.sample_split import sample_split
from rstyle.models.caret.splitting import (
    createDataPartition,
    createFolds,
    createMultiFolds,
    createResample,
    createTimeSlices,
)
from rstyle.models.caret.train import train
from rstyle.models.caret.train_control import trainControl
from rstyle.models.caret.var_imp import filterVarImp, varImp
from rstyle.topics import declare_topic

__all__ = [
    "MAE",
    "RMSE",
    "BoxCoxTrans",
    "F_meas",
    "caretFuncs",
    "createDataPartition",
    "createFolds",
    "createMultiFolds",
    "createResample",
    "createTimeSlices",
    "defaultSummary",
    "downSample",
    "dummyVars",
    "featurePlot",
    "filterVarImp",
    "findCorrelation",
    "findLinearCombos",
    "getTrainPerf",
    "knn3",
    "knnreg",
    "ldaFuncs",
    "lmFuncs",
    "mnLogLoss",
    "modelCor",
    "modelLookup",
    "nearZeroVar",
    "negPredValue",
    "nzv",
    "oneSE",
    "pickSizeBest",
    "pickSizeTolerance",
    "pickVars",
    "posPredValue",
    "postResample",
    "preProcess",
    "precision",
    "predictors",
    "recall",
    "resamples",
    "rfFuncs",
    "rfe",
    "rfeControl",
    "sample_split",
    "sensitivity",
    "specificity",
    "train",
    "trainControl",
    "twoClassSummary",
    "upSample",
    "varImp",
]

declare_topic(
    __name__,
    "Splitting, pre-processing and tuning",
    packages=["caret", "caTools"],
    methods=["predict.train"],
)
