"""A generalised additive model: a glm of the terms' linear parts, plus their smooth remainders."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NoReturn, Self

import numpy as np

from rstyle.errors import RError
from rstyle.generics import confint
from rstyle.models.core import Call, FormulaData
from rstyle.models.core.data import spread
from rstyle.models.core.reading import check_training
from rstyle.models.gam.local_scoring import AdditiveFit, Control, local_scoring
from rstyle.models.gam.smooth_terms import smooth_settings, term_columns
from rstyle.models.glm import control as glm_control
from rstyle.models.glm.families import Family
from rstyle.models.glm.irls import Irls
from rstyle.models.glm.response import starting_means
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.data import RegressionData
from rstyle.models.lm.regression import available_components
from rstyle.numerics.smoothers.backfitting import Projection
from rstyle.objects import NA, Frame, Matrix, RList, Vector
from rstyle.objects.convert import as_vector


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class GamFit(GlmFit):
    """The result of `gam`."""

    additive: AdditiveFit
    stopping_rules: Control

    r_class = ("Gam", "glm", "lm")

    @classmethod
    def scored(
        cls,
        call: Call,
        training: RegressionData,
        family: Family,
        control: Control,
        start: np.ndarray | None = None,
    ) -> Self:
        """Fit by local scoring."""
        irls = Irls.of(training, family, glm_control.Control())
        additive = local_scoring(irls, smooth_settings(training), _start(irls, start), control)
        estimate = additive.estimate
        return cls(
            call=call,
            training=training,
            solution=estimate.solution,
            beta=estimate.coefficients,
            deviance=estimate.deviance,
            observed=irls.response.y,
            irls=irls,
            estimate=estimate,
            null_deviance=irls.null_deviance(estimate.mu),
            additive=additive,
            stopping_rules=control,
        )

    def refit(self, training: RegressionData) -> Self:  # type: ignore[override]
        check_training(training)
        quietly = self.stopping_rules._replace(trace=False)
        return self.scored(self.call, training, self.family, quietly)

    def submodel(self, columns: np.ndarray) -> NoReturn:
        raise RError("a gam's terms cannot be added or dropped here; use update() and anova()")

    def linear_predictor(self, cases: RegressionData) -> np.ndarray:
        return sum(self.smooths_at(cases).values(), super().linear_predictor(cases))

    def smooths_at(self, cases: FormulaData) -> dict[str, np.ndarray]:
        """The nonlinear part of each smooth term at new rows."""
        return {name: at(term_columns(cases, name)) for name, at in self._predictors.items()}

    @cached_property
    def _predictors(self) -> dict[str, Callable[[np.ndarray], np.ndarray]]:
        last, smoothers = self.additive.last, self.additive.smoothers.items()
        return {
            name: smoother.predictor(last.residuals + smooth)
            for (name, smoother), smooth in zip(smoothers, last.smooths)
        }

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_predictors"}

    @property
    def smooth_labels(self) -> list[str]:
        return list(self.additive.smoothers)

    @property
    def working_residuals(self) -> np.ndarray:
        return self.additive.last.residuals

    def working_response(self) -> np.ndarray:
        return self.additive.last.linear_response

    @property
    def df_residual(self) -> float:  # type: ignore[override]
        return self.observations - self.rank - sum(self._smooth_dfs)

    @cached_property
    def _smooth_dfs(self) -> list[float]:
        return [smoother.df for smoother in self.additive.smoothers.values()]

    @cached_property
    def aic(self) -> float:
        return super().aic + 2 * sum(self._smooth_dfs)

    @property
    def iter(self) -> int:
        """As in R, with smooth terms this is the last backfitting's count, or else NA."""
        if not self.smooth_labels:
            return self.estimate.iterations
        return self.additive.passes[-1] if self.additive.method == "general.wam" else NA

    @property
    def bf_iter(self) -> Vector:
        return Vector(np.array(self.additive.passes))

    @property
    def additive_predictors(self) -> Vector:
        return self.linear_predictors

    @property
    def smooth(self) -> Matrix | None:
        return self._by_row_and_term(self.additive.last.smooths)

    @property
    def var(self) -> Matrix | None:
        return self._by_row_and_term([each.variances for each in self.additive.smoothers.values()])

    def _by_row_and_term(self, terms: np.ndarray | list[np.ndarray]) -> Matrix | None:
        labels = [self.training.rows, self.smooth_labels]
        return Matrix(np.array(terms).T, "double", labels) if len(terms) else None

    @property
    def nl_df(self) -> Vector | None:
        return (
            as_vector(self._smooth_dfs).with_names(self.smooth_labels) if self._smooth_dfs else None
        )

    @cached_property
    def nl_chisq(self) -> Vector | None:
        """For each smooth, the rise in the sum of squares if the linear part had to replace it."""
        if not self.smooth_labels:
            return None
        weights, last = self.working_weights, self.additive.last
        linear = Projection(self.training.matrix[:], weights)
        rises = [
            weights @ (np.square(smooth - linear.fitted(smooth)) + 2 * smooth * last.residuals)
            for smooth in last.smooths
        ]
        return Vector(np.array(rises), "double", self.smooth_labels)

    @property
    def smooth_frame(self) -> Frame | None:
        """The variables of the smooth terms."""
        variables = {label: self.training.variables[label] for label in self.smooth_labels}
        return Frame.of(spread(variables), self.training.rows) if variables else None

    @property
    def control(self) -> RList:
        return RList(self.stopping_rules, [name.replace("_", ".") for name in Control._fields])

    def to_statsmodels(self) -> NoReturn:
        raise RError("statsmodels has no model that is fitted by backfitting")

    def component_names(self) -> tuple[str, ...]:
        return available_components(
            self,
            "smooth.frame? coefficients residuals fitted.values effects weights rank assign qr "
            "smooth? nl.df? df.residual iter var? additive.predictors R rank family deviance aic "
            "null.deviance iter bf.iter prior.weights y df.null nl.chisq model na.action? call "
            "formula terms data offset control method contrasts xlevels",
        )


def _start(irls: Irls, coefficients: np.ndarray | None) -> np.ndarray:
    """The first additive predictor."""
    training, extras = irls.training, irls.training.frame.extras
    if "etastart" in extras:
        return extras["etastart"].values.astype(float)
    if coefficients is not None:
        return training.matrix[:] @ coefficients + (
            0 if training.offset is None else training.offset
        )
    if "mustart" in extras:
        return irls.linked(extras["mustart"].values.astype(float))
    return irls.linked(starting_means(irls.response, irls.family))


@confint.register
def _confint(object: GamFit, *args: object, **kwargs: object) -> NoReturn:
    raise RError("a gam has no profile intervals; predict(fit, se_fit=True) gives standard errors")
