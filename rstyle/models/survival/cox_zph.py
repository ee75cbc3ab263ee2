"""`cox_zph`: Grambsch and Therneau's test of proportional hazards, and its plot."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from rstyle.base.arguments import count, doubles, flag
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_numbers, number_label
from rstyle.format.settings import settings
from rstyle.format.statistics import statistics_lines
from rstyle.formulas.bases.splines import ns
from rstyle.generics import plot
from rstyle.graphics import axis, lines, points
from rstyle.models.core import Updatable, fitting_function, match_call
from rstyle.models.core.confint import chosen_positions
from rstyle.models.core.p_values import chi_squared_tail
from rstyle.models.survival.cox_result import CoxFit, as_cox
from rstyle.models.survival.curves_plot import cycled
from rstyle.numerics.ranks import tied_ranks
from rstyle.numerics.survival.kaplan_meier import survival_before
from rstyle.numerics.survival.newton import chi_squared, generalised_inverse
from rstyle.numerics.survival.risk_sets import RiskSets
from rstyle.objects import Matrix, Vector, report
from rstyle.objects.labels import label_texts
from rstyle.objects.protocol import Indexer, extract
from rstyle.typing import VectorLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class ProportionalityTest(Updatable):
    """`y` has the scaled Schoenfeld residuals at each event's `time`, which `x` transforms."""

    table: Matrix
    x: Vector
    time: Vector
    y: Matrix
    var: Matrix
    transform: str

    components = ("table", "x", "time", "y", "var", "transform", "call")
    r_class = "cox.zph"

    @property
    def r(self) -> Indexer:
        """R's brackets, which choose among the terms."""
        return Indexer(self, self)

    def positions(self, terms: VectorLike | None) -> np.ndarray:
        return chosen_positions(label_texts(self.y.dimnames[1]), terms, "term")

    def only(self, terms: VectorLike) -> Self:
        j = self.positions(terms) + 1
        table, y = self.table.r(drop=False)[j, :], self.y.r(drop=False)[:, j]
        return replace(self, table=table, y=y, var=self.var.r(drop=False)[j, j])


@extract.register
def _extract(
    x: ProportionalityTest, key: VectorLike, drop: bool | None = None
) -> ProportionalityTest:
    return x.only(key)


@fitting_function
def cox_zph(
    fit: CoxFit,
    transform: str | Callable[[Vector], VectorLike] = "km",
    terms: bool = True,
    *,
    global_: bool = True,
) -> ProportionalityTest:
    """Test whether each effect in a Cox model changes with time.

    Parameters
    ----------
    fit : CoxFit
    transform : {"km", "rank", "identity", "log"} or function
        The scale of time along which an effect may have a trend.
    terms : bool
        Whether to test whole terms, or single coefficients.
    global_ : bool
        Whether to test all of them together too.

    Returns
    -------
    ProportionalityTest
        Score tests. `plot` shows each effect against time.

    Examples
    --------
    >>> cox_zph(coxph("Surv(time, status) ~ age + sex", data("lung")))
           chisq df    p
    age    0.209  1 0.65
    sex    2.608  1 0.11
    GLOBAL 2.771  2 0.25
    """
    fit = as_cox(fit, "cox_zph")
    if not fit.rank:
        raise RError("there are no score residuals for a Null model")
    events, likelihood = fit.problem.events, fit.likelihood
    clock = _transformed(fit.sets, transform)[events.rows]
    if not np.isfinite(clock).all():
        raise RError("'transform' must give a finite number for the time of every event")
    trend, schoenfeld = clock - clock.mean(), likelihood.schoenfeld_residuals()
    weighted = schoenfeld * events.row_weights[events.rows, None]
    plain, mixed, squared = (likelihood.information_weighted_by(trend**k) for k in range(3))
    score, covariance = trend @ weighted, squared - mixed @ generalised_inverse(plain) @ mixed

    singles = {name: np.array([j]) for j, name in enumerate(fit.column_names)}
    groups = fit.training.term_columns if flag(terms, "terms") else singles
    groups = {name: j[fit.estimable[j]] for name, j in groups.items() if fit.estimable[j].any()}
    tested = groups | (
        {"GLOBAL": np.flatnonzero(fit.estimable)} if flag(global_, "global_") else {}
    )
    statistics = np.array(
        [chi_squared(score[j], covariance[np.ix_(j, j)]) for j in tested.values()]
    )
    df = np.array([len(j) for j in tested.values()])
    table = np.column_stack([statistics, df, chi_squared_tail(statistics, df)])

    # A term of several columns is shown by its part of the linear predictor, whose slope is 1.
    loadings, slopes = np.zeros((len(fit.beta), len(groups))), np.ones(len(groups))
    for k, j in enumerate(groups.values()):
        loadings[j, k], slopes[k] = (1, fit.beta[j[0]]) if len(j) == 1 else (fit.beta[j], 1)
    variance = generalised_inverse(loadings.T @ plain @ loadings) * fit.nevent
    times = fit.sets.time[events.set]
    labels = [format_numbers([time], 4)[0] for time in times]
    if fit.sets.follow_up.start is not None:  # R then lists tied events from the last row up.
        schoenfeld = schoenfeld[np.lexsort((-events.rows, events.set))]
    return ProportionalityTest(
        call=match_call(),
        table=Matrix(table, "double", [[*tested], ["chisq", "df", "p"]]),
        x=Vector(clock),
        time=Vector(times),
        y=Matrix(schoenfeld @ loadings @ variance + slopes, "double", [labels, [*groups]]),
        var=Matrix(variance),
        transform=transform if isinstance(transform, str) else "function",
    )


@np.errstate(all="ignore")
def _transformed(sets: RiskSets, transform: str | Callable[[Vector], VectorLike]) -> np.ndarray:
    """Each row's stopping time on the chosen scale."""
    times = sets.follow_up.stop
    if callable(transform):
        found = doubles(transform(Vector(times.copy())), "transform")
        if len(found) != len(times):
            raise RError("'transform' must give one number for each time")
        return found
    name = match_arg(transform, ["km", "rank", "identity", "log"], "transform")
    if name == "km":
        pooled = RiskSets(sets.follow_up)
        return 1 - survival_before(pooled)[pooled.last]
    if name == "rank":
        return np.mean(tied_ranks(times), axis=0)
    return np.log(times) if name == "log" else times


@report.register
def _report(x: ProportionalityTest, digits: int | None = None) -> str:
    rows, columns = (label_texts(each) for each in x.table.dimnames)
    digits = max(settings.digits - 4, 3) if digits is None else digits
    lines = statistics_lines(
        x.table.values, rows, columns, digits, estimates=[0], signif_stars=False
    )
    return "\n".join(lines)


@plot.register
def _plot(
    x: ProportionalityTest,
    resid: bool = True,
    se: bool = True,
    df: int = 4,
    nsmo: int = 40,
    var: VectorLike | None = None,
    xlab: str = "Time",
    ylab: str = "",
    lty: VectorLike = (1, 2),
    col: VectorLike = 1,
    lwd: VectorLike = 1,
    pch: VectorLike = 1,
    cex: float = 1,
    **graphical: Any,
) -> None:
    """Each effect against time: a natural spline through its scaled Schoenfeld residuals.

    resid, se : bool
        Whether to draw the residuals, and a band of two standard errors.
    df, nsmo : int
        The spline's degrees of freedom, and the number of points at which it is drawn.
    var : vector, optional
        The terms to plot.
    """
    clock = x.x.values
    grid = np.linspace(clock.min(), clock.max(), count(nsmo, "nsmo", 2))
    basis = ns(np.append(grid, clock), df=count(df, "df", 2), intercept=True).values
    on_grid, at_events = basis[: len(grid)], basis[len(grid) :]
    if np.linalg.matrix_rank(at_events) < basis.shape[1]:
        raise RError("the spline fit is singular; try a smaller 'df'")
    smoother = on_grid @ np.linalg.pinv(at_events)
    styles = [cycled(each, 2) for each in (lty, col, lwd)]
    for j in x.positions(var):
        y = x.y.values[:, j]
        curve, reach = smoother @ y, 2 * np.sqrt(x.var.values[j, j] * (smoother**2).sum(axis=1))
        curves = [curve, curve - reach, curve + reach] if flag(se, "se") else [curve]
        shown = np.concatenate([*curves, y] if flag(resid, "resid") else curves)
        label = ylab or f"Beta(t) for {label_texts(x.y.dimnames[1])[j]}"
        frame = {"type": "n", "xlab": xlab, "ylab": label, "xaxt": "n"} | graphical
        plot(grid[[0, -1]], [shown.min(), shown.max()], **frame)
        _time_axis(clock, x.time.values)
        if resid:
            points(clock, y, pch=pch, cex=cex)
        for k, each in enumerate(curves):
            kind, colour, width = (style[min(k, 1)] for style in styles)
            lines(grid, each, lty=kind, col=colour, lwd=width)


def _time_axis(clock: np.ndarray, times: np.ndarray) -> None:
    """Eight round times, placed on the transformed scale."""
    distinct, first = np.unique(times, return_index=True)
    even = np.linspace(clock.min(), clock.max(), 17)[1::2]
    ticks = [float(f"{time:.2g}") for time in np.interp(even, clock[first], distinct)]
    axis(1, at=np.interp(ticks, distinct, clock[first]), labels=list(map(number_label, ticks)))
