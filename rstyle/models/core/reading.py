"""Training data from a formula, or from x and y, with the checks that every model makes."""

from dataclasses import replace

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError
from rstyle.formulas.frame import ModelFrame, build_frame
from rstyle.formulas.missing import Omitted, action_of, incomplete_rows
from rstyle.formulas.variables import Variable, of_value
from rstyle.models.core.columns import Factors, NameMatching, read_columns
from rstyle.models.core.data import FormulaData, MatrixData, ModelData
from rstyle.objects import Matrix, Vector
from rstyle.objects.labels import row_numbers
from rstyle.objects.subscripts import resolve_inside
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, MatrixLike, VectorLike


def read_data(
    x: DataLike | MatrixLike | FormulaLike | None,
    y: DataLike | MatrixLike | None,
    formula: FormulaLike | None,
    data: DataLike | None,
    *,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    weights: VectorLike | None = None,
    offset: VectorLike | None = None,
    drop_unused_levels: bool = True,
    factors: Factors = "none",
    matching: NameMatching = "warn",
    arguments: tuple[str, str | None] = ("x", "y"),
) -> ModelData:
    """`from_formula` or `from_xy`, for a `fitting_function` that has both forms."""
    if formula is not None:
        if y is not None:
            raise RError(f"the formula gives the response: leave out '{arguments[1]}'")
        return from_formula(
            formula,
            data,
            subset=subset,
            na_action=na_action,
            weights=weights,
            offset=offset,
            drop_unused_levels=drop_unused_levels,
        )
    if data is not None or isinstance(x, str):
        raise RError('the first argument must be the predictors, or a formula such as "y ~ ."')
    return from_xy(
        x,
        y,
        subset=subset,
        na_action=na_action,
        weights=weights,
        offset=offset,
        factors=factors,
        matching=matching,
        arguments=arguments,
    )


def from_formula(
    formula: FormulaLike,
    data: DataLike | None,
    *,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    contrasts: ListLike | None = None,
    intercept: bool = False,
    drop_unused_levels: bool = True,
    **per_row: VectorLike | None,
) -> FormulaData:
    """The variables of a formula. By default, rows with an NA are dropped.

    `subset` and the `per_row` arguments, such as `weights` and `offset`, may be expressions.
    """
    frame = build_frame(
        formula,
        data,
        subset=subset,
        na_action=na_action,
        drop_unused_levels=drop_unused_levels,
        **per_row,
    )
    return from_frame(frame, contrasts, intercept)


def from_frame(
    frame: ModelFrame, contrasts: ListLike | None = None, intercept: bool = False
) -> FormulaData:
    """The training data in a model frame."""
    training = FormulaData.of(frame, contrasts, intercept)
    check_training(training)
    return training


def from_xy(
    x: DataLike | MatrixLike | FormulaLike | None,
    y: DataLike | MatrixLike | None = None,
    *,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    weights: VectorLike | None = None,
    offset: VectorLike | None = None,
    factors: Factors = "none",
    matching: NameMatching = "warn",
    arguments: tuple[str, str | None] = ("x", "y"),
    copy: bool = True,
) -> MatrixData:
    """The columns of `x`, with the response `y`. By default, rows with an NA are kept.

    `arguments` are the user's names for the two; the second is None if `y` may be absent. A model
    that will keep none of the rows can save the `copy`.
    """
    x_name, y_name = arguments
    predictors, reader = read_columns(x, x_name, factors, matching)
    if y is None and y_name is not None:
        raise RError(f"'{y_name}' is missing: give a response for each row of '{x_name}'")
    training = MatrixData(
        predictors=predictors.copy() if copy else predictors,
        reader=reader,
        y=None if y is None else _response(y, y_name or "y"),
        weights=None if weights is None else doubles(weights, "weights").copy(),
        offset=None if offset is None else doubles(offset, "offset").copy(),
    )
    per_row = {y_name or "y": training.y, "weights": training.weights, "offset": training.offset}
    for name, cells in per_row.items():
        if cells is not None and len(cells) != len(training):
            raise RError(
                f"'{x_name}' and '{name}' have different lengths: "
                f"{len(training)} rows, {len(cells)} values"
            )
    if subset is not None:
        rows = resolve_inside(subset, len(training), training.rows, "row")
        training = training.take(rows[rows >= 0])
    if na_action is not None:
        training = _complete_cases(training, na_action)
    check_training(training)
    return training


def check_training(training: ModelData) -> None:
    """Refuse data without rows, and weights or an offset that no model could use."""
    if not len(training):
        cause = "the data, or its subset, has no rows"
        if training.omitted is not None:
            cause = "every row has an NA in some variable of the model"
        raise RError(f"0 (non-NA) cases: {cause}")
    if training.weights is not None:
        check_weights(training.weights)
    if training.offset is not None and not np.isfinite(training.offset).all():
        raise RError("NA/NaN/Inf in the offset, as from the logarithm of a zero")


def check_weights(weights: np.ndarray) -> None:
    """Weights must be finite, not negative, and not all zero."""
    if not ((weights >= 0) & (weights < np.inf)).all():
        raise RError("missing, infinite or negative weights not allowed")
    if not weights.any():
        raise RError("no observations are informative: every weight is zero")


def _response(y: object, argument: str) -> Variable:
    """As in a model frame: text is a factor, and one column is a vector."""
    cells = of_value(argument, y).cells
    return cells.flat() if isinstance(cells, Matrix) and cells.shape[1] == 1 else cells


def _complete_cases(training: MatrixData, na_action: FunctionLike) -> MatrixData:
    action = action_of(na_action)
    parts: dict[str, Variable] = {"x": Matrix(training.x.values[:])}
    if training.y is not None:
        parts["y"] = training.y
    if training.weights is not None:
        parts["weights"] = Vector(training.weights)
    masks = {} if action == "pass" else incomplete_rows(parts, len(training))
    if not masks:
        return training
    if action == "fail":
        raise RError(f"missing values in object: {', '.join(masks)}")
    incomplete = np.logical_or.reduce(list(masks.values()))
    labels = row_numbers(len(training)) if training.rows is None else training.rows
    omitted = Omitted(np.flatnonzero(incomplete), labels, action == "exclude")
    return replace(training.take(np.flatnonzero(~incomplete)), omitted=omitted)
