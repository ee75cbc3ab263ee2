"""The support vector machines that `train` can tune.

caret fits all but "svmLinear2" with kernlab. For class probabilities, which `ksvm` lacks, `svm`
solves the same problem.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.generics import predict
from rstyle.models.caret.method import Candidate, Method, Sample, numbers_of, of_numbers
from rstyle.models.core import Fit
from rstyle.models.core.options import spelled_out
from rstyle.models.svm.kernlab.kernels import KernelFunction, polydot, rbfdot, vanilladot
from rstyle.models.svm.kernlab.ksvm import ksvm
from rstyle.models.svm.result import SvmFit
from rstyle.models.svm.svm import svm
from rstyle.numerics.svm.bandwidth import estimate_sigma
from rstyle.objects import Frame
from rstyle.typing import MatrixLike


def _fit_svm(sample: Sample, candidate: Candidate, **options: Any) -> Fit:
    own = {"kernel": "linear", "probability": sample.wants_probabilities, **candidate}
    return svm(numbers_of(sample.x), sample.y, **own | options)


def _by_kernlab(kernel: Callable[[Candidate], KernelFunction]) -> Callable[..., Fit]:
    def fit(sample: Sample, candidate: Candidate, **options: Any) -> Fit:
        function, cost = kernel(candidate), candidate["C"]
        if sample.wants_probabilities:
            return _fit_svm(sample, {"cost": cost, **function.as_in_svm}, **options)
        options = spelled_out(options, ksvm)
        return ksvm(numbers_of(sample.x), sample.y, kernel=function, C=cost, **options)

    return fit


def _machine(kernel: str, fit: Callable[..., Fit], **declared: Any) -> Method:
    return Method(
        label=f"Support Vector Machines with {kernel} Kernel",
        fit=fit,
        values=of_numbers,
        classes=of_numbers,
        probabilities=_probabilities,
        takes_weights=False,
        **declared,
    )


def _probabilities(model: SvmFit, x: Frame, candidate: Candidate) -> MatrixLike:
    found = predict(model, numbers_of(x), probability=True).attributes["probabilities"]
    return found.to_pandas().reindex(columns=model.levels, fill_value=0)


def _costs(length: int) -> np.ndarray:
    return 2.0 ** np.arange(-2, length - 2)


def standardised_predictors(sample: Sample) -> np.ndarray:
    """As kernlab scales them to choose `sigma`: not at all, if one is constant."""
    x = numbers_of(sample.x).values
    return x / spread if (spread := x.std(axis=0, ddof=1)).all() else x


def _radial_grid(sample: Sample, length: int) -> dict[str, Any]:
    return {"sigma": [estimate_sigma(standardised_predictors(sample))], "C": _costs(length)}


SVM_METHODS = {
    "svmLinear": _machine(
        "Linear",
        _by_kernlab(lambda c: vanilladot()),
        parameters={"C": "Cost"},
        grid=lambda sample, length: {"C": [1.0]},
        simplest_first={"C": 1},
        names_rows=False,
    ),
    "svmLinear2": _machine(
        "Linear",
        _fit_svm,
        parameters={"cost": "Cost"},
        grid=lambda sample, length: {"cost": _costs(length)},
        simplest_first={"cost": 1},
        shown_call='svm.default(x = as.matrix(x), y = y, kernel = "linear", cost = param$cost, '
        "probability = classProbs)",
    ),
    "svmRadial": _machine(
        "Radial Basis Function",
        _by_kernlab(lambda c: rbfdot(c["sigma"])),
        parameters={"sigma": "Sigma", "C": "Cost"},
        grid=_radial_grid,
        simplest_first={"C": 1, "sigma": -1},
        names_rows=False,
    ),
    "svmPoly": _machine(
        "Polynomial",
        _by_kernlab(lambda c: polydot(c["degree"], c["scale"])),
        parameters={"degree": "Polynomial Degree", "scale": "Scale", "C": "Cost"},
        grid=lambda sample, length: {
            "degree": range(1, 1 + min(length, 3)),
            "scale": 10.0 ** np.arange(-3, length - 3),
            "C": _costs(length),
        },
        simplest_first={"degree": 1, "C": 1, "scale": 1},
        names_rows=False,
    ),
}
