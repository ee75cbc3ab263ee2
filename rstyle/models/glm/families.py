"""The families of `glm`: a variance function, a link and a likelihood."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from rstyle.base.arguments import doubles, string
from rstyle.errors import RError, did_you_mean, match_arg
from rstyle.format.numbers import number_label
from rstyle.numerics.regression import likelihoods
from rstyle.numerics.regression.links import LINKS, Link, Map, power_link
from rstyle.numerics.regression.variances import VARIANCES, Variance
from rstyle.objects import NA, Vector, as_vector, report
from rstyle.objects.convert import describe
from rstyle.results import Result
from rstyle.typing import FunctionLike, VectorLike

if TYPE_CHECKING:
    from statsmodels.genmod import families


class _Linked(Result):
    """The functions of a link, on R's values."""

    link_function: Link

    def linkfun(self, mu: VectorLike) -> Vector | float:
        """The linear predictors of some means."""
        return _applied(self.link_function.forward, mu)

    def linkinv(self, eta: VectorLike) -> Vector | float:
        """The means of some linear predictors."""
        return _applied(self.link_function.inverse, eta)

    def mu_eta(self, eta: VectorLike) -> Vector | float:
        """The derivative of the mean by the linear predictor."""
        return _applied(self.link_function.slope, eta)


@dataclass(frozen=True, repr=False, eq=False)
class Family(_Linked):
    """`minus_two_loglik` is minus twice the log-likelihood, which a quasi family does not have."""

    family: str
    link_function: Link
    variance_function: Variance
    minus_two_loglik: Callable[[likelihoods.FittedData], float] | None = None

    r_class = "family"
    components = (
        "family", "link", "linkfun", "linkinv", "variance", "dev.resids", "aic", "mu.eta",
        "dispersion",
    )  # fmt: skip

    @property
    def link(self) -> str:
        return self.link_function.name

    @property
    def has_unit_dispersion(self) -> bool:
        return self.family in ("binomial", "poisson")

    @property
    def likelihood_has_dispersion(self) -> bool:
        """Whether the likelihood spends a degree of freedom on a dispersion."""
        return not self.has_unit_dispersion

    @property
    def dispersion(self) -> float:
        return 1.0 if self.has_unit_dispersion else NA

    def variance(self, mu: VectorLike) -> Vector | float:
        """The variance at some means, but for the dispersion."""
        return _applied(self.variance_function.of, mu)

    def dev_resids(self, y: VectorLike, mu: VectorLike, wt: VectorLike) -> Vector | float:
        """Each observation's share of the deviance."""
        means, weights = doubles(mu, "mu"), doubles(wt, "wt")
        return _applied(lambda values: self.variance_function.deviance(values, means) * weights, y)

    def aic(
        self,
        y: VectorLike,
        n: VectorLike | None = None,
        mu: VectorLike | None = None,
        wt: VectorLike = 1,
        dev: float | None = None,
    ) -> float:
        """The AIC but for the coefficients' penalty. `n` is a binomial response's trials."""
        if self.minus_two_loglik is None:
            return NA
        responses, means = doubles(y, "y"), doubles(mu, "mu")
        if len(means) != len(responses):
            raise RError(f"there are {len(responses)} values of 'y' but {len(means)} of 'mu'")
        weights = np.resize(doubles(wt, "wt"), len(means))
        trials = None if n is None else np.resize(doubles(n, "n"), len(means))
        deviance = (
            weights @ self.variance_function.deviance(responses, means) if dev is None else dev
        )
        fitted = likelihoods.FittedData(responses, means, weights, deviance, trials)
        return float(self.minus_two_loglik(fitted)) + 2 * self.likelihood_has_dispersion

    def to_statsmodels(self) -> "families.Family":
        """statsmodels' family with the same variance function and link."""
        from statsmodels.genmod import families

        if self.link in _STATSMODELS_LINKS:
            link = getattr(families.links, _STATSMODELS_LINKS[self.link])()
        else:
            link = families.links.Power(self.link_function.power)
        family = getattr(families, _STATSMODELS_FAMILIES[self.variance_function.name])
        return family(link, check_link=False)


FamilyLike = Family | Callable[[], Family] | str
"""A family, the function that makes it, or its name."""


@dataclass(frozen=True, repr=False, eq=False)
class LinkFunctions(_Linked):
    """The result of `make_link`."""

    link_function: Link

    r_class = "link-glm"
    components = ("linkfun", "linkinv", "mu.eta", "valideta", "name")

    @property
    def name(self) -> str:
        return self.link_function.name

    def valideta(self, eta: VectorLike) -> bool:
        """Whether all these linear predictors have a mean."""
        return bool(self.link_function.allows(doubles(eta, "eta")))


LinkLike = Link | LinkFunctions | FunctionLike
"""A link's name, the function of that name, such as `log`, or what `power` or `make_link` gives."""


def _applied(function: Map, x: VectorLike) -> Vector | float:
    vector = as_vector(x)
    with np.errstate(all="ignore"):
        result = function(vector.values.astype(float))
    if len(result) != len(vector):
        return Vector(result)
    return float(result[0]) if isinstance(x, int | float) else vector.with_values(result)


@report.register
def _report(x: Family, digits: int | None = None) -> str:
    return f"\nFamily: {x.family} \nLink function: {x.link} \n"


@report.register
def _report_link(x: Link, digits: int | None = None) -> str:
    return f"Link function: {x.name}"


@report.register
def _report_link_functions(x: LinkFunctions, digits: int | None = None) -> str:
    return report(x.link_function)


def gaussian(link: LinkLike = "identity") -> Family:
    """The family for a response of constant variance.

    Parameters
    ----------
    link : str, default "identity"
        Other usual links are "log" and "inverse".

    Returns
    -------
    Family
        For `glm`.

    Examples
    --------
    >>> gaussian("log").link
    'log'
    """
    return Family("gaussian", _as_link(link), VARIANCES["constant"], likelihoods.gaussian)


def binomial(link: LinkLike = "logit") -> Family:
    """The family for successes among trials.

    Parameters
    ----------
    link : str, default "logit"
        Other usual links are "probit", "cauchit", "cloglog" and "log".

    Returns
    -------
    Family
        For `glm`.

    Examples
    --------
    >>> binomial().linkinv(0)
    0.5
    """
    return Family("binomial", _as_link(link), VARIANCES["mu(1-mu)"], likelihoods.binomial)


def poisson(link: LinkLike = "log") -> Family:
    """The family for counts.

    Parameters
    ----------
    link : str, default "log"
        Other usual links are "identity" and "sqrt".

    Returns
    -------
    Family
        For `glm`.

    Examples
    --------
    >>> poisson().variance(3)
    3.0
    """
    return Family("poisson", _as_link(link), VARIANCES["mu"], likelihoods.poisson)


def Gamma(link: LinkLike = "inverse") -> Family:
    """The family for a positive response whose spread is in proportion to its mean.

    Parameters
    ----------
    link : str, default "inverse"
        Other usual links are "identity" and "log".

    Returns
    -------
    Family
        For `glm`.

    Examples
    --------
    >>> Gamma().linkfun(4)
    0.25
    """
    return Family("Gamma", _as_link(link), VARIANCES["mu^2"], likelihoods.gamma)


def inverse_gaussian(link: LinkLike = "1/mu^2") -> Family:
    """The family for a positive response whose variance is the cube of its mean.

    Parameters
    ----------
    link : str, default "1/mu^2"
        Other usual links are "inverse", "identity" and "log".

    Returns
    -------
    Family
        For `glm`.

    Examples
    --------
    >>> inverse_gaussian().variance(2)
    8.0
    """
    minus_two_loglik = likelihoods.inverse_gaussian
    return Family("inverse.gaussian", _as_link(link), VARIANCES["mu^3"], minus_two_loglik)


def quasibinomial(link: LinkLike = "logit") -> Family:
    """The binomial family with its dispersion estimated.

    Parameters
    ----------
    link : str, default "logit"
        Other usual links are "probit", "cauchit", "cloglog" and "log".

    Returns
    -------
    Family
        For `glm`.

    Examples
    --------
    >>> quasibinomial().dispersion
    NA
    """
    return Family("quasibinomial", _as_link(link), VARIANCES["mu(1-mu)"])


def quasipoisson(link: LinkLike = "log") -> Family:
    """The Poisson family with its dispersion estimated.

    Parameters
    ----------
    link : str, default "log"
        Other usual links are "identity" and "sqrt".

    Returns
    -------
    Family
        For `glm`.

    Examples
    --------
    >>> quasipoisson().family
    'quasipoisson'
    """
    return Family("quasipoisson", _as_link(link), VARIANCES["mu"])


def quasi(link: LinkLike = "identity", variance: str = "constant") -> Family:
    """The quasi-likelihood family of any link and variance function.

    Parameters
    ----------
    link : str or Link, default "identity"
        Any link, including one from `power`.
    variance : {"constant", "mu(1-mu)", "mu", "mu^2", "mu^3"}
        The variance as a function of the mean.

    Returns
    -------
    Family
        For `glm`.

    Examples
    --------
    >>> quasi("log", "mu^2").variance(3)
    9.0
    """
    chosen = match_arg(str(variance).replace(" ", ""), list(VARIANCES), "variance")
    return Family("quasi", _as_link(link), VARIANCES[chosen])


def power(lambda_: float = 1) -> Link:
    """The link `mu ** lambda_`, or the log link if `lambda_` is not positive.

    Parameters
    ----------
    lambda_ : float, default 1
        The exponent.

    Returns
    -------
    Link
        For a family's `link`.

    Examples
    --------
    >>> quasi(power(1 / 3), "mu").link
    'mu^0.333'
    """
    if lambda_ <= 0 or lambda_ == 1:
        return LINKS["log" if lambda_ <= 0 else "identity"]
    return power_link(f"mu^{number_label(round(lambda_, 3))}", lambda_)


def make_link(link: str) -> LinkFunctions:
    """A link's functions: `linkfun`, `linkinv`, `mu_eta` and `valideta`.

    Parameters
    ----------
    link : str
        "logit", "probit", "cauchit", "cloglog", "identity", "log", "sqrt", "1/mu^2" or "inverse".

    Returns
    -------
    LinkFunctions
        It also serves as a family's `link`.

    Examples
    --------
    >>> make_link("logit").linkinv(0)
    0.5
    """
    return LinkFunctions(_as_link(string(link, "link")))


_FAMILIES: dict[str, Callable[..., Family]] = {
    maker.__name__: maker
    for maker in (
        gaussian, binomial, poisson, Gamma, inverse_gaussian, quasibinomial, quasipoisson, quasi,
    )
}  # fmt: skip

# The names of statsmodels' classes.
_STATSMODELS_FAMILIES = {
    "constant": "Gaussian",
    "mu(1-mu)": "Binomial",
    "mu": "Poisson",
    "mu^2": "Gamma",
    "mu^3": "InverseGaussian",
}
_STATSMODELS_LINKS = {
    "logit": "Logit",
    "probit": "Probit",
    "cauchit": "Cauchy",
    "cloglog": "CLogLog",
    "identity": "Identity",
    "log": "Log",
    "sqrt": "Sqrt",
    "1/mu^2": "InverseSquared",
    "inverse": "InversePower",
}


def as_family(family: FamilyLike) -> Family:
    """A family from its name, its function, a call of that, or statsmodels' counterpart."""
    if isinstance(family, str):
        return _named(family)()
    made = family() if callable(family) else family
    if isinstance(made, Family):
        return made
    if type(made).__module__.startswith("statsmodels"):
        name = type(made).__name__
        by_class = {key.replace("_", "").casefold(): key for key in _FAMILIES}
        return _named(by_class.get(name.casefold(), name))(made.link)
    raise RError(
        f"'family' not recognized: it is {describe(made)}. The second argument of glm is the "
        "family, so name the data: glm(formula, binomial, data=...)"
    )


def _named(name: str) -> Callable[..., Family]:
    maker = _FAMILIES.get(name.replace(".", "_"))
    if maker is None:
        hint = did_you_mean(name, _FAMILIES) or f"; there are: {', '.join(_FAMILIES)}"
        raise RError(f"there is no family {name!r}{hint}")
    return maker


def _as_link(link: LinkLike) -> Link:
    if isinstance(link, Link):
        return link
    if isinstance(link, LinkFunctions):
        return link.link_function
    # R's `link = log` names the link by a function.
    name = link if isinstance(link, str) else getattr(link, "__name__", type(link).__name__)
    name = next((ours for ours, theirs in _STATSMODELS_LINKS.items() if theirs == name), name)
    if name not in LINKS:
        hint = did_you_mean(name, LINKS) or f"; there are: {', '.join(LINKS)}"
        raise RError(f"{name!r} link not recognised{hint}")
    return LINKS[name]
