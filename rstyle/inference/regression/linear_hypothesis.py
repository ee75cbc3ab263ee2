"""car's `linearHypothesis`: a test of linear equations in the coefficients."""

import re

import numpy as np

from rstyle.base.arguments import doubles, numeric_matrix, wrong_type
from rstyle.errors import RError
from rstyle.format.numbers import number_label
from rstyle.formulas.accessors import formula
from rstyle.inference.regression.wald import (
    CovarianceLike,
    Estimates,
    chosen_test,
    statistic_columns,
    white_covariance,
)
from rstyle.models.anova.table import AnovaTable, anova_table
from rstyle.models.core import Fit
from rstyle.models.lm.regression import Regression
from rstyle.models.lm.result import LinearFit
from rstyle.objects import Matrix, as_r, as_vector
from rstyle.typing import MatrixLike, VectorLike

_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


def linearHypothesis(
    model: Fit,
    hypothesis_matrix: MatrixLike,
    rhs: VectorLike | None = None,
    test: str | None = None,
    vcov_: CovarianceLike | None = None,
    *,
    white_adjust: bool | str = False,
    singular_ok: bool = False,
    vcov: CovarianceLike | None = None,
) -> AnovaTable:
    """Test that some linear equations in the coefficients all hold, as in car.

    Parameters
    ----------
    model : fit
        Any fit that has `coef` and `vcov`.
    hypothesis_matrix : str, vector or matrix
        Equations, such as "wt = 2 * hp", where no "=" means "= 0"; or a row of multipliers each.
    rhs : vector, optional
        What each row of multipliers should give; by default 0.
    test : {"F", "Chisq"}
        By default "F" for an lm, and else "Chisq".
    vcov_, vcov : matrix or function, optional
        The coefficients' covariance. As in R, the name may be shortened to `vcov`.
    white_adjust : bool or {"hc3", "hc0", "hc1", "hc2", "hc4"}
        For an lm: allow for unequal variances.
    singular_ok : bool
        Whether to leave out aliased coefficients, rather than refuse them.

    Returns
    -------
    AnovaTable
        The restricted model, and then the fit.

    Examples
    --------
    >>> round(linearHypothesis(lm("mpg ~ wt + hp", data("mtcars")), "wt = 100 * hp").F, 3)
    [1]    NA 0.249
    """
    if not isinstance(model, Fit):
        raise wrong_type(model, "model", "a fitted model")
    if isinstance(model, Regression) and not singular_ok:
        model.require_full_rank()
    given = vcov_ if vcov is None else vcov
    given = given if white_adjust is False else white_covariance(model, white_adjust)
    estimates, is_linear = Estimates.of(model, given), isinstance(model, LinearFit)
    restrictions, targets = _restrictions(hypothesis_matrix, rhs, estimates.names)
    statistics = np.array([np.nan, estimates.statistic(restrictions, targets)])
    df, residual_df = np.array([np.nan, len(targets)]), getattr(model, "df_residual", np.inf)
    columns = {"Res.Df": residual_df + np.array([len(targets), 0]), "Df": df}
    if isinstance(model, LinearFit) and given is None:
        squares = statistics * model.dispersion
        rss = model.deviance + np.array([squares[1], 0])
        columns = {"Res.Df": columns["Res.Df"], "RSS": rss, "Df": df, "Sum of Sq": squares}
    elif residual_df == np.inf:
        del columns["Res.Df"]
    test = chosen_test(test, "F" if is_linear else "Chisq")
    equations = (_equation(*each, estimates.names) for each in zip(restrictions, targets))
    heading = [
        "\nLinear hypothesis test:",
        *equations,
        f"\nModel 1: restricted model\nModel 2: {formula(model)}\n",
        *["Note: Coefficient covariance matrix supplied.\n"] * (given is not None),
    ]
    columns |= statistic_columns(test, statistics, df, residual_df)
    return anova_table("\n".join(heading), ["1", "2"], columns)


def _restrictions(
    hypothesis: MatrixLike, rhs: VectorLike | None, names: list[str]
) -> tuple[np.ndarray, np.ndarray]:
    """The multipliers of each equation, and its right side."""
    if isinstance(cells := as_r(hypothesis), Matrix):
        rows, targets = numeric_matrix(cells, "hypothesis_matrix").values, None
    elif (cells := as_vector(cells, "hypothesis_matrix")).kind == "character":
        equations = np.array([_parsed(text, names) for text in cells]).reshape(-1, len(names) + 1)
        rows, targets = equations[:, :-1], 0 - equations[:, -1]
    else:
        rows, targets = doubles(cells, "hypothesis_matrix")[None], None
    if rows.shape[1] != len(names) or not np.isfinite(rows).all():
        raise RError(f"each hypothesis needs a finite multiplier for each of {', '.join(names)}")
    if not len(rows) or np.linalg.matrix_rank(rows) < len(rows):
        raise RError("the hypotheses must be independent: one is empty, or follows from others")
    if rhs is not None and len(targets := doubles(rhs, "rhs")) != len(rows):
        raise RError(f"'rhs' must have a value for each of {len(rows)} hypotheses")
    return rows, np.zeros(len(rows)) if targets is None else targets


def _parsed(text: str, names: list[str]) -> np.ndarray:
    """The left side less the right: a multiplier for each coefficient, and then the constant."""
    bare = ["".join(name.split()) for name in names]
    any_name = "|".join(map(re.escape, sorted(bare, key=len, reverse=True)))
    term = re.compile(rf"(=?)([-+]?)({_NUMBER})??\*?({any_name})?(?=[-+=]|$)")
    rest, side, row = "".join(text.split()), 1, np.zeros(len(names) + 1)
    while rest:
        found = term.match(rest)
        if found is None or not (found[3] or found[4]) or (found[1] and side < 0):
            raise RError(f"the hypothesis {text!r} is not a linear equation in {', '.join(names)}")
        side = -1 if found[1] else side
        row[bare.index(found[4]) if found[4] else -1] += side * float(found[2] + (found[3] or "1"))
        rest = rest[found.end() :]
    return row


def _equation(multipliers: np.ndarray, target: float, names: list[str]) -> str:
    """An equation, spaced as car spaces it."""
    text = ""
    for multiplier, name in zip(multipliers, names):
        if multiplier:
            size = "" if abs(multiplier) == 1 else f"{number_label(abs(multiplier))} "
            text += (" - " if multiplier < 0 else "  + ") + size + name
    total = "- " * bool(target < 0) + number_label(abs(target))
    return f"{text.strip().removeprefix('+ ')} = {total}"
