"""The cells that a term's factors make, and the part of a fit that belongs to each."""

import numpy as np

from rstyle.models.lm.data import RegressionData
from rstyle.models.lm.result import LinearFit
from rstyle.numerics.regression.blocks import by_rows
from rstyle.objects import Factor, as_factor


def term_factors(training: RegressionData, term: int) -> list[Factor]:
    """The variables of a term, if they are all factors."""
    variables = [training.frame.variables[name] for name in training.terms.terms[term]]
    if all(isinstance(each, Factor) or each.kind == "logical" for each in variables):
        return list(map(as_factor, variables))
    return []


def cell_means(
    fit: LinearFit, term: int, with_margins: bool = True
) -> tuple[np.ndarray, np.ndarray]:
    """Each cell's size and mean, with the effects of unrelated earlier terms removed.

    The first factor varies fastest, and an empty cell has NaN for both. Without the intercept and
    the other margins, the means are the term's own effects.
    """
    training, solution, factors = fit.training, fit.solution, term_factors(fit.training, term)
    variables = training.term_variables
    margins = [i for i, each in enumerate([frozenset(), *variables]) if each <= variables[term]]
    own = np.isin(training.assign[solution.kept], margins if with_margins else term + 1)
    beta = solution.to_basis[:, own] @ solution.effects[own]
    shape = [len(factor.levels) for factor in factors]
    cells = np.ravel_multi_index([factor.codes for factor in factors], shape, order="F")
    sizes = np.bincount(cells, minlength=np.prod(shape))
    sums = np.bincount(cells, by_rows(lambda block: block @ beta, training.matrix), len(sizes))
    sizes = np.where(sizes > 0, sizes, np.nan)
    return sizes, sums / sizes
