"""`VarCorr`: the variances and correlations of the random effects."""

from itertools import combinations

import numpy as np

from rstyle.base.arguments import as_texts, text_vector
from rstyle.dispatch import generic_function
from rstyle.errors import match_arg
from rstyle.format.layout import matrix_lines
from rstyle.format.nan import quotient
from rstyle.format.numbers import format_numbers
from rstyle.format.rounding import round_decimals
from rstyle.format.settings import settings
from rstyle.models.lmer.result import MixedFit, require_mixed
from rstyle.objects import Frame, Matrix, Vector, report
from rstyle.objects.labels import label_texts
from rstyle.objects.rlist import RList, Tabular
from rstyle.syntax.names import unique_names
from rstyle.typing import VectorLike

_SCALES = ["Variance", "Std.Dev."]


class VarianceComponents(RList, Tabular):
    """A covariance matrix for each term, with the attributes "stddev" and "correlation"."""

    r_class = "VarCorr.merMod"
    _sigma: float | None

    @property
    def attributes(self) -> dict[str, object]:
        is_scaled = self._sigma is not None
        return {"sc": self._sigma if is_scaled else 1.0, "class": self.r_class, "useSc": is_scaled}

    def tabulated(self) -> Frame:
        """R's `as.data.frame`: each term's variances and covariances, and then the residuals'."""
        rows: list[tuple[str, str | None, str | None, float, float]] = []
        for group, matrix in self.items():
            names, values = label_texts(matrix.dimnames[0]), matrix.values
            spreads, correlation = _spreads_and_correlation(values)
            rows += [(group, name, None, values[i, i], spreads[i]) for i, name in enumerate(names)]
            rows += [
                (group, names[i], names[j], values[i, j], correlation[i, j])
                for i, j in combinations(range(len(names)), 2)
            ]
        if self._sigma is not None:
            rows.append(("Residual", None, None, self._sigma**2, self._sigma))
        *labels, vcov, sdcor = zip(*rows)
        columns = [*map(text_vector, labels), Vector(np.array(vcov)), Vector(np.array(sdcor))]
        return Frame.of(zip(["grp", "var1", "var2", "vcov", "sdcor"], columns))


@generic_function
def VarCorr(x: MixedFit) -> VarianceComponents:
    """The estimated variances and correlations of a mixed model's random effects.

    Parameters
    ----------
    x : fit
        From `lmer` or `glmer`.

    Returns
    -------
    VarianceComponents
        A covariance matrix for each term. `as_data_frame` gives a row for each parameter, and
        `print_(..., comp="Variance")` shows the variances.

    Examples
    --------
    >>> VarCorr(lmer("Y ~ N + (1 | B/V)", data("oats")))
     Groups   Name        Std.Dev.
     V:B      (Intercept) 11.039
     B        (Intercept) 14.506
     Residual             12.750
    """
    require_mixed(x, "VarCorr")
    terms, sigma = x.training.random, x.estimate.sigma
    matrices = (_covariance(sigma * factor, term.names) for factor, term in zip(x.factors, terms))
    found = VarianceComponents(matrices, unique_names([term.bar.group for term in terms]))
    found._sigma = sigma if x.has_sigma else None
    return found


@report.register
def _report(
    x: VarianceComponents, digits: int | None = None, *, comp: VectorLike = "Std.Dev."
) -> str:
    digits = max(3, settings.digits - 2) if digits is None else int(digits)
    wanted = {match_arg(each, _SCALES, "comp") for each in as_texts(comp)}
    groups, names, variances, correlations = [], [], [], []
    for group, matrix in x.items():
        groups += [group] + [""] * (len(matrix) - 1)
        names += label_texts(matrix.dimnames[0])
        variances += list(matrix.values.diagonal())
        correlations += _correlation_rows(matrix.values, max(2, digits - 2))
    if x._sigma is not None:
        groups, names, correlations = [*groups, "Residual"], [*names, ""], [*correlations, []]
        variances.append(x._sigma**2)
    columns = [("Groups", groups), ("Name", names)] + [
        (scale, format_numbers(values, digits))
        for scale, values in zip(_SCALES, (variances, np.sqrt(variances)))
        if scale in wanted
    ]
    if (width := max(map(len, correlations))) and "Std.Dev." in wanted:
        for j in range(width + 1):
            cells = [row[j] if j < len(row) else "" for row in correlations]
            columns.append(("" if j else "Corr", cells))
    headings, table = zip(*columns)
    return "\n".join(matrix_lines(table, [""] * len(groups), headings, right=False))


def _covariance(factor: np.ndarray, names: list[str]) -> Matrix:
    matrix = Matrix(factor @ factor.T, dimnames=[names, names])
    spreads, correlation = _spreads_and_correlation(matrix.values)
    matrix.attributes.update(
        {
            "class": text_vector(["vcmat_us", "matrix", "array"]),
            "stddev": Vector(spreads, names=names),
            "correlation": Matrix(correlation, dimnames=[names, names]),
        }
    )
    return matrix


def _spreads_and_correlation(covariance: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    spreads = np.sqrt(covariance.diagonal())
    correlation = quotient(covariance, np.outer(spreads, spreads))
    np.fill_diagonal(correlation, 1)
    return spreads, correlation


def _correlation_rows(covariance: np.ndarray, decimals: int) -> list[list[str]]:
    """The cells below the diagonal."""
    rounded, size = (
        round_decimals(_spreads_and_correlation(covariance)[1], decimals),
        len(covariance),
    )
    cells = format_numbers(rounded, nsmall=decimals)
    return [cells[i * size : i * size + i] for i in range(size)]
