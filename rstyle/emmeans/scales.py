"""The scale of the estimates, where a link or a transformed response makes it another."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from rstyle.errors import RError
from rstyle.format.numbers import number_label
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression
from rstyle.numerics.regression.links import LINKS
from rstyle.syntax import nodes as n

_BASES = {"log": np.e, "log2": 2.0, "log10": 10.0}


@dataclass(frozen=True)
class Scale:
    """`back` gives the response and its slope, for a column called `heading`."""

    name: str
    back: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]
    heading: str = "response"

    def of_differences(self) -> "Scale | None":
        """Only a difference of logarithms can be transformed back, to a ratio."""
        if self.name in ("logit", "log odds ratio"):
            return Scale("log odds ratio", LINKS["log"].back, "odds.ratio")
        return replace(self, heading="ratio") if self.name in _BASES else None


@dataclass(frozen=True)
class _Power:
    base: float
    shift: float = 0.0

    def __call__(self, eta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self.base**eta - self.shift, self.base**eta * np.log(self.base)


def _square(eta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.maximum(eta, 0) ** 2, 2 * np.maximum(eta, 0)


def scale_of(fit: Regression) -> Scale | None:
    """The fit's link, or else the function around its response."""
    terms = fit.training.terms
    transformed = _transformation(terms.variables[str(terms.response)])
    if not isinstance(fit, GlmFit) or fit.family.link == "identity":
        return transformed
    if transformed and transformed.name != "identity":
        raise RError("emmeans() takes a link or a transformed response, but not both")
    family = fit.family.family.removeprefix("quasi")
    heading = {"binomial": "prob", "poisson": "rate"}.get(family, "response")
    return Scale(fit.family.link, fit.family.link_function.back, heading)


def _transformation(response: n.Node) -> Scale | None:
    if not any(isinstance(part, n.Call) for part in n.walk(response)):
        return None
    function = response.name if isinstance(response, n.Call) else None
    if function in ("as.factor", "cbind", "factor"):
        return None
    if function == "I":
        return Scale("identity", LINKS["identity"].back)
    match [arg.value for arg in getattr(response, "args", ())]:
        case [n.Name()] if function == "sqrt":
            return Scale("sqrt", _square)
        case [n.Name() | n.Binary("/", n.Name(), n.Name())] if function in _BASES:
            back = LINKS["log"].back if function == "log" else _Power(_BASES[function])
            return Scale(function, back)
        case [n.Binary("+", n.Name(), n.Number(shift))] if function in _BASES:
            return Scale(f"{function}(mu + {number_label(shift)})", _Power(_BASES[function], shift))
    raise RError(
        "emmeans() knows a response such as log(y), log(y + 1), log2(y), log10(y) or sqrt(y); "
        "put any other in a column of the data, and fit again"
    )
