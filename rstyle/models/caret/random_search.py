"""The candidates of `trainControl(search="random")`, drawn as caret draws them for each model."""

from collections.abc import Callable, Mapping

import numpy as np

from rstyle.errors import RError
from rstyle.models.caret.method import Sample
from rstyle.models.caret.methods import prunings
from rstyle.models.caret.svm_methods import standardised_predictors
from rstyle.numerics.random.sampling import sample_indices
from rstyle.numerics.random.stream import stream
from rstyle.numerics.svm.bandwidth import sigma_range
from rstyle.numerics.typing import Floats

_Columns = Mapping[str, np.ndarray]
_DEEPEST = 30


def _between(low: float, high: float, size: int) -> Floats:
    return low + (high - low) * stream.uniforms(size)


def _among(values: np.ndarray, size: int) -> np.ndarray:
    if not len(values):
        raise RError('there is too little data for search="random"; give a tuneGrid')
    return values[sample_indices(len(values), size, replace=True)]


def _whole(low: int, high: int, size: int) -> np.ndarray:
    return _among(np.arange(low, high + 1), size)


def _decays(size: int) -> Floats:
    return 10 ** _between(-5, 1, size)


def _costs(size: int) -> Floats:
    return 2 ** _between(-5, 10, size)


def _neighbours(sample: Sample, size: int) -> _Columns:
    return {"k": _among(np.arange(1.0, len(sample.x) // 3 + 1, len(sample.levels) or 1), size)}


def _depths(sample: Sample, size: int) -> _Columns:
    splits = prunings(sample, cp=0)[1:, 1]
    return {"maxdepth": _among(splits[splits <= _DEEPEST], size)}


def _subset_sizes(sample: Sample, size: int) -> _Columns:
    return {"nvmax": np.sort(_whole(2, sample.x.shape[1] - 1, size))}


def _radial(sample: Sample, size: int) -> _Columns:
    low, high = np.log(sigma_range(standardised_predictors(sample)))
    margin = 0.75 * (high - low)
    return {"sigma": np.exp(_between(low - margin, high + margin, size)), "C": _costs(size)}


RANDOM_GRIDS: dict[str, Callable[[Sample, int], _Columns]] = {
    "knn": _neighbours,
    "rf": lambda sample, size: {"mtry": _whole(1, sample.x.shape[1], size)},
    "rpart": lambda sample, size: {"cp": _among(prunings(sample, cp=0)[:, 0], size)},
    "rpart2": _depths,
    "multinom": lambda sample, size: {"decay": _decays(size)},
    "nnet": lambda sample, size: {"size": _whole(1, 20, size), "decay": _decays(size)},
    "glmnet": lambda sample, size: {
        "alpha": _between(0, 1, size),
        "lambda": 2 ** _between(-10, 3, size),
    },
    "gbm": lambda sample, size: {
        "n.trees": np.floor(_between(1, 5000, size)),
        "interaction.depth": _whole(1, 10, size),
        "shrinkage": _between(0.001, 0.6, size),
        "n.minobsinnode": _whole(5, 25, size),
    },
    "pls": lambda sample, size: {"ncomp": _whole(1, sample.x.shape[1], sample.x.shape[1])[:size]},
    "pcr": lambda sample, size: {"ncomp": _whole(1, sample.x.shape[1] - 1, size)},
    "leapForward": _subset_sizes,
    "leapBackward": _subset_sizes,
    "leapSeq": _subset_sizes,
    "svmLinear": lambda sample, size: {"C": _costs(size)},
    "svmLinear2": lambda sample, size: {"cost": _costs(size)},
    "svmRadial": _radial,
    "svmPoly": lambda sample, size: {
        "degree": _whole(1, 3, size),
        "scale": 10 ** _between(-5, np.log10(2), size),
        "C": _costs(size),
    },
}
"""For each model that has something to tune, the values of so many candidates."""
