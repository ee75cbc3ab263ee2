"""How far held-out predictions are from the truth."""

import numpy as np
import pandas as pd

from rstyle.base.factors.factor import factor
from rstyle.errors import RError
from rstyle.objects import Factor, Vector, as_factor
from rstyle.objects.storage import NUMERIC_KINDS


def losses(truth: Factor | Vector, predicted: Factor | Vector) -> np.ndarray:
    """For each row, whether its class was missed, or else its squared error."""
    if pd.isna(predicted).any():
        raise RError("the model predicted NA for a held-out row; drop the rows with an NA")
    if _is_numeric(truth) and _is_numeric(predicted):
        return (predicted.values.astype(np.float64) - truth.values) ** 2
    classes = as_factor(truth)
    if _is_numeric(predicted) and (predicted.values % 1).any():
        raise RError("the response has classes, but the model predicted numbers")
    return class_codes(predicted, classes.levels) != classes.codes


def class_codes(predicted: Factor | Vector, levels: list[str]) -> np.ndarray:
    """Each prediction's place from 0 among the classes, by its label; -1 if it is none of them."""
    is_coded = isinstance(predicted, Factor) and predicted.levels == levels
    return (predicted if is_coded else factor(predicted, levels)).codes


def _is_numeric(cells: Factor | Vector) -> bool:
    return isinstance(cells, Vector) and cells.kind in NUMERIC_KINDS
