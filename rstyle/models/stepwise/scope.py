"""Which terms may leave or join a model: an interaction never goes without its margins."""

from typing import Any

from rstyle.errors import RError
from rstyle.formulas.model_terms import Terms, terms_of, update_formula
from rstyle.formulas.notation import is_formula
from rstyle.models.core.confint import chosen_positions
from rstyle.models.core.data import FormulaData
from rstyle.models.core.fit import SelectableFit
from rstyle.models.lm.data import RegressionData
from rstyle.objects import as_vector
from rstyle.typing import FormulaLike, VectorLike

ScopeLike = FormulaLike | SelectableFit | VectorLike
"""Some terms: a formula, a fit or their labels."""


def scope_terms(training: FormulaData, scope: Any) -> Terms:
    """The terms of a fit, or of a formula in which "." stands for those of `training`."""
    if isinstance(scope, SelectableFit):
        return scope.training.terms
    return terms_of(update_formula(training.frame.formula, scope))


def droppable(terms: Terms, lower: Terms | None = None) -> list[str]:
    """The terms that are not in `lower` and that no other term contains."""
    fixed = set() if lower is None else set(map(frozenset, lower.terms))
    present = list(map(frozenset, terms.terms))
    if not fixed <= set(present):
        raise RError("the lower scope has terms that are not in the model")
    interactions = [term for term in present if len(term) > 1]
    return [
        label
        for label, term in zip(terms.labels, present)
        if term not in fixed and not any(term < other for other in interactions)
    ]


def addable(terms: Terms, upper: Terms) -> list[str]:
    """The terms of `upper` that are absent, and contain no other that is absent."""
    present = set(map(frozenset, terms.terms))
    offered = dict(zip(upper.labels, map(frozenset, upper.terms)))
    if not present <= set(offered.values()):
        raise RError("the upper scope must include every term of the model; start it with '~ . +'")
    absent = {label: term for label, term in offered.items() if term not in present}
    return [
        label
        for label, term in absent.items()
        if len(term) == 1 or not any(other < term for other in absent.values())
    ]


def terms_to_drop(training: FormulaData, scope: ScopeLike | None) -> list[str]:
    """The labels that the `scope` of `drop1` names: a formula, labels, or None."""
    if scope is None:
        return droppable(training.terms)
    if is_formula(scope) or isinstance(scope, SelectableFit):
        own = dict(zip(training.term_variables, training.labels))
        named = scope_terms(training, scope)
        scope = [own.get(frozenset(term), label) for label, term in zip(named.labels, named.terms)]
    return [
        training.labels[i]
        for i in chosen_positions(training.labels, as_vector(scope, "scope"), "term")
    ]


def terms_to_add(training: FormulaData, scope: ScopeLike) -> list[str]:
    """The labels that the `scope` of `add1` names: a formula, a fit or labels."""
    if is_formula(scope) or isinstance(scope, SelectableFit):
        return addable(training.terms, scope_terms(training, scope))
    return [str(label) for label in as_vector(scope, "scope").values]


def enlarged(training: RegressionData, labels: list[str]) -> tuple[RegressionData, list[int]]:
    """The model with all of these terms, and the number that each has there."""
    larger = training.with_terms(
        update_formula(training.frame.formula, " + ".join(["~ .", *labels]))
    )
    numbers = {term: number for number, term in enumerate(larger.term_variables, start=1)}
    return larger, [numbers[frozenset(terms_of(f"~ {label}").terms[-1])] for label in labels]
