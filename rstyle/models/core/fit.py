"""The base of every fit, and the generics that it answers for all of them."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from rstyle.errors import RError
from rstyle.formulas.accessors import formula, model_frame
from rstyle.formulas.model_terms import Terms, update_formula
from rstyle.formulas.notation import Formula
from rstyle.generics import held_out, nobs, observed
from rstyle.models.core.call import Call
from rstyle.models.core.data import FormulaData, ModelData
from rstyle.objects import Factor, Frame, RList, Vector
from rstyle.objects.convert import describe
from rstyle.results import Result
from rstyle.typing import FormulaLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Updatable(Result):
    """A result that keeps its call, so that `update` can run it again."""

    call: Call

    def changed_formula(self, old: Formula, new: FormulaLike) -> Formula:
        """The formula that `update` makes. A model may read formulas in its own way."""
        return update_formula(old, new)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Fit(Updatable):
    """A model fitted to `training`. For resampling, define `refit` and `predict_response`."""

    training: ModelData

    draws: ClassVar[bool] = True
    """Whether those two may take random numbers. If not, folds can run on threads."""

    def refit(self, training: ModelData) -> Self:
        """The same model, with the same settings, fitted quietly to other rows or other terms."""
        raise RError(f"{describe(self)} cannot be fitted again without its data; see update()")

    def predict_response(self, cases: ModelData) -> Factor | Vector:
        """The class or the expected value of each case, comparable with `observed(fit)`."""
        raise RError(f"{describe(self)} is not a model with a response to predict")

    @property
    def terms(self) -> Terms | None:
        """The terms of its formula, if it has one."""
        if isinstance(self.training, FormulaData):
            return self.training.frame.blueprint.described_terms
        return None

    @property
    def xlevels(self) -> RList:
        """The levels of each predictor that is a factor."""
        return self.training.xlevels

    @property
    def na_action(self) -> Vector | None:
        """The positions of the rows that were dropped for their NAs, if any were."""
        omitted = self.training.omitted
        return None if omitted is None else omitted.as_vector()


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class SelectableFit(Fit):
    """A fit to a formula whose terms `step` can choose by `logLik`. `anova` lists the steps."""

    training: FormulaData
    anova: Frame | None = None


@formula.register
def _formula(x: Fit) -> Formula:
    if x.terms is None:
        raise RError("this model was fitted without a formula")
    return x.terms.formula


@model_frame.register
def _model_frame(formula: Fit) -> Frame:
    return formula.training.as_frame()


@nobs.register
def _nobs(object: Fit) -> int:
    return object.training.observations


@observed.register
def _observed(fit: Fit) -> Factor | Vector:
    y = fit.training.y
    if not isinstance(y, Factor | Vector):
        raise RError(f"{describe(fit)} is not a model with a response of one column to predict")
    return y.copy()


@held_out.register
def _held_out(fit: Fit, train: np.ndarray, test: np.ndarray) -> Factor | Vector:
    return fit.refit(fit.training.take(train)).predict_response(fit.training.take(test))
