"""The rows of a linear model, in the order in which lmtest's tests take them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import doubles, wrong_type
from rstyle.errors import RError
from rstyle.formulas.frame import build_frame
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.models.lm.lm import lm
from rstyle.models.lm.regression import Regression
from rstyle.syntax.caller import call_site
from rstyle.typing import DataLike, FormulaLike, VectorLike


class OrderedRows(NamedTuple):
    """`basis` spans the design, `y` is less any offset, and `label` is the model as written."""

    fit: Regression
    basis: np.ndarray
    y: np.ndarray
    label: str

    @property
    def residuals(self) -> np.ndarray:
        return self.y - self.basis @ (self.y @ self.basis)


def ordered_rows(
    test: Callable[..., object],
    formula: Regression | FormulaLike,
    order_by: VectorLike | FormulaLike | None,
    data: DataLike | None,
) -> OrderedRows:
    """Read the arguments that these tests share."""
    fit = lm(to_formula(formula), data) if is_formula(formula) else formula
    if not isinstance(fit, Regression):
        raise wrong_type(fit, "formula", "a fit from lm, or a formula")
    if fit.prior is not None and (fit.prior != 1).any():
        raise RError("weighted regressions are not supported")
    order = slice(None) if order_by is None else _order(fit, order_by, data)
    y = fit.observed if fit.training.offset is None else fit.observed - fit.training.offset
    label = str(formula) if is_formula(formula) else call_site(test).label("formula", formula)
    return OrderedRows(fit, orthonormal_basis(fit)[order], y[order], label or "formula")


def _order(fit: Regression, by: VectorLike | FormulaLike, data: DataLike | None) -> np.ndarray:
    if is_formula(by):
        own = fit.training.frame
        frame = build_frame(to_formula(by), own.data if data is None else data, na_action="pass")
        *_, by = own.on_same_rows(frame).variables.values()
    if len(keys := doubles(by, "order_by")) != len(fit.training):
        raise RError(f"'order_by' needs a value for each of the fit's {len(fit.training)} rows")
    return np.argsort(keys, kind="stable")


def orthonormal_basis(fit: Regression) -> np.ndarray:
    """Orthonormal columns that span the design."""
    if fit.df_residual < 2 or not fit.deviance > 0:
        raise RError("the fit leaves too little in its residuals to test")
    return np.linalg.qr(fit.training.matrix[:][:, fit.solution.kept])[0]
