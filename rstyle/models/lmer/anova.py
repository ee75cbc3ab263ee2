"""`anova` of a mixed model's fixed terms, and of several models by their likelihoods."""

from collections.abc import Sequence

import numpy as np

from rstyle.base.arguments import as_texts, flag
from rstyle.base.functions.conditions import message
from rstyle.errors import RError, match_arg
from rstyle.formulas.accessors import formula
from rstyle.generics import anova, logLik
from rstyle.models.anova.table import AnovaTable, anova_table
from rstyle.models.core.p_values import chi_squared_tail
from rstyle.models.lm.regression import Regression
from rstyle.models.lmer.result import LmerFit, MixedFit
from rstyle.objects.convert import describe
from rstyle.syntax.caller import call_site
from rstyle.syntax.deparser import deparse_lines
from rstyle.syntax.nodes import Constant
from rstyle.typing import VectorLike


@anova.register
def _anova(
    object: MixedFit,
    *others: MixedFit | Regression,
    refit: bool = True,
    model_names: VectorLike | None = None,
    test: str = "Chisq",
) -> AnovaTable:
    """Sequential sums of squares for one fit; likelihood ratio tests for several.

    refit : bool
        Whether fits by REML are first fitted again by maximum likelihood.
    model_names : vector of str, optional
        The rows' names; by default the arguments as they were written.
    test : {"Chisq", "LRT"}
        Both name the one test.
    """
    match_arg(test, ["Chisq", "LRT"], "test")
    if not others:
        return _sequential(object)
    fits, site = [object, *others], call_site(anova)
    _check_comparable(fits)
    if model_names is None:
        names = [site.label("object", object), *site.dots(others)]
        if None in names or len(set(names)) < len(names):
            names = [f"MODEL{i}" for i in range(1, len(fits) + 1)]
    elif len(names := as_texts(model_names)) != len(fits):
        raise RError(f"'model_names' must have a name for each of the {len(fits)} models")
    by_reml = [isinstance(fit, LmerFit) and fit.reml for fit in fits]
    if flag(refit, "refit") and any(by_reml):
        message("refitting model(s) with ML (instead of REML)")
        fits = [fit.by_maximum_likelihood if isinstance(fit, LmerFit) else fit for fit in fits]
    elif any(by_reml) and not all(by_reml):
        raise RError("a REML criterion cannot be compared with a likelihood: give refit=True")
    return _likelihood_ratios(fits, list(map(str, names)))


def _sequential(fit: MixedFit) -> AnovaTable:
    estimate, assign = fit.estimate, fit.training.assign[fit.columns]
    terms, sizes = np.unique(assign[assign > 0], return_counts=True)
    squares = np.bincount(assign, (estimate.rx @ estimate.beta) ** 2)[terms]
    columns = {
        "npar": sizes,
        "Sum Sq": squares,
        "Mean Sq": squares / sizes,
        "F value": squares / sizes / estimate.sigma**2,
    }
    labels = [fit.training.labels[term - 1] for term in terms]
    return anova_table("Analysis of Variance Table", labels, columns)


def _check_comparable(fits: Sequence[MixedFit | Regression]) -> None:
    for fit in fits:
        if not isinstance(fit, MixedFit | Regression):
            raise RError(f"a mixed model cannot be compared with {describe(fit)}")
    if len({len(fit.training) for fit in fits}) > 1:
        raise RError(
            "models were not all fitted to the same size of dataset: "
            "first drop the rows that have an NA in any of them"
        )
    if len({fit.terms and fit.terms.response for fit in fits}) > 1:
        raise RError("the models have different responses, so their likelihoods cannot be compared")


def _likelihood_ratios(fits: Sequence[MixedFit | Regression], names: list[str]) -> AnovaTable:
    likelihoods = [logLik(fit) for fit in fits]
    order = np.argsort([each.df for each in likelihoods], kind="stable")
    sizes = np.array([likelihoods[i].df for i in order], dtype=float)
    deviances = -2 * np.array([float(likelihoods[i]) for i in order])
    statistics, df = (-np.diff(deviances, prepend=np.nan)).clip(0), np.diff(sizes, prepend=np.nan)
    columns = {
        "npar": sizes,
        "AIC": deviances + 2 * sizes,
        "BIC": deviances + np.log(likelihoods[0].nobs) * sizes,
        "logLik": -deviances / 2,
        "-2*log(L)": deviances,
        "Chisq": statistics,
        "Df": df,
        "Pr(>Chisq)": chi_squared_tail(statistics, df),
    }
    arguments = {"data": Constant("NULL")} | dict(fits[order[0]].call.arguments)
    heading = [
        f"{name.capitalize()}: {lines[0]}{' ...' * (len(lines) > 1)}"
        for name in ("data", "subset")
        if name in arguments and (lines := deparse_lines(arguments[name]))
    ]
    heading += ["Models:", *(f"{names[i]}: {formula(fits[i]).text}" for i in order)]
    return anova_table("\n".join(heading), [names[i] for i in order], columns)
