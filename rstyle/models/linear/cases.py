"""The rows that a prediction is for."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.formulas.design import Design
from rstyle.formulas.evaluation import evaluate
from rstyle.formulas.missing import action_of, incomplete_rows
from rstyle.models.linear.model import Model, labelled
from rstyle.models.linear.result import Regression
from rstyle.numerics.regression.blocks import Rows
from rstyle.objects import as_vector


@dataclass(frozen=True)
class Cases:
    """The rows of `newdata`, or if that is None the model's own."""

    spec: Model
    newdata: Any
    x: Rows
    offset: np.ndarray | None
    rows: pd.Index

    @property
    def are_new(self) -> bool:
        return self.newdata is not None

    def labelled(self, values: np.ndarray, columns: Any = None) -> Any:
        """One value, or one row of values, for each case."""
        if self.are_new:
            return labelled(values, self.rows, columns)
        return self.spec.padded(values, columns)

    def numbers(self, value: Any, argument: str) -> np.ndarray:
        """One number for all the cases or one for each, from values or an expression."""
        if isinstance(value, str):
            data = self.newdata if self.are_new else self.spec.frame.data
            value = evaluate(value.strip().removeprefix("~"), data)
        vector = as_vector(value, argument)
        if vector.kind == "character" or len(vector) not in (1, len(self.rows)):
            raise RError(f"'{argument}' must be one number, or {len(self.rows)} for the cases")
        return vector.values.astype(float)


def cases_for(fit: Regression, newdata: Any = None, na_action: Any = None) -> Cases:
    """The design and offset of `newdata`, coded as the fit's own data were."""
    spec = fit.spec
    if newdata is None:
        return Cases(spec, None, spec.x, spec.frame.offset, spec.frame.rows)
    frame = spec.frame.blueprint.frame(newdata)
    if na_action is not None and action_of(na_action) != "pass":
        masks = incomplete_rows({**frame.variables, **frame.extras}, len(frame))
        if masks and action_of(na_action) == "fail":
            raise RError(f"missing values in 'newdata': {', '.join(masks)}")
        if masks:
            frame = frame.take(~np.any(list(masks.values()), axis=0))
    return Cases(spec, newdata, Design(frame, spec.design.contrasts), frame.offset, frame.rows)
