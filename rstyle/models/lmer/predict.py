"""Predictions of a mixed model, with all of its random effects, some, or none."""

import numpy as np

from rstyle.base.arguments import flag
from rstyle.errors import RError, match_arg
from rstyle.formulas.model_terms import terms_of
from rstyle.formulas.notation import Formula, is_formula, to_formula
from rstyle.generics import predict
from rstyle.models.lmer.bars import Bar, bars_of, fixed_part
from rstyle.models.lmer.result import MixedFit
from rstyle.objects import Vector, as_vector
from rstyle.objects.storage import is_missing
from rstyle.typing import DataLike, FormulaLike


@predict.register
def _predict(
    object: MixedFit,
    newdata: DataLike | None = None,
    *,
    re_form: FormulaLike | float | None = None,
    random_only: bool = False,
    type: str = "link",
    allow_new_levels: bool = False,
) -> Vector:
    """Each row's prediction, given the effects of its groups.

    re_form : str or NA, optional
        The random terms to include, as in "~ (1 | g)". NA or "~ 0" leaves them all out.
    random_only : bool
        Whether to leave out the fixed effects.
    type : {"link", "response"}
    allow_new_levels : bool
        Whether a group that the fit has not seen is given no effect, rather than refused.
    """
    on_response = match_arg(type, ["link", "response"], "type") == "response"
    training, allow_new = object.training, flag(allow_new_levels, "allow_new_levels")
    cases = training.cases(newdata)
    eta = np.zeros(len(cases)) if flag(random_only, "random_only") else object.fixed_part(cases)
    for position in _chosen_terms(object, re_form):
        term = training.random[position]
        if newdata is not None:
            term = training.read_term(term, newdata)
        eta = eta + object.random_part(position, term, allow_new)
    return as_vector(
        cases.per_row(object.family.link_function.inverse(eta) if on_response else eta)
    )


def _chosen_terms(fit: MixedFit, re_form: FormulaLike | float | None) -> list[int]:
    known = [_meaning(term.bar) for term in fit.training.random]
    if re_form is None:
        return list(range(len(known)))
    if not is_formula(re_form):
        if is_missing(as_vector(re_form).values).tolist() != [True]:
            raise RError("'re_form' must be None, NA or a formula such as \"~ (1 | g)\"")
        return []
    formula = to_formula(re_form, "re_form")
    if terms_of(fixed_part(formula)).terms:
        raise RError("'re_form' takes only random-effects terms, as in \"~ (1 | g)\"")
    for bar in (bars := bars_of(formula)):
        if _meaning(bar) not in known:
            terms = ", ".join(term.bar.text for term in fit.training.random)
            raise RError(f"'re_form' has {bar.text}, but the model's terms are {terms}")
    return [i for i, meaning in enumerate(known) if meaning in map(_meaning, bars)]


def _meaning(bar: Bar) -> tuple[object, ...]:
    """What two spellings of one term have in common."""
    terms = terms_of(Formula(None, bar.columns))
    return terms.intercept, set(terms.labels), set(bar.factors)
