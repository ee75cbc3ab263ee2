"""`lme`: nested random effects, fitted as `lmer` fits them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rstyle.errors import RError, match_arg, warn
from rstyle.formulas.accessors import formula
from rstyle.formulas.notation import Formula, is_formula, to_formula
from rstyle.generics import AIC, BIC, logLik, nobs, vcov
from rstyle.models.core import Updatable, fitting_function, match_call
from rstyle.models.core.loglik import LogLik
from rstyle.models.lm.extractors import sigma
from rstyle.models.lmer.bars import joined
from rstyle.models.lmer.control import lmerControl
from rstyle.models.lmer.data import RandomTerm, read_mixed
from rstyle.models.lmer.result import LmerFit
from rstyle.objects import Matrix
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, VectorLike


class Level(NamedTuple):
    """One level of grouping. `position` is that of its term in the fit from `lmer`."""

    position: int
    term: RandomTerm
    covariance: np.ndarray

    @property
    def name(self) -> str:
        return deparse(self.term.bar.factors[-1])

    @property
    def nesting(self) -> str:
        return " %in% ".join(map(deparse, self.term.bar.factors[::-1]))

    @property
    def deviations(self) -> np.ndarray:
        return np.sqrt(self.covariance.diagonal())

    @property
    def correlations(self) -> np.ndarray:
        with np.errstate(invalid="ignore"):
            return self.covariance / np.outer(self.deviations, self.deviations)


def group_labels(term: RandomTerm) -> np.ndarray:
    """nlme writes a nested group as "outer/inner"."""
    joins = len(term.bar.factors) - 1
    return np.array([level.replace(":", "/", joins) for level in term.levels], dtype=object)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class LmeFit(Updatable):
    """The result of `lme`."""

    mixed: LmerFit
    fixed: Formula

    r_class = "lme"
    components = ("varFix", "sigma", "logLik", "call", "method")

    @property
    def varFix(self) -> Matrix:
        return Matrix(self.mixed.covariance.copy(), dimnames=[self.mixed.fixed_names] * 2)

    @property
    def sigma(self) -> float:
        return self.mixed.estimate.sigma

    @property
    def logLik(self) -> float:
        return -self.mixed.minus_two_loglik / 2

    @property
    def method(self) -> str:
        return "REML" if self.mixed.reml else "ML"

    @property
    def inflation(self) -> float:
        """What tests multiply variances by, to undo the bias of maximum likelihood."""
        problem = self.mixed.problem
        return problem.degrees_of_freedom(self.mixed.reml) / problem.degrees_of_freedom(True)

    @cached_property
    def levels(self) -> list[Level]:
        """From the outermost inwards."""
        parts = enumerate(zip(self.mixed.training.random, self.mixed.factors))
        found = (Level(i, term, self.sigma**2 * root @ root.T) for i, (term, root) in parts)
        return sorted(found, key=lambda level: len(level.term.bar.factors))

    @cached_property
    def denominator_df(self) -> np.ndarray:
        """Each column's, from the outermost level within whose groups it is constant.

        See Pinheiro and Bates (2000, section 2.4.2).
        """
        design = self.mixed.training.design
        x, strata = design.array(), np.zeros(len(design.assign), dtype=int)
        for level in self.levels:
            first = np.unique(level.term.codes, return_index=True)[1]
            strata += (x != x[first[level.term.codes]]).any(axis=0)
        is_intercept = design.assign == 0
        sizes = [is_intercept.sum(), *(len(level.term.levels) for level in self.levels), len(x)]
        df = np.diff(sizes) - np.bincount(strata[~is_intercept], minlength=len(sizes) - 1)
        df[-1] += not is_intercept.any()
        return np.where(is_intercept, df.max(), df[strata])


@fitting_function
def lme(
    fixed: FormulaLike,
    data: DataLike | None = None,
    random: FormulaLike | None = None,
    *,
    subset: VectorLike | None = None,
    method: str = "REML",
    na_action: FunctionLike = "na.fail",
    contrasts: ListLike | None = None,
) -> LmeFit:
    """Fit a linear model with nested random effects, as in nlme.

    Parameters
    ----------
    fixed : str
        The response and the fixed effects.
    random : str
        Such as "~ 1 | g", "~ x | g", or "~ 1 | a/b" for `b` within `a`.
    method : {"REML", "ML"}
    data, subset, na_action, contrasts
        As for `lm`, but an NA is by default an error.

    Returns
    -------
    LmeFit
        For `summary`, `anova`, `fixef`, `ranef`, `VarCorr`, `intervals` and `predict`.

    Examples
    --------
    >>> round(fixef(lme("weight ~ Time", data("ChickWeight"), "~ Time | Chick")), 2)
    (Intercept)        Time
          29.18        8.45
    """
    reml, model = match_arg(method, ["REML", "ML"], "method") == "REML", to_formula(fixed)
    bar = to_formula(random).rhs if random is not None and is_formula(random) else None
    if not (isinstance(bar, n.Binary) and bar.op == "|"):
        raise RError("'random' must be a formula that names its groups, such as \"~ 1 | g\"")
    factors = _nested(bar.right)
    bars = [
        n.Paren(n.Binary("|", bar.left, joined(":", factors[:depth])))
        for depth in range(len(factors), 0, -1)
    ]
    whole = replace(model, rhs=joined("+", [model.rhs, *bars]), source=None)
    training = read_mixed(
        whole, data, contrasts, subset=subset, na_action=na_action, weights=None, offset=None
    )
    if len(training.random) > len(bars) or training.offset is not None:
        raise RError("'fixed' takes no random terms and no offset")
    mixed = LmerFit.of(match_call(), training, lmerControl(check_nobs_vs_nRE="ignore"), reml)
    if len(mixed.columns) < len(training.names):
        raise RError("some fixed effects are determined by the others: leave them out")
    if not mixed.estimate.converged:
        warn("the fit did not converge: the data may not identify it, so try a simpler one")
    return LmeFit(call=mixed.call, mixed=mixed, fixed=model)


def _nested(groups: n.Node) -> list[n.Node]:
    match groups:
        case n.Paren(inner):
            return _nested(inner)
        case n.Binary("/", outer, inner):
            return [*_nested(outer), *_nested(inner)]
        case n.Binary():
            raise RError("lme's groups must be nested, as in a/b; for crossed ones, use lmer")
    return [groups]


@formula.register
def _formula(x: LmeFit) -> Formula:
    return x.fixed


@logLik.register
def _loglik(object: LmeFit) -> LogLik:
    """The restricted one, if the fit is by REML."""
    mixed = object.mixed
    return LogLik(object.logLik, mixed.parameters, mixed.problem.degrees_of_freedom(mixed.reml))


AIC.register(LmeFit)(AIC.dispatch(LogLik))
BIC.register(LmeFit)(BIC.dispatch(LogLik))


@nobs.register
def _nobs(object: LmeFit) -> int:
    return len(object.mixed.training)


@vcov.register
def _vcov(object: LmeFit) -> Matrix:
    return object.varFix


@sigma.register
def _sigma(object: LmeFit) -> float:
    return object.sigma
