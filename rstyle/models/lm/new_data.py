"""The rows that a prediction is for."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rstyle.errors import RError
from rstyle.formulas.evaluation import evaluate
from rstyle.formulas.missing import action_of, incomplete_rows
from rstyle.models.lm.data import RegressionData
from rstyle.models.lm.regression import Regression
from rstyle.objects import Matrix, Vector, as_vector
from rstyle.typing import DataLike, FunctionLike, VectorLike


class PredictionRows(NamedTuple):
    """The rows of `newdata`, or the fit's own."""

    data: RegressionData
    are_new: bool

    def labelled(self, values: np.ndarray, columns: Sequence[str] | None = None) -> Vector | Matrix:
        """One value, or one row of values, for each case."""
        return self.data.per_row(values, columns)

    def numbers(self, value: VectorLike, argument: str) -> np.ndarray:
        """One number for all the cases or one for each, from values or an expression."""
        if isinstance(value, str):
            value = evaluate(value.strip().removeprefix("~"), self.data.frame.data)
        vector = as_vector(value, argument)
        if vector.kind == "character" or len(vector) not in (1, len(self.data)):
            raise RError(f"'{argument}' must be one number, or {len(self.data)} for the cases")
        return vector.values.astype(float)


def prediction_rows(
    fit: Regression, newdata: DataLike | None = None, na_action: FunctionLike | None = None
) -> PredictionRows:
    """The rows of `newdata`, coded as the fit's own data were."""
    data = fit.training.cases(newdata)
    if newdata is not None and na_action is not None and action_of(na_action) != "pass":
        masks = incomplete_rows({**data.frame.variables, **data.frame.extras}, len(data))
        if masks and action_of(na_action) == "fail":
            raise RError(f"missing values in 'newdata': {', '.join(masks)}")
        if masks:
            data = data.take(np.flatnonzero(~np.any(list(masks.values()), axis=0)))
    return PredictionRows(data, are_new=newdata is not None)
