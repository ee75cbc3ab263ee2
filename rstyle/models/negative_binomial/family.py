"""The negative binomial family, for a known theta."""

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from rstyle.base.arguments import number
from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.models.glm.families import Family, LinkLike, poisson
from rstyle.numerics.negative_binomial import log_likelihood, unit_deviance, variance
from rstyle.numerics.regression.likelihoods import FittedData
from rstyle.numerics.regression.links import all_positive
from rstyle.numerics.regression.variances import Variance

if TYPE_CHECKING:
    from statsmodels.genmod import families


@dataclass(frozen=True, repr=False, eq=False)
class NegativeBinomial(Family):
    """Counts whose variance is `mu + mu**2 / theta`."""

    theta: float = field(kw_only=True)

    @property
    def likelihood_has_dispersion(self) -> bool:
        return False

    def to_statsmodels(self) -> "families.Family":
        from statsmodels.genmod import families

        link = poisson(self.link_function).to_statsmodels().link
        return families.NegativeBinomial(link, 1 / self.theta, check_link=False)


def negative_binomial(theta: float, link: LinkLike = "log") -> Family:
    """The family for counts whose variance is `mu + mu**2 / theta`. `glm_nb` estimates theta.

    >>> negative_binomial(2).family
    'Negative Binomial(2)'
    """
    if not (0 < (theta := number(theta, "theta")) < np.inf):
        raise RError(f"'theta' must be positive and finite, not {theta}")
    spread = Variance(
        "mu+mu^2/theta", partial(variance, theta), partial(unit_deviance, theta), all_positive
    )
    name = f"Negative Binomial({format_number(round(theta, 4))})"
    likelihood = partial(_minus_two_loglik, theta)
    return NegativeBinomial(name, poisson(link).link_function, spread, likelihood, theta=theta)


def _minus_two_loglik(theta: float, fitted: FittedData) -> float:
    return -2 * log_likelihood(theta, fitted.y, fitted.mu, fitted.weights)
