"""Tukey's honest significant differences between the means of a factor's levels."""

from itertools import product
from typing import Any

import numpy as np

from rstyle import graphics
from rstyle.errors import RError, warn
from rstyle.format.numbers import format_number
from rstyle.format.rounding import round_decimals
from rstyle.format.settings import settings
from rstyle.generics import plot
from rstyle.models.anova.cells import cell_means, term_factors
from rstyle.models.core.confint import chosen_positions
from rstyle.models.core.p_values import checked_level
from rstyle.models.lm.result import LinearFit
from rstyle.numerics.studentised_range import range_quantile, range_tail
from rstyle.objects import Factor, Matrix, RList, report
from rstyle.objects.labels import label_texts
from rstyle.typing import VectorLike

# Beyond this many degrees of freedom R takes the variance as known.
_MANY_DF, _ENDLESS_DF = 25_000, 1e12


class Comparisons(RList):
    """A matrix of pairwise differences for each term."""

    r_class = ("TukeyHSD", "multicomp")

    _heading: list[str]
    _title: str


def TukeyHSD(
    x: LinearFit, which: VectorLike | None = None, ordered: bool = False, conf_level: float = 0.95
) -> Comparisons:
    """Simultaneous intervals for every difference between levels.

    Parameters
    ----------
    x : fit
        From `aov` or `lm`, without weights.
    which : vector, optional
        The terms to compare; by default, all that are made of factors.
    ordered : bool, default False
        Order the levels by their means, so that every difference is positive.
    conf_level : float, default 0.95
        The family-wise confidence level.

    Returns
    -------
    list
        For each term, a matrix of differences, limits and adjusted p-values. `plot` draws it.

    Examples
    --------
    >>> round(TukeyHSD(aov("breaks ~ tension", data("warpbreaks"))).tension, 2)
          diff    lwr   upr p adj
    M-L -10.00 -19.56 -0.44  0.04
    H-L -14.72 -24.28 -5.16  0.00
    H-M  -4.72 -14.28  4.84  0.46
    """
    if not isinstance(x, LinearFit) or x.prior is not None or x.df_residual < 2:
        raise RError("TukeyHSD() needs an unweighted aov fit with 2 or more residual df")
    level, labels = checked_level(conf_level), x.training.labels
    chosen = {
        term: term_factors(x.training, term) for term in chosen_positions(labels, which, "term")
    }
    ignored = [label for term, label in enumerate(labels) if not term_factors(x.training, term)]
    if not any(chosen.values()):
        raise RError("no factors in the fitted model; for a grouping by numbers use factor(...)")
    if ignored:
        warn(f"non-factors ignored: {', '.join(ignored)}")
    result = Comparisons(
        {
            labels[term]: _differences(
                x, _cell_names(factors), *cell_means(x, term), ordered, level
            )
            for term, factors in chosen.items()
            if factors and term + 1 in x.training.assign[x.solution.kept]
        }
    )
    result._title = f"{format_number(100 * level, 2)}% family-wise confidence level"
    result._heading = [
        "  Tukey multiple comparisons of means",
        f"    {result._title}",
        *["    factor levels have been ordered"] * bool(ordered),
        f"\nFit: {' '.join(x.call.lines(500))}\n",
    ]
    return result


def _cell_names(factors: list[Factor]) -> np.ndarray:
    crossed = product(*(factor.levels for factor in factors[::-1]))
    return np.array([":".join(each[::-1]) for each in crossed], dtype=object)


def _differences(
    fit: LinearFit,
    names: np.ndarray,
    sizes: np.ndarray,
    means: np.ndarray,
    ordered: bool,
    level: float,
) -> Matrix:
    order = np.argsort(means, kind="stable") if ordered else np.arange(len(means))
    first, second = order[np.array(np.triu_indices(len(means), 1))]
    differences = means[second] - means[first]
    std_errors = np.sqrt(fit.dispersion / 2 * (1 / sizes[first] + 1 / sizes[second]))
    df = fit.df_residual if fit.df_residual <= _MANY_DF else _ENDLESS_DF
    half_width = range_quantile(level, len(means), df) * std_errors
    with np.errstate(all="ignore"):
        p_values = range_tail(np.abs(differences) / std_errors, len(means), df)
    values = np.array([differences, differences - half_width, differences + half_width, p_values]).T
    pairs = names[second] + "-" + names[first]
    return Matrix(values, "double", [pairs, ["diff", "lwr", "upr", "p adj"]])


@report.register
def _report(x: Comparisons, digits: int | None = None) -> str:
    places = settings.digits if digits is None else digits

    def rounded(table: Matrix) -> Matrix:
        values = table.values.copy()
        values[:, -1] = round_decimals(values[:, -1], places)
        return table.with_values(values)

    tables = RList({term: rounded(table) for term, table in x.items()})
    return "\n".join([*x._heading, report(tables, digits)])


@plot.register
def _plot(x: Comparisons, **pars: Any) -> None:
    """A panel of intervals for each term."""
    for term, table in x.items():
        centres, lower, upper = table.values[:, :3].T
        heights = np.arange(len(table), 0, -1)
        titles = {"main": x._title, "xlab": f"Differences in mean levels of {term}", "ylab": ""}
        plot(np.append(lower, upper), np.tile(heights, 2), type="n", yaxt="n", **titles | pars)
        turned = {key: pars[key] for key in ("las", "cex_axis") if key in pars}
        graphics.axis(2, at=heights, labels=label_texts(table.dimnames[0]), **turned)
        graphics.abline(h=heights, lwd=0.5, col="lightgray")
        graphics.abline(v=0, lty=2, lwd=0.5)
        pen = {key: pars[key] for key in ("col", "lwd", "lty") if key in pars}
        graphics.segments(lower, heights, upper, heights, **pen)
        marks, levels = np.concatenate([lower, centres, upper]), np.tile(heights, 3)
        graphics.segments(marks, levels - 0.1, marks, levels + 0.1, **pen)
