"""glmnet's data: predictors that may be sparse, and the response of each family."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from rstyle.base.arguments import doubles, numeric_matrix
from rstyle.errors import RError, warn
from rstyle.models.core import FormulaData, MatrixData, ModelData, read_data
from rstyle.models.core.columns import ColumnReader
from rstyle.models.core.predictors import Predictors
from rstyle.numerics.elastic_net.problem import DenseOrSparse, Problem
from rstyle.numerics.regression.blocks import BuiltRows
from rstyle.objects import Matrix
from rstyle.objects.labels import label_texts
from rstyle.typing import DataLike, FormulaLike, FunctionLike, MatrixLike, VectorLike

CLASS_FAMILIES = ("binomial", "multinomial")
_FEWEST_SAFE_IN_CLASS = 8


class _SparseRows(BuiltRows):
    """A copy of one of scipy's sparse matrices, by columns."""

    def __init__(self, matrix: object) -> None:
        from scipy.sparse import csc_array

        self.matrix = csc_array(matrix, dtype=np.float64, copy=True)
        self.matrix.sum_duplicates()
        self.shape = self.matrix.shape

    def fill(self, out: np.ndarray, rows: slice) -> None:
        out[...] = self.matrix[rows].toarray()


@dataclass(frozen=True, eq=False)
class _SparsePredictors(Predictors):
    values: _SparseRows

    def take(self, rows: np.ndarray) -> Self:
        return replace(self, values=_SparseRows(self.values.matrix[rows]))

    def first_not_finite(self) -> str:
        cells = self.values.matrix.tocoo()
        first = np.isfinite(cells.data).argmin()
        what = "NA" if np.isnan(cells.data[first]) else "Inf"
        return f"{what} in row {cells.row[first] + 1} of column {cells.col[first] + 1}"


def _sparse_predictors(x: object) -> _SparsePredictors | None:
    is_sparse = type(x).__module__.startswith("scipy.sparse")
    return _SparsePredictors(_SparseRows(x), None, None) if is_sparse else None


def numbers_of(x: Predictors) -> DenseOrSparse:
    """All the rows at once, for reading only."""
    return x.values.matrix if isinstance(x, _SparsePredictors) else x.values[:]


def read_training(
    x: DataLike | MatrixLike | FormulaLike | None,
    y: MatrixLike | None,
    family: str,
    weights: VectorLike | None = None,
    offset: MatrixLike | None = None,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> ModelData:
    """As `read_data`, but `x` may be sparse, and a multinomial offset is a matrix."""
    sparse, by_class = _sparse_predictors(x), family == "multinomial" and offset is not None
    if (sparse is not None or by_class) and not (subset is None and na_action is None):
        raise RError("'subset' and 'na_action' need a dense 'x' and an offset of one column")
    training = read_data(
        x if sparse is None else np.zeros(len(sparse)),
        *(y, formula, data),
        subset=subset,
        na_action=na_action,
        weights=weights,
        offset=None if by_class else offset,
    )
    if sparse is not None and isinstance(training, MatrixData):
        training = replace(training, predictors=sparse, reader=ColumnReader(None, sparse.width))
    if by_class:
        training = replace(training, offset=numeric_matrix(offset, "offset").values.astype(float))
    if family in CLASS_FAMILIES and not isinstance(training.y, Matrix):
        training = training.with_classes()
        _check_classes(training, family)
    return training


def _check_classes(training: ModelData, family: str) -> None:
    classes = training.classes
    if classes.codes.min() < 0:
        raise RError(f"'y' has NA in row {classes.codes.argmin() + 1}; drop such rows")
    counts = np.bincount(classes.codes, minlength=len(classes.levels))
    if len(counts) < 2:
        raise RError(f"the {family} family needs two classes, but 'y' has one")
    if family == "binomial" and len(counts) > 2:
        raise RError(f"'y' has {len(counts)} classes; for more than two use family='multinomial'")
    if counts.min() < 2:
        rarest = classes.levels[counts.argmin()]
        raise RError(f"class {rarest!r} has 1 or 0 observations; not allowed")


def warn_of_rare_classes(training: ModelData, family: str, folds: np.ndarray | None = None) -> None:
    """Warn if a class has few rows, in all or outside one of the `folds`."""
    if family not in CLASS_FAMILIES or isinstance(training.y, Matrix):
        return
    classes = training.classes
    counts = np.bincount(classes.codes)
    if folds is not None:
        counts -= [np.bincount(folds[classes.codes == k]).max() for k in range(len(counts))]
    if counts.min() < _FEWEST_SAFE_IN_CLASS:
        warn(
            f"class {classes.levels[counts.argmin()]!r} has fewer than {_FEWEST_SAFE_IN_CLASS} "
            f"observations{' outside some fold' * (folds is not None)}; dangerous ground"
        )


def read_cases(training: ModelData, newx: DataLike | MatrixLike | None) -> ModelData:
    """The rows to predict, which may be sparse whether or not the training rows were."""
    sparse = _sparse_predictors(newx)
    if sparse is None:
        return training if newx is None else training.read(newx, "newx")
    if sparse.width != (width := training.x.width):
        raise RError(f"wrong number of variables: 'newx' has {sparse.width} columns, not {width}")
    return MatrixData(predictors=sparse, reader=ColumnReader(None, width))


def class_names(training: ModelData) -> list[str]:
    """The levels of the response, or the columns of a matrix of counts."""
    if not isinstance(y := training.y, Matrix):
        return training.classes.levels
    names = y.dimnames[1]
    return [str(j + 1) for j in range(y.shape[1])] if names is None else label_texts(names)


def read_offset(offset: Any, shape: tuple[int, ...], argument: str) -> np.ndarray:
    """An offset with a row for each linear predictor."""
    values = doubles(offset, argument)
    if values.size != shape[0] * shape[1]:
        each = "each row" if shape[0] == 1 else f"each row and each of {shape[0]} classes"
        raise RError(f"'{argument}' must have a value for {each}")
    return values.reshape(shape)


def problem_of(training: ModelData, family: str, order: np.ndarray | None = None) -> Problem:
    """The data as bare arrays, checked."""
    y, totals = _response(training, family)
    weights = totals * training.row_weights
    offset = np.zeros(y.shape)
    if training.offset is not None:
        offset = read_offset(training.offset, y.shape, "offset")
        if not np.isfinite(offset).all():
            raise RError("NA/NaN/Inf in the offset")
    problem = Problem.of(numbers_of(training.x), y, weights, offset, order)
    if not problem.is_finite:
        where = "the data" if isinstance(training, FormulaData) else "'x'"
        raise RError(f"{where} has {training.x.first_not_finite()}; drop such rows, or impute")
    return problem


def _response(training: ModelData, family: str) -> tuple[np.ndarray, np.ndarray | float]:
    """The response with a row for each linear predictor, and the count behind each proportion."""
    if family not in CLASS_FAMILIES:
        y = training.numeric_response()
        if y.ndim > 1:
            raise RError(f"the {family} family takes a response of one column")
        if family == "poisson" and y.min() < 0:
            raise RError("negative responses are not permitted for the poisson family")
        return y[None].copy(), 1.0
    first = int(family == "binomial")
    if not isinstance(training.y, Matrix):
        classes = training.classes
        return (classes.codes == np.arange(first, len(classes.levels))[:, None]) * 1.0, 1.0
    counts = training.numeric_response()
    if counts.min() < 0 or (first and counts.shape[1] != 2):
        raise RError("a matrix 'y' must hold counts or proportions, with a column for each class")
    totals = counts.sum(axis=1)
    return np.ascontiguousarray(counts.T[first:] / np.where(totals > 0, totals, 1)), totals
