"""`termplot`: each term of a regression against its predictor."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from rstyle import generics, graphics
from rstyle.base import as_numeric
from rstyle.base.arguments import doubles
from rstyle.distributions import jitter
from rstyle.errors import RError, match_arg
from rstyle.graphics.page.invisible import invisible
from rstyle.models.diagnostics.term_effects import TermEffect, term_effects
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.objects import Factor, Frame, RList, Vector, as_vector, report
from rstyle.typing import DataLike, Scalar, VectorLike

_RUG_LENGTH, _RUG_ROOM = 0.05, 0.07  # As shares of an axis.
_HALF_STEP = 0.4  # Half the width of a level's line.


class TermTables(RList):
    """A frame for each term, with the attribute "constant"."""

    _constant: float

    @property
    def attributes(self) -> dict[str, float]:
        return {"constant": self._constant}


@report.register
def _report(x: TermTables, digits: int | None = None) -> str:
    tables = report(RList(list(x), x.keys()), digits)
    return f'{tables}\nattr(,"constant")\n{report(x._constant, digits)}'


def termplot(
    model: Regression,
    data: DataLike | None = None,
    envir: Mapping[str, object] | None = None,
    partial_resid: bool = False,
    rug: bool = False,
    terms: VectorLike | None = None,
    se: bool = False,
    xlabs: VectorLike | None = None,
    ylabs: VectorLike | None = None,
    main: VectorLike | None = None,
    col_term: Scalar = 2,
    lwd_term: float = 1.5,
    col_se: Scalar = "orange",
    lty_se: Scalar = 2,
    lwd_se: float = 1,
    col_res: VectorLike = "gray",
    cex: VectorLike = 1,
    pch: VectorLike | None = None,
    col_smth: Scalar = "darkred",
    lty_smth: Scalar = 2,
    span_smth: float = 2 / 3,
    ask: bool = False,
    use_factor_levels: bool = True,
    smooth: Callable[..., object] | None = None,
    ylim: VectorLike = "common",
    plot: bool = True,
    transform_x: VectorLike = False,
    **pars: object,
) -> int | TermTables:
    """Draw each term's share of the linear predictor against its variable, a panel to a term.

    Parameters
    ----------
    model : fit
        From `lm`, `glm` or `aov`. Its interactions are left out, with a warning.
    data, envir : DataFrame and dict, optional
        Where to find the `wt` of `log(wt)`; by default, where the fit found it.
    partial_resid, rug, se : bool
        Add partial residuals, a jittered rug, or lines at two standard errors.
    terms : vector, optional
        The terms to draw, by label or by number.
    xlabs, ylabs, main : vector, optional
        Titles for each panel. `main=True` shows the call.
    col_term, lwd_term, col_se, lty_se, lwd_se, col_res, cex, pch : optional
        The style of the term, of the standard errors and of the residuals.
    smooth : function, optional
        Draws a curve through the partial residuals, as `panel_smooth` does.
    col_smth, lty_smth, span_smth : optional
        Passed to `smooth`.
    ask : bool
        In R, whether to wait for a key between pages. Every page is kept here.
    use_factor_levels : bool
        Label a factor's axis with its levels rather than their numbers.
    ylim : {"common", "free"} or two numbers
        One range for all panels, one for each, or this range.
    plot : bool
        If false, return the numbers and draw nothing.
    transform_x : bool or vector
        For each term, whether its axis is the term itself, which makes the line straight.
    **pars
        Graphical parameters.

    Returns
    -------
    int or list
        The number of terms, invisibly. With `plot=False`, a frame of `x`, `y` and any `se` for
        each predictor.

    Examples
    --------
    >>> fit = lm("mpg ~ log(wt) + factor(cyl)", data("mtcars"))
    >>> termplot(fit, partial_resid=True, se=True)
    >>> names(termplot(fit, plot=False))
    [1] "wt"  "cyl"
    """
    require_regression(model, "termplot")
    effects, constant = term_effects(model, terms, bool(se), data, envir)
    straightened = np.resize(doubles(transform_x, "transform_x"), len(effects))
    effects = [_against_itself(each) if flag else each for each, flag in zip(effects, straightened)]
    if not plot:
        tables = TermTables(
            [_table(each) for each in effects], [each.predictor for each in effects]
        )
        tables._constant = constant
        return tables
    if not effects:
        raise RError("the model has no term to draw")
    titles = zip(
        _titles(xlabs, [each.predictor for each in effects]),
        _titles(ylabs, [f"Partial for {each.label}" for each in effects]),
        _titles(
            str(model.call) if main is True else None if main is False else main,
            [""] * len(effects),
        ),
    )
    panel = _Panel(
        term={"col": col_term, "lwd": lwd_term},
        se={"col": col_se, "lty": lty_se, "lwd": lwd_se},
        residuals={"col": col_res, "cex": cex, "pch": pch} if partial_resid else None,
        smooth=smooth,
        smooth_style={"lty": lty_smth, "col_smooth": col_smth, "span": span_smth},
        rug=bool(rug),
        use_factor_levels=bool(use_factor_levels),
    )
    scaling = match_arg(ylim, ["common", "free"], "ylim") if isinstance(ylim, str) else None
    for effect, (xlab, ylab, title) in zip(effects, titles):
        limits = (
            ylim if scaling is None else panel.ylim(effects if scaling == "common" else [effect])
        )
        panel.draw(
            effect, doubles(limits, "ylim"), {"xlab": xlab, "ylab": ylab, "main": title} | pars
        )
    return invisible(len(effects))


class _Panel(NamedTuple):
    """What every panel shows, and in which style."""

    term: dict[str, Any]
    se: dict[str, Any]
    residuals: dict[str, Any] | None
    smooth: Callable[..., object] | None
    smooth_style: dict[str, Any]
    rug: bool
    use_factor_levels: bool

    def ylim(self, effects: list[TermEffect]) -> np.ndarray:
        shown = [each.y for each in effects]
        for each in effects:
            shown += [] if each.se is None else [each.y - 2.1 * each.se, each.y + 2.1 * each.se]
            shown += [] if self.residuals is None else [each.partial_residuals]
        return self._range(np.concatenate(shown))

    def draw(self, effect: TermEffect, ylim: np.ndarray, pars: dict[str, Any]) -> None:
        x, levels = _positions(effect.x), getattr(effect.x, "levels", None)
        xlim = self._range(x if levels is None else np.array([0.5, len(levels) + 0.5]))
        if levels is not None and self.rug:
            xlim[1] += 0.03 * np.ptp(xlim)
        names_levels = levels is not None and self.use_factor_levels
        axes = {"xlim": xlim, "ylim": ylim} | ({"xaxt": "n"} if names_levels else {})
        generics.plot(x, effect.y, type="n", **axes | pars)
        if levels is not None and names_levels:
            style = {key: pars[key] for key in ("las", "cex_axis", "col_axis") if key in pars}
            graphics.axis(1, at=np.unique(x), labels=levels, **style)
        self._curve(effect, effect.y, self.term)
        if effect.se is not None:
            for sign in (-2, 2):
                self._curve(effect, effect.y + sign * effect.se, self.se)
        if self.residuals is not None and self.smooth is not None and levels is None:
            self.smooth(x, effect.partial_residuals, **self.residuals, **self.smooth_style)
        elif self.residuals is not None:
            graphics.points(x, effect.partial_residuals, **self.residuals)
        if self.rug:
            self._rugs(x, effect.partial_residuals, xlim, ylim)

    def _curve(self, effect: TermEffect, y: np.ndarray, style: dict[str, Any]) -> None:
        x, rows = np.unique(_positions(effect.x), return_index=True)
        if isinstance(effect.x, Factor):
            graphics.segments(x - _HALF_STEP, y[rows], x + _HALF_STEP, y[rows], **style)
        else:
            order = np.argsort(_positions(effect.x), kind="stable")
            graphics.lines(_positions(effect.x)[order], y[order], **style)

    def _rugs(self, x: np.ndarray, partial: np.ndarray, xlim: np.ndarray, ylim: np.ndarray) -> None:
        ticks = jitter(x)
        graphics.segments(ticks, ylim[0], ticks, ylim[0] + _RUG_LENGTH * np.ptp(ylim))
        if self.residuals is not None:
            graphics.segments(xlim[0], partial, xlim[0] + _RUG_LENGTH * np.ptp(xlim), partial)

    def _range(self, values: np.ndarray) -> np.ndarray:
        low, high = np.nanmin(values), np.nanmax(values)
        return np.array([low - _RUG_ROOM * (high - low) * self.rug, high])


def _positions(x: Vector | Factor) -> np.ndarray:
    return x.codes + 1.0 if isinstance(x, Factor) else doubles(as_numeric(x))


def _against_itself(effect: TermEffect) -> TermEffect:
    x = effect.x if isinstance(effect.x, Factor) else Vector(effect.y)
    return effect._replace(predictor=effect.label, x=x)


def _table(effect: TermEffect) -> Frame:
    """A row for each distinct value of the predictor, in order."""
    rows = np.unique(_positions(effect.x), return_index=True)[1]
    columns = {"x": effect.x.at(rows), "y": Vector(effect.y[rows])}
    return Frame.of(columns if effect.se is None else columns | {"se": Vector(effect.se[rows])})


def _titles(given: VectorLike | None, default: list[str]) -> list[str]:
    return default if given is None else list(np.resize(as_vector(given).values, len(default)))
