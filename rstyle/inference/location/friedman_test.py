"""Friedman's rank test for a design in complete blocks."""

import numpy as np

from rstyle.base.arguments import doubles, numeric_matrix
from rstyle.errors import RError
from rstyle.format.nan import quotient
from rstyle.formulas.conditioning import with_bar_as_plus
from rstyle.formulas.frame import build_frame, formula_data
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.inference.result import HypothesisTest, chi_squared_test
from rstyle.inference.samples import labels
from rstyle.objects import as_factor
from rstyle.typing import DataLike, FormulaLike, MatrixLike, VectorLike


def friedman_test(
    y: MatrixLike | FormulaLike,
    groups: VectorLike | DataLike | None = None,
    blocks: VectorLike | None = None,
    *,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
) -> HypothesisTest:
    """Test by ranks within blocks whether several treatments share one location.

    Parameters
    ----------
    y : matrix, vector or str
        A row for each block; or numbers; or a formula such as "y ~ groups | blocks".
    groups, blocks : vector
        The treatment and the block of each number. A block with an NA is left out.
    data, subset : optional
        For a formula, as in `lm`.

    Returns
    -------
    HypothesisTest

    Examples
    --------
    >>> friedman_test(data("VADeaths")).statistic
    Friedman chi-squared
                   13.56
    """
    from scipy.stats import rankdata

    if is_formula(y):
        formula = with_bar_as_plus(to_formula(y), "y ~ groups | blocks")
        frame = build_frame(formula, formula_data(groups, data), subset=subset, na_action="pass")
        table, names = _by_block(*frame.variables.values()), list(frame.variables)
        name = " and ".join(names)
    elif data is not None or subset is not None or (groups is None) != (blocks is None):
        raise RError("give a matrix, or 'y' with 'groups' and 'blocks', or a formula with 'data'")
    else:
        table = numeric_matrix(y, "y").values if groups is None else _by_block(y, groups, blocks)
        *first, last = labels(friedman_test, y=y, groups=groups, blocks=blocks)
        name = f"{', '.join(first)} and {last}" if first else last
    table = table[~np.isnan(table).any(axis=1)]
    if not len(table) or (df := table.shape[1] - 1) < 1:
        raise RError("there must be at least two groups, and a block without NA")
    # scipy's friedmanchisquare refuses two groups.
    ranks = rankdata(table, axis=1) - (df + 2) / 2
    statistic = quotient(df * np.square(ranks.sum(axis=0)).sum(), np.square(ranks).sum())
    return chi_squared_test(
        "Friedman chi-squared", float(statistic), df, "Friedman rank sum test", name
    )


def _by_block(y: object, groups: object, blocks: object) -> np.ndarray:
    values, codes = doubles(y, "y"), [as_factor(each).codes for each in (blocks, groups)]
    if any(len(each) != len(values) or (each < 0).any() for each in codes):
        raise RError("'groups' and 'blocks' must be as long as 'y', and have no NA")
    rows, columns = (np.unique(each, return_inverse=True)[1] for each in codes)
    shape = rows.max(initial=0) + 1, columns.max(initial=0) + 1
    if not len(values) == np.prod(shape) == len(np.unique(rows * shape[1] + columns)):
        raise RError("not an unreplicated complete block design")
    return values[np.lexsort([columns, rows])].reshape(shape)
