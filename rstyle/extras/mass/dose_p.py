"""The doses at which a binomial `glm` predicts given probabilities."""

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError
from rstyle.format.numbers import format_numbers
from rstyle.generics import coef, vcov
from rstyle.models.glm.result import GlmFit
from rstyle.objects import Matrix, Vector, as_vector, report
from rstyle.typing import VectorLike


class Doses(Vector):
    """Doses, with their standard errors as the attribute "SE"."""

    r_class = "glm.dose"


def dose_p(obj: GlmFit, cf: VectorLike = (1, 2), p: VectorLike = 0.5) -> Doses:
    """The dose for each probability `p`. `cf` chooses the intercept and the dose's coefficient.

    >>> dose_p(glm("am ~ wt", binomial, data("mtcars")))
                 Dose        SE
    p = 0.5: 2.992162 0.1512225
    """
    if not isinstance(obj, GlmFit):
        raise RError("dose_p() needs a fit from glm")
    chosen = as_vector(cf)
    if len(line := coef(obj).r[chosen].values) != 2 or np.isnan(line).any():
        raise RError("'cf' must choose two coefficients: an intercept and a slope")
    shares = doubles(p, "p")
    doses = (obj.family.link_function.forward(shares) - line[0]) / line[1]
    gradient = np.column_stack([np.ones(len(doses)), doses]) / line[1]
    errors = np.sqrt(((gradient @ vcov(obj).r[chosen, chosen].values) * gradient).sum(axis=1))
    names = [f"p = {text}:" for text in format_numbers(shares)]
    extras = {"SE": Matrix(errors[:, None], None, [names, None]), "p": Vector(shares.copy())}
    return Doses(doses, "double", names, extras)


@report.register
def _report(x: Doses, digits: int | None = None) -> str:
    if "SE" not in x.attributes:
        return report(Vector(x.values, names=x.names), digits)
    table = np.column_stack([x.values, doubles(x.attributes["SE"])])
    return report(Matrix(table, None, [x.names, ["Dose", "SE"]]), digits)
