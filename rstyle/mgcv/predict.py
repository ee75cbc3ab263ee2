"""Predictions from mgcv's `gam`."""

from functools import cached_property

import numpy as np

from rstyle.base.arguments import as_texts, flag
from rstyle.errors import RError, match_arg
from rstyle.generics import predict
from rstyle.mgcv.result import MgcvFit
from rstyle.models.lm.data import RegressionData
from rstyle.objects import Matrix, RList, Vector, report
from rstyle.typing import DataLike, VectorLike


class TermErrors(RList):
    """The terms and their standard errors, in a list that has the intercept as an attribute."""

    @cached_property
    def attributes(self) -> dict[str, Vector]:
        return {}


@report.register
def _report(x: TermErrors, digits: int | None = None) -> str:
    shown = (f'attr(,"{name}")\n{report(value, digits)}' for name, value in x.attributes.items())
    return "\n".join([report(RList(x, x.keys()), digits), *shown])


@predict.register
def _predict(
    object: MgcvFit,
    newdata: DataLike | None = None,
    type: str = "link",
    se_fit: bool = False,
    terms: VectorLike | None = None,
) -> Vector | Matrix | RList:
    """The linear predictor, the mean, each term's share, or the design.

    type : {"link", "response", "terms", "lpmatrix"}
    se_fit : bool
        If true, a list of `fit` and its Bayesian standard errors, `se_fit`.
    terms : vector of str, optional
        For "terms", the labels of those that are wanted.
    """
    kind = match_arg(type, ["link", "response", "terms", "lpmatrix"], "type")
    cases, with_errors = object.training.cases(newdata), flag(se_fit, "se_fit")
    x = object.criterion.model.x if newdata is None else object.design.matrix(cases)
    if kind == "terms":
        return _by_term(object, cases, x, with_errors, terms)
    if terms is not None:
        raise RError("""'terms' is available only with type="terms\"""")
    if kind == "lpmatrix":
        return cases.per_row(x.copy(), object.design.names)
    eta = x @ object.beta + (0 if cases.offset is None else cases.offset)
    with np.errstate(all="ignore"):
        values, slopes = object.family.link_function.back(eta) if kind == "response" else (eta, 1)
    if not with_errors:
        return cases.per_row(values)
    errors = standard_errors(object, x, slice(None)) * slopes
    return RList({"fit": cases.per_row(values), "se.fit": cases.per_row(errors)})


def standard_errors(fit: MgcvFit, x: np.ndarray, columns: slice | np.ndarray) -> np.ndarray:
    """Those of `x` times the coefficients of some `columns`."""
    whitened = x @ fit.minimum.trial.fit.root[columns]
    return np.sqrt(fit.sig2 * np.einsum("ij,ij->i", whitened, whitened))


def _by_term(
    fit: MgcvFit, cases: RegressionData, x: np.ndarray, with_errors: bool, wanted: VectorLike | None
) -> Vector | Matrix | RList:
    known = fit.design.terms
    labels = list(known) if wanted is None else list(map(str, as_texts(wanted, "terms")))
    if unknown := [label for label in labels if label not in known]:
        raise RError(f"the model has no term {unknown[0]!r}; it has {', '.join(known)}")
    values, errors = np.empty((2, len(x), len(labels)))
    for j, label in enumerate(labels):
        own = known[label]
        values[:, j] = x[:, own] @ fit.beta[own]
        if with_errors:
            errors[:, j] = standard_errors(fit, x[:, own], own)
    shares = cases.per_row(values, labels)
    both = TermErrors({"fit": shares, "se.fit": cases.per_row(errors, labels)})
    result = both if with_errors else shares
    if fit.training.has_intercept:
        result.attributes["constant"] = fit.coefficients.r[1]
    return result
