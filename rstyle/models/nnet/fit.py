"""`nnet`: its arguments, read and checked."""

from dataclasses import replace

import numpy as np

from rstyle.base.arguments import count, doubles, flag, number
from rstyle.errors import RError
from rstyle.models.core import fitting_function, from_formula, match_call, read_data
from rstyle.models.nnet.result import Architecture, NnetFit
from rstyle.models.nnet.training import Trainer
from rstyle.numerics.neural_network import Output
from rstyle.numerics.random.sampling import sample_indices
from rstyle.objects import Matrix, as_factor
from rstyle.objects.scalar_position import ScalarPosition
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
def nnet(
    x: MatrixLike | FormulaLike | None = None,
    y: MatrixLike | DataLike | None = None,
    weights: VectorLike | None = None,
    size: NumberLike | None = None,
    Wts: VectorLike | None = None,
    mask: VectorLike | None = None,
    linout: bool = False,
    entropy: bool = False,
    softmax: bool = False,
    censored: bool = False,
    skip: bool = False,
    rang: NumberLike = 0.7,
    decay: VectorLike = 0,
    maxit: NumberLike = 100,
    Hess: bool = False,
    trace: bool = True,
    MaxNWts: NumberLike = 1000,
    abstol: NumberLike = 1e-4,
    reltol: NumberLike = 1e-8,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    contrasts: ListLike | None = None,
) -> NnetFit:
    """Fit a neural network with one layer of logistic hidden units, from random weights.

    Parameters
    ----------
    x, y : matrix
        The inputs and the targets; or a formula and its data. A factor response gets one output
        fitted by entropy if it has two classes, and otherwise a softmax output for each.
    weights : vector, optional
        Of the cases.
    size : int
        The number of hidden units. It may be 0 with `skip`.
    Wts : vector, optional
        The starting weights; by default, uniform within `rang` of 0.
    mask : vector, optional
        Which weights to fit. The others keep their starting values.
    linout, entropy, softmax, censored : bool
        In place of logistic outputs fitted by least squares: linear outputs; logistic ones fitted
        by likelihood; class probabilities; or those where a row's 1s are its possible classes.
    skip : bool
        Whether the inputs also feed the outputs directly.
    rang : float
    decay : float
        The penalty on the sum of squared weights.
    maxit : int
    Hess : bool
        Whether to keep the criterion's second derivatives, as `Hessian`.
    trace : bool
        Whether to print the criterion at every tenth iteration.
    MaxNWts : int
        The most weights allowed.
    abstol, reltol : float
        Stop when the criterion is below the first, or falls by a share below the second.
    formula, data, subset, na_action, contrasts
        As for `lm`.

    Returns
    -------
    NnetFit
        With R's components: `wts`, `value`, `convergence`, `fitted_values`, `residuals` and more.

    Examples
    --------
    >>> set_seed(1)
    >>> nnet("Species ~ .", data("iris"), size=2, decay=0.1, trace=False)
    a 4-2-3 network with 19 weights
    inputs: Sepal.Length Sepal.Width Petal.Length Petal.Width
    output(s): Species
    options were - softmax modelling  decay=0.1
    """
    if size is None:
        raise RError("'size' is missing: give the number of hidden units")
    if formula is None:
        if contrasts is not None:
            raise RError("'contrasts' needs a formula")
        training = read_data(x, y, None, data, subset=subset, na_action=na_action, weights=weights)
    else:
        training = from_formula(
            formula, data, subset=subset, na_action=na_action, contrasts=contrasts,
            drop_unused_levels=False, weights=weights,
        )  # fmt: skip
    if training.offset is not None:
        raise RError("nnet takes no offset")
    architecture = Architecture(
        hidden=count(size, "size"),
        skip=flag(skip, "skip"),
        output=_output(linout, entropy, softmax, censored),
        start=None if Wts is None else doubles(Wts, "Wts").copy(),
        free=None if mask is None else doubles(mask, "mask") != 0,
        reach=number(rang, "rang"),
    )
    if not (architecture.hidden or architecture.skip):
        raise RError("no weights to fit: a network of size 0 needs skip=True")
    call = replace(match_call(), function="nnet.default" if formula is None else "nnet.formula")
    trainer = Trainer.of(decay, maxit, trace, MaxNWts, abstol, reltol)
    return NnetFit.of(call, training, architecture, trainer, flag(Hess, "Hess"))


def _output(linout: bool, entropy: bool, softmax: bool, censored: bool) -> Output:
    if flag(linout, "linout") and flag(entropy, "entropy"):
        raise RError("entropy fit only for logistic units: drop 'linout' or 'entropy'")
    if flag(censored, "censored"):
        return Output.CENSORED
    if flag(softmax, "softmax"):
        return Output.SOFTMAX
    return Output.LINEAR if linout else Output.ENTROPY if entropy else Output.LOGISTIC


def class_ind(cl: VectorLike) -> Matrix:
    """A column of 0 and 1 for each class, as targets for `nnet`.

    >>> class_ind(c("b", "a"))
         a b
    [1,] 0 1
    [2,] 1 0
    """
    classes = as_factor(cl)
    indicators = classes.codes[:, None] == np.arange(len(classes.levels))
    return Matrix(indicators.astype(float), "double", [classes.names, classes.levels])


def which_is_max(x: VectorLike) -> ScalarPosition:
    """The position of the largest value. A tie is broken at random.

    >>> which_is_max(c(1, 5, 2))
    2
    """
    values = doubles(x)
    if not len(values) or np.isnan(values).any():
        raise RError("'x' must hold numbers, none of them NA")
    tied = np.flatnonzero(values == values.max())
    return ScalarPosition(int(tied[sample_indices(len(tied), 1)[0] if len(tied) > 1 else 0]) + 1)
