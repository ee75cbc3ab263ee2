"""`glm_nb`: a negative binomial regression whose theta is estimated too."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from rstyle.errors import RError, match_arg, warn
from rstyle.format.numbers import number_label
from rstyle.format.rounding import round_significant
from rstyle.models.core import Call, fitting_function, match_call
from rstyle.models.core.reading import check_training
from rstyle.models.glm.control import Control, as_control
from rstyle.models.glm.families import LinkLike, quasipoisson
from rstyle.models.glm.glm import starting_coefficients
from rstyle.models.glm.irls import Irls
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.data import RegressionData, read_regression
from rstyle.models.lm.regression import available_components
from rstyle.models.negative_binomial.family import negative_binomial
from rstyle.numerics.negative_binomial import Theta, likeliest_theta, log_likelihood
from rstyle.numerics.parallel import on_one_team
from rstyle.numerics.regression.likelihoods import is_whole
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, VectorLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class NegativeBinomialFit(GlmFit):
    """The result of `glm_nb`. `th_warn` says why theta is doubtful, if it is."""

    theta: float
    SE_theta: float
    twologlik: float
    th_warn: str | None

    r_class = ("negbin", "glm", "lm")

    @classmethod
    def from_first_fit(cls, first: GlmFit) -> Self:
        """Estimate theta and the coefficients by turns, in MASS's order and to its tolerance."""
        training, control, link = first.training, first.irls.control, first.family.link_function
        y, estimate = first.observed, first.estimate
        weights = training.row_weights
        theta = _theta_at(y, estimate.mu, weights, control)
        likelihood = log_likelihood(theta.value, y, estimate.mu, weights)
        scale = np.sqrt(2 * max(1, first.df_residual))
        for _ in range(int(control.maxit)):
            irls = Irls.of(training, negative_binomial(theta.value, link), control)
            earlier_theta, earlier_likelihood = theta.value, likelihood
            theta = _theta_at(y, estimate.mu, weights, control)
            estimate = irls.run(eta=irls.linked(estimate.mu))
            likelihood = log_likelihood(theta.value, y, estimate.mu, weights)
            change = abs(likelihood - earlier_likelihood) / scale + abs(theta.value - earlier_theta)
            if change <= control.epsilon:
                trouble = theta.trouble
                break
        else:
            trouble = "alternation limit reached"
        if trouble:
            warn(f"{trouble} for theta; if it is huge, the counts are not overdispersed")
        return cls.at(
            _starting_at(first.call, theta.value, link.name),
            irls,
            estimate,
            theta=theta.value,
            SE_theta=theta.std_error,
            twologlik=2 * float(likelihood),
            th_warn=trouble,
        )

    def refit(self, training: RegressionData) -> Self:  # type: ignore[override]
        check_training(training)
        first = GlmFit.of(self.call, training, self.family, self.irls.control, None)
        return self.from_first_fit(first)

    @property
    def has_unit_dispersion(self) -> bool:
        return True

    @property
    def aic(self) -> float:
        return 2 * (self.rank + 1) - self.twologlik

    def component_names(self) -> tuple[str, ...]:
        return available_components(
            self,
            "coefficients residuals fitted.values effects R rank qr family linear.predictors "
            "deviance aic null.deviance iter weights prior.weights df.residual df.null y converged "
            "boundary th.warn? terms call model na.action? theta SE.theta twologlik contrasts? "
            "xlevels method control offset? anova?",
        )


def _starting_at(call: Call, theta: float, link: str) -> Call:
    """As in R, the call records the estimate, and so `update` starts from it."""
    theta = float(round_significant(theta, 10))
    origin = replace(call.origin, values={**call.origin.values, "init_theta": theta})
    return replace(call.updated(init_theta=number_label(theta), link=link), origin=origin)


def _theta_at(y: np.ndarray, mu: np.ndarray, weights: np.ndarray, control: Control) -> Theta:
    theta = likeliest_theta(y, mu, weights, max(2, int(control.maxit)))
    if not (0 < theta.value < np.inf):
        raise RError("theta cannot be estimated from these counts; try glm with family=poisson")
    return theta


@fitting_function
@on_one_team
def glm_nb(
    formula: FormulaLike,
    data: DataLike | None = None,
    weights: VectorLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    start: VectorLike | None = None,
    etastart: VectorLike | None = None,
    mustart: VectorLike | None = None,
    control: ListLike | None = None,
    method: str = "glm.fit",
    model: bool = True,
    x: bool = False,
    y: bool = True,
    contrasts: ListLike | None = None,
    *,
    init_theta: float | None = None,
    link: LinkLike = "log",
    epsilon: float | None = None,
    maxit: int | None = None,
) -> NegativeBinomialFit:
    """Fit a regression for counts whose variance is `mu + mu**2 / theta`, as in MASS.

    Parameters
    ----------
    formula : str
        The model, as in "count ~ a + offset(log(exposure))".
    data, weights, subset, na_action, start, etastart, mustart, contrasts : optional
        As for `glm`.
    control, method, model, x, y, epsilon, maxit : optional
        As for `glm`. The stopping rule also bounds the search for theta.
    init_theta : float, optional
        The theta of the first fit, which by default is a Poisson regression.
    link : {"log", "sqrt", "identity"}
        The link.

    Returns
    -------
    NegativeBinomialFit
        A glm that also has `theta`, `SE_theta` and `twologlik`.

    Examples
    --------
    >>> round(glm_nb("Days ~ Sex + Age", data("quine")).theta, 4)
    1.1474
    """
    match_arg(method, ["glm.fit"], "method")
    family = quasipoisson(link) if init_theta is None else negative_binomial(init_theta, link)
    stopping_rule = as_control(control, epsilon=epsilon, maxit=maxit, trace=None)
    training = read_regression(
        formula,
        contrasts,
        data=data,
        subset=subset,
        na_action=na_action,
        weights=weights,
        etastart=etastart,
        mustart=mustart,
    )
    coefficients = starting_coefficients(start, training)
    first = GlmFit.of(match_call(), training, family, stopping_rule, coefficients)
    if not is_whole(first.observed, 1e-7):
        warn(f"non-integer counts in {training.response_name!r}")
    return NegativeBinomialFit.from_first_fit(first)
